package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// candidates are what the model chooses among for the query.
type candidates struct {
	edits           []edit
	attestations    []attestation // of their lemmas
	editsFromTables int           // edits[:editsFromTables] come from the tables, and the rest from productive rules
	joints          []joint
	candidate       []byte // the lemma of the edit in hand, in lower case

	fittingPrefixes           []uint8
	knownEnding               knownEnding
	spareEntries, spareListed []entry // scratch memory for findKnownEnding

	// Hashes of the query's tags and of its ending, each of which makes a feature with a rule.
	tagContexts, endingContexts []uint64
	// The last stem that was scored, which the next edit mostly shares.
	stemLength int
	stemEnds   [4]uint64
}

// These bound the rules that are tried on one form.
const (
	mostFittingPrefixes = 4
	mostRulesPerStrip   = 24
)

// gatherEdits sets the candidate edits: the one that changes nothing, those that the
// tables have for the form, and the productive rules that fit it and leave a stem.
func (l *Lemmatiser) gatherEdits() {
	l.knownEnding = knownEnding{}
	if l.hasList() && len(l.listed) == 0 {
		l.knownEnding = l.findKnownEnding()
	}
	l.edits, l.attestations, l.editsFromTables = l.edits[:0], l.attestations[:0], 0
	l.gatherTableEdit(edit{})
	for _, entries := range [...][]entry{l.entries, l.listed} {
		for _, e := range entries {
			l.gatherTableEdit(e.edit)
		}
	}
	l.gatherTableEdit(edit{suffix: l.knownEnding.suffix})
	if last, _ := utf8.DecodeLastRuneInString(l.lower); !l.knowsLetter(last) {
		return
	}
	l.gatherPrefixes()
	for cut := len(l.lower); cut >= max(1, len(l.lower)-l.longestStrip); cut-- {
		if cut == len(l.lower) || utf8.RuneStart(l.lower[cut]) {
			l.gatherEditsStripping(l.lower[cut:])
		}
	}
}

func (l *Lemmatiser) gatherTableEdit(e edit) {
	if !slices.Contains(l.edits, e) {
		l.edits = append(l.edits, e)
		l.attestations = append(l.attestations, l.attestationOfEdit(e))
		l.editsFromTables++
	}
}

func (l *Lemmatiser) gatherRuleEdit(e edit) {
	if slices.Contains(l.edits[:l.editsFromTables], e) {
		return
	}
	if known := l.attestationOfEdit(e); known != unattested || l.mayMakeNewLemma(e) {
		l.edits = append(l.edits, e)
		l.attestations = append(l.attestations, known)
	}
}

// attestationOfEdit leaves the edit's lemma in l.candidate.
func (l *Lemmatiser) attestationOfEdit(e edit) attestation {
	l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
	return l.attestationOf(l.firstMorpheme(e))
}

func (l *Lemmatiser) gatherPrefixes() {
	l.fittingPrefixes = append(l.fittingPrefixes[:0], 0)
	for i := 1; i < len(l.prefixes) && len(l.fittingPrefixes) < mostFittingPrefixes; i++ {
		if r := &l.prefixes[i]; r.forms > 0 && strings.HasPrefix(l.lower, r.strip) && l.suitsPOS(r) {
			l.fittingPrefixes = append(l.fittingPrefixes, uint8(i))
		}
	}
}

// gatherEditsStripping adds the edits that strip an ending.
func (l *Lemmatiser) gatherEditsStripping(ending string) {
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
		// Rule 0, which changes nothing, is always tried.
		forms := l.formsOf(i)
		if i > 0 && (!l.suitsPOS(r) || forms == 0 || forms == 1 && ending == "") {
			continue
		}
		taken++
		for _, p := range l.fittingPrefixes {
			if len(l.prefixes[p].strip) < stemEnd {
				l.gatherRuleEdit(edit{p, i})
			}
		}
	}
}

// suitsPOS reports whether to try a rule. A common one is tried whatever the query's
// pos, which may be wrong.
func (l *Lemmatiser) suitsPOS(r *rule) bool {
	return r.pos.has(l.pos) || r.forms >= commonRule || l.pos == noPOS
}

// mayMakeNewLemma reports whether to score an edit whose lemma is no headword. A model
// with a list knows most real lemmas, so there a new one may come only from rules that were
// seen in several forms, and with the query's pos.
func (l *Lemmatiser) mayMakeNewLemma(e edit) bool {
	if !l.hasList() || l.pos == noPOS {
		return true
	}
	const fewestForms = 4
	isSound := func(r *rule) bool { return r.pos.has(l.pos) && r.forms >= fewestForms }
	return (e.prefix == 0 || isSound(&l.prefixes[e.prefix])) && (e.suffix == 0 || isSound(&l.suffixes[e.suffix]))
}

// dropNewLemmas drops the rules' edits that give no headword, if the model has a list and some
// edit gives a headword of the query's pos. They seldom win then, and scoring them takes time.
func (l *Lemmatiser) dropNewLemmas() {
	if !l.hasList() || !slices.Contains(l.attestations, withQueryPOS) {
		return
	}
	kept := l.editsFromTables
	for i := kept; i < len(l.edits); i++ {
		if l.attestations[i] != unattested {
			l.edits[kept], l.attestations[kept] = l.edits[i], l.attestations[i]
			kept++
		}
	}
	l.edits, l.attestations = l.edits[:kept], l.attestations[:kept]
}

// formsOf returns the number of forms that a suffix rule was seen in, the query's aside.
func (l *Lemmatiser) formsOf(suffix uint16) uint8 {
	forms := l.suffixes[suffix].forms
	if suffix == l.heldOutSuffix && forms > 0 {
		return forms - 1
	}
	return forms
}
