package lemma

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// longestWord, in bytes, is the longest that can have another lemma than itself.
const longestWord = 200

// A Lemmatiser holds the scratch memory of one goroutine.
type Lemmatiser struct {
	*Model
	query
	candidates
	ranking
	cache cache
	lemma []byte // the answer to the query
}

// A query is the word in hand.
type query struct {
	form, lower string
	lowerBytes  []byte // what lower points into
	shape       shape
	pos         pos
	xpos, feats string
	entries     []entry // the form's, in the lexicon

	// Training leaves out what the model has learned from this word alone, so that the
	// word looks as a new one will.
	heldOutHeadwords []headword
	heldOutSuffix    uint16 // a rule that counts one form less
}

// NewLemmatiser returns a Lemmatiser for one goroutine.
func (m *Model) NewLemmatiser() *Lemmatiser {
	return &Lemmatiser{Model: m, ranking: ranking{table: m.weights}, cache: newCache()}
}

// Lemma returns the lemma for a word's Form and whichever tags it has. It is
// never empty ("_" for a blank form), and has no padding or control characters.
// Later calls leave it alone; it may be w.Form itself.
func (l *Lemmatiser) Lemma(w *conllu.Word, firstInSentence bool) string {
	key := l.cache.keyOf(w, firstInSentence)
	if lemma, ok := l.cache.get(key, w.Form); ok {
		return lemma
	}
	return l.cache.put(key, w.Form, l.lemmatise(w, firstInSentence))
}

// lemmatise is Lemma without the cache. The result lasts until the next call.
func (l *Lemmatiser) lemmatise(w *conllu.Word, firstInSentence bool) string {
	plain := spelling.Plain(w.Form)
	if plain == "" {
		return "_"
	}
	lemma := plain
	if len(plain) <= longestWord {
		// The treebank may have this very spelling, and say that the lemma of “ is ".
		if plain != w.Form && isTidy(w.Form) {
			l.ask(w.Form, w, firstInSentence)
			if len(l.entries) > 0 {
				return l.answer()
			}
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

// ask sets the query to a spelling of a word's form, with the word's tags.
func (l *Lemmatiser) ask(form string, w *conllu.Word, firstInSentence bool) {
	l.lowerBytes, l.shape = l.appendLower(l.lowerBytes[:0], form, firstInSentence)
	l.form, l.lower = form, nocopy.String(l.lowerBytes)
	l.pos, l.xpos, l.feats = posOf(w.UPOS), w.XPOS, w.Feats
	l.entries = l.appendEntries(l.entries[:0], &l.lexicon, l.lower)
}

// answer returns the query's lemma, which lasts until the next query.
func (l *Lemmatiser) answer() string {
	e, found := l.lookUp()
	if !found {
		if len(l.entries) == 0 && !l.isWord() {
			return l.form
		}
		l.scoreEdits()
		e.edit = l.edits[l.best()]
	}
	if !found || e.shape != l.shape {
		l.scoreCasings(e.edit)
		e.casing = casing(l.best())
	} else if e.edit == (edit{}) && (e.casing == caseOfForm || e.casing == lowerCase && e.shape == noCapitals) {
		return l.form
	}
	l.lemma = l.appendLemma(l.lemma[:0], l.form, l.lower, l.scriptOf(e.edit), e.casing)
	if !found && l.morphemic {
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

// lookUp returns the entry with the query's pos that agrees best with its shape and
// its other tags. For a query without a pos, any entry will do.
func (l *Lemmatiser) lookUp() (best entry, found bool) {
	ambiguous := false
	for _, e := range l.entries {
		if e.pos != l.pos && l.pos != noPOS {
			continue
		}
		ambiguous = ambiguous || found && e.differsFrom(best)
		if !found || e.shape == l.shape && best.shape != l.shape {
			best, found = e, true
		}
	}
	if !ambiguous {
		return best, found
	}
	tags, most := hashTags(l.xpos, l.feats), -1
	for _, e := range l.entries {
		if e.pos != l.pos && l.pos != noPOS {
			continue
		}
		sameFeats := e.tags.feats() == tags.feats() && l.feats != ""
		sameXPOS := e.tags.xpos() == tags.xpos() && l.xpos != ""
		if agreement := int(2*bit(sameFeats) + 2*bit(sameXPOS) + bit(e.shape == l.shape)); agreement > most {
			best, most = e, agreement
		}
	}
	return best, true
}

// isWord reports whether the query has a letter of the model's language, and is no address.
func (l *Lemmatiser) isWord() bool {
	return strings.ContainsFunc(l.lower, func(r rune) bool { return unicode.IsLetter(r) && l.knowsLetter(r) }) && !isAddress(l.lower)
}
