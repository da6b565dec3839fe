package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// candidates are what the model chooses among for the query.
type candidates struct {
	edits           []edit
	joints          []joint
	fittingPrefixes []uint8
	candidate       []byte // the lemma of the candidate in hand, in lower case

	// Hashes of the query's tags and of its ending, each of which makes a feature with a rule.
	tagContexts, endingContexts []uint64
}

// These bound the rules that are tried on one form.
const (
	mostFittingPrefixes = 4
	mostRulesPerStrip   = 24
)

// listEdits sets the candidate edits: the one that changes nothing, those that the
// form has with any pos, and the productive rules that fit it and leave a stem.
func (l *Lemmatiser) listEdits() {
	l.edits = append(l.edits[:0], edit{})
	for _, e := range l.entries {
		if !slices.Contains(l.edits, e.edit) {
			l.edits = append(l.edits, e.edit)
		}
	}
	if last, _ := utf8.DecodeLastRuneInString(l.lower); !l.knowsLetter(last) {
		return
	}
	fromTables := l.edits
	l.listPrefixes()
	for cut := len(l.lower); cut >= max(1, len(l.lower)-l.longestStrip); cut-- {
		if cut == len(l.lower) || utf8.RuneStart(l.lower[cut]) {
			l.listEditsStripping(l.lower[cut:], fromTables)
		}
	}
}

func (l *Lemmatiser) listPrefixes() {
	l.fittingPrefixes = append(l.fittingPrefixes[:0], 0)
	for i := 1; i < len(l.prefixes) && len(l.fittingPrefixes) < mostFittingPrefixes; i++ {
		if r := &l.prefixes[i]; r.forms > 0 && strings.HasPrefix(l.lower, r.strip) && l.suitsPOS(r) {
			l.fittingPrefixes = append(l.fittingPrefixes, uint8(i))
		}
	}
}

// listEditsStripping adds the edits that strip an ending, unless they are among those had.
func (l *Lemmatiser) listEditsStripping(ending string, had []edit) {
	text := l.texts.Find(ending)
	if text < 0 || l.firstStripping[text] == 0 {
		return
	}
	stemEnd, taken := len(l.lower)-len(ending), 0
	for i := l.firstStripping[text] - 1; int(i) < len(l.suffixes) && taken < mostRulesPerStrip; i++ {
		r := &l.suffixes[i]
		if r.strip != ending || r.forms == 0 {
			return
		}
		// A rule that strips nothing fits every word, so one form is too little evidence.
		if forms := l.formsOf(i); i > 0 && (!l.suitsPOS(r) || forms == 0 || forms == 1 && ending == "") {
			continue
		}
		taken++
		for _, p := range l.fittingPrefixes {
			if e := (edit{p, i}); len(l.prefixes[p].strip) < stemEnd && !slices.Contains(had, e) {
				l.edits = append(l.edits, e)
			}
		}
	}
}

// suitsPOS reports whether to try a rule. A common one is tried whatever the query's
// pos, which may be wrong.
func (l *Lemmatiser) suitsPOS(r *rule) bool {
	return r.pos.has(l.pos) || r.forms >= commonRule || l.pos == noPOS
}

// formsOf returns the number of forms that a suffix rule was seen in, the query's aside.
func (l *Lemmatiser) formsOf(suffix uint16) uint8 {
	forms := l.suffixes[suffix].forms
	if suffix == l.heldOutSuffix && forms > 0 {
		return forms - 1
	}
	return forms
}
