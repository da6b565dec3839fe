package lemma

import (
	"hash/maphash"
	"math"
	"strings"
	"unicode"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// longestWord, in bytes, is the longest that can have another lemma than itself.
const longestWord = 200

// A Lemmatiser holds the scratch memory of one goroutine.
type Lemmatiser struct {
	*Model
	query
	choice
	results strings.Builder // only ever appended to
	folded  []byte
	lemma   []byte
	seed    maphash.Seed
	recent  [1 << recentBits]memo
}

const recentBits = 14

// A memo is an earlier answer, under a hash of the word and its tags.
type memo struct {
	key   uint64
	lemma string // "" for the form itself
}

// A query is the word in hand.
type query struct {
	form, lower string
	shape       shape
	class       class
	xpos, feats string
	entries     []entry // of its form

	// Training hides what the model has learned from this word alone.
	ownRecords []record
	ownSuffix  uint16
}

// NewLemmatiser returns a Lemmatiser for one goroutine.
func (m *Model) NewLemmatiser() *Lemmatiser { return &Lemmatiser{Model: m, seed: maphash.MakeSeed()} }

// Lemma returns the lemma for a word's Form and whichever tags it has. It is
// never empty ("_" for a blank form), and has no padding or control characters.
// Later calls leave it alone; it may be w.Form itself.
func (l *Lemmatiser) Lemma(w *conllu.Word, firstInSentence bool) string {
	key := one(firstInSentence)
	for _, text := range [...]string{w.Form, w.UPOS, w.XPOS, w.Feats} {
		key = join(key, maphash.String(l.seed, text))
	}
	m := &l.recent[key>>(64-recentBits)]
	if m.key != key {
		lemma := l.find(w, firstInSentence)
		if *m = (memo{key: key}); lemma != w.Form {
			m.lemma = l.keep(lemma)
		}
	}
	if m.lemma == "" {
		return w.Form
	}
	return m.lemma
}

// find is Lemma without its memory. The result lasts until the next call.
func (l *Lemmatiser) find(w *conllu.Word, firstInSentence bool) string {
	plain := spelling.Plain(w.Form)
	if plain == "" {
		return "_"
	}
	lemma := plain
	if len(plain) <= longestWord {
		// The treebank may have this very spelling, and say that the lemma of “ is ".
		if plain != w.Form && l.ask(w.Form, w, firstInSentence) && isTidy(w.Form) {
			return l.answer()
		}
		l.ask(plain, w, firstInSentence)
		lemma = l.answer()
	}
	if plain != w.Form && lemma == plain {
		if own := strings.TrimSpace(w.Form); isTidy(own) {
			return own
		}
	}
	return lemma
}

// ask sets the query, and reports whether the lexicon has the form.
func (l *Lemmatiser) ask(form string, w *conllu.Word, first bool) bool {
	l.folded, l.shape = l.fold(l.folded[:0], form, first)
	l.form, l.lower, l.class, l.xpos, l.feats = form, nocopy.String(l.folded), classOf(w.UPOS), w.XPOS, w.Feats
	l.entries = l.entries[:0]
	for rows := l.lexicon.find(fingerprint(l.lower), math.MaxUint32); len(rows) > 0; rows = rows[entrySize:] {
		if e := readEntry(rows); e.edit == (edit{}) || fits(l.lower, &l.prefixes[e.prefix], &l.suffixes[e.suffix]) {
			l.entries = append(l.entries, e)
		}
	}
	return len(l.entries) > 0
}

func (l *Lemmatiser) answer() string {
	e, found := l.lookUp()
	switch {
	case found && e.shape == l.shape:
		if e.edit == (edit{}) && (e.casing == asInForm || e.casing == inLower && e.shape == noCapitals) {
			return l.form
		}
	case len(l.entries) == 0 && !l.isWord():
		return l.form
	default:
		if !found {
			l.offerEdits()
			e.edit = l.edits[l.best()]
		}
		l.offerCasings(e.edit)
		e.casing = casing(l.best())
	}
	l.lemma = l.spell(l.lemma[:0], l.form, l.lower, &l.prefixes[e.prefix], &l.suffixes[e.suffix], e.casing)
	if !found && strings.Contains(l.xpos, morphemeMark) && l.morphemic {
		l.divideStem()
	}
	if !found && l.compoundMark != "" {
		l.divideCompound()
	}
	if !isTidy(nocopy.String(l.lemma)) {
		return l.form
	}
	return nocopy.String(l.lemma)
}

// lookUp returns the reading of the query's class that agrees best with it.
// Without a class, any reading will do.
func (l *Lemmatiser) lookUp() (best entry, found bool) {
	differ := false
	for _, e := range l.entries {
		if e.class == l.class || l.class == 0 {
			differ = differ || found && e.differsFrom(best)
			if !found || e.shape == l.shape && best.shape != l.shape {
				best, found = e, true
			}
		}
	}
	if !differ {
		return best, found
	}
	detail, most := detailOf(l.xpos, l.feats), -1
	for _, e := range l.entries {
		if e.class == l.class || l.class == 0 {
			d := e.detail ^ detail
			agreement := int(2*one(d&featsDetail == 0 && l.feats != "") + 2*one(d <= featsDetail && l.xpos != "") + one(e.shape == l.shape))
			if agreement > most {
				best, most = e, agreement
			}
		}
	}
	return best, true
}

// isWord reports whether the query has a letter of the model's language, and is no address.
func (l *Lemmatiser) isWord() bool {
	return strings.ContainsFunc(l.lower, func(r rune) bool { return unicode.IsLetter(r) && l.knowsLetter(r) }) && !isAddress(l.lower)
}

func (m *Model) knowsLetter(r rune) bool {
	return len(m.known.find(uint32(letterRecord(r)), recordKey)) > 0
}

// keep returns a lasting copy of a lemma.
func (l *Lemmatiser) keep(lemma string) string {
	const chunk = 512 // small, since one memo holds on to a whole chunk
	if l.results.Cap()-l.results.Len() < len(lemma) {
		l.results.Reset()
		l.results.Grow(chunk)
	}
	l.results.WriteString(lemma)
	return l.results.String()[l.results.Len()-len(lemma):]
}
