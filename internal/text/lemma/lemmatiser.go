package lemma

import (
	"cmp"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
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
	respeller
	folds spelling.Folds
	cache *Cache
	lemma []byte // the answer to the query

	singulars map[string]string // by irregular plural; they outrank the tables
}

// A query is the word that is being lemmatised. Most of a Lemmatiser's methods work on it.
type query struct {
	form, lower     string
	lowerBytes      []byte // what lower points into
	shape           shape
	pos             pos
	xpos, feats     string
	hasMorphemeTags bool    // XPOS has a tag for each morpheme
	entries         []entry // the form's, in the form table
	listed          []entry // its listings, once findListings has been called
	doubtful        bool    // its answer is a guess: that is no headword, or only with another pos

	// Training leaves out what the model has learned from this word alone, so that the
	// word looks as a new one will.
	heldOutHeadwords []headword
	heldOutSuffix    uint16 // a rule that counts one form less
	ignoresListings  bool   // so the rules alone must answer
}

// NewLemmatiser returns a Lemmatiser for one goroutine, which reads forms by the
// spelling rules that the model was trained with.
func (m *Model) NewLemmatiser(rules spelling.Rules) *Lemmatiser {
	return &Lemmatiser{
		Model: m, ranking: ranking{table: m.weights}, cache: new(Cache),
		folds: rules.Folds.ForLemmas(), respeller: respeller{restoresDiacritics: rules.OftenUnaccented()},
		singulars: languages.Find(rules.Language).Singulars,
	}
}

// Lemma returns the lemma for a word's Form and whichever tags it has. It is
// never empty ("_" for a blank form), is in NFC and in the form's script, and has no
// padding or control characters. Later calls leave it alone; it may be w.Form itself.
func (l *Lemmatiser) Lemma(w *conllu.Word, firstInSentence bool) string {
	l.cache.start()
	key := l.cacheKey(w.Form, w.UPOS, w.XPOS, w.Feats, firstInSentence)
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
	folded := plain
	if len(plain) == 1 || !spelling.IsASCII(plain) { // no fold changes a longer word of ASCII
		folded = l.folds.Apply(plain)
	}
	lemma := folded
	switch {
	case len(folded) > longestWord: // it is its own lemma
	case plain != w.Form && l.setVerbatimQuery(w, firstInSentence):
		return unicode.NFC(l.answer())
	default:
		lemma = l.answerOrRespell(folded, w, firstInSentence)
	}
	// Give back what Plain took from the form and a lemma should keep, and then the form's script.
	if plain != w.Form && lemma == folded {
		if own := l.asLemma(w.Form); isTidy(own) {
			lemma = own
		}
	} else if plain != w.Form {
		lemma = withNonJoiners(lemma, l.asLemma(w.Form))
	}
	if folded != w.Form {
		return unicode.NFC(l.folds.Restore(lemma, w.Form))
	}
	if !spelling.IsASCII(lemma) && strings.ContainsFunc(lemma, unicode.IsMark) {
		return unicode.NFC(lemma) // an edit can leave marks out of their canonical order
	}
	return lemma
}

// setVerbatimQuery makes the form, exactly as it is written, the query, and reports whether the
// treebank had it so. The treebank may say, for example, that the lemma of “ is ".
func (l *Lemmatiser) setVerbatimQuery(w *conllu.Word, firstInSentence bool) bool {
	if !isTidy(w.Form) {
		return false
	}
	l.setQuery(w.Form, w, firstInSentence)
	return len(l.entries) > 0 && l.asLemma(w.Form) == w.Form
}

// answerOrRespell returns the lemma of a form or, if that is doubtful, of a known word
// that differs from the form only in diacritics. Names are left as they are spelled.
func (l *Lemmatiser) answerOrRespell(form string, w *conllu.Word, firstInSentence bool) string {
	l.setQuery(form, w, firstInSentence)
	if l.pos == commonNoun && l.singulars[l.lower] != "" {
		return l.singulars[l.lower]
	}
	lemma := l.answer()
	if !l.doubtful || l.ignoresListings || l.pos == noPOS || l.pos == properNoun || l.pos == foreign || !l.respell(w) {
		return lemma
	}
	return l.answer()
}

// setQuery sets the query to a spelling of a word's form, with the word's tags.
func (l *Lemmatiser) setQuery(form string, w *conllu.Word, firstInSentence bool) {
	l.lowerBytes, l.shape = l.appendLower(l.lowerBytes[:0], form, firstInSentence)
	l.form, l.lower = form, nocopy.String(l.lowerBytes)
	l.pos, l.xpos, l.feats = posOf(w.UPOS), w.XPOS, w.Feats
	l.entries = l.appendEntries(l.entries[:0], &l.formTable, l.lower)
	l.hasMorphemeTags, l.doubtful = strings.Contains(w.XPOS, morphemeMark), false
}

// answer returns the query's lemma, which lasts until the next query.
func (l *Lemmatiser) answer() string {
	if e, found := l.lookUp(); found {
		if e.shape != l.shape {
			e.casing = l.bestCasing(e.edit)
		} else if e.edit == (edit{}) && (e.casing == caseOfForm || e.casing == lowerCase && e.shape == noCapitals) {
			return l.form // the entry changes nothing
		}
		l.lemma = l.appendLemma(l.lemma[:0], l.form, l.lower, l.scriptOf(e.edit), e.casing)
		return l.tidyLemma()
	}
	l.findListings()
	if len(l.entries)+len(l.listed) == 0 && !l.isWord() {
		return l.form
	}
	e, isSettled := l.plainlyListed()
	if !isSettled {
		l.gatherEdits()
		l.dropNewLemmas()
		best := 0
		if len(l.edits) > 1 {
			l.scoreEdits()
			best = l.best()
		}
		e = l.edits[best]
		l.doubtful = l.attestations[best] == unattested || l.attestations[best] == withOtherPOS
	}
	return l.completeEdit(e)
}

// completeEdit returns the lemma for a chosen edit, in its best casing and divided into its parts.
func (l *Lemmatiser) completeEdit(e edit) string {
	l.lemma = l.appendLemma(l.lemma[:0], l.form, l.lower, l.scriptOf(e), l.bestCasing(e))
	if l.morphemic {
		l.divideStem()
	}
	if l.compoundMark != "" {
		l.divideCompound()
	}
	return l.tidyLemma()
}

// bestCasing takes a shortcut for a form in lower case that is no name: its lemma can
// have capitals only if it is a headword with capitals.
func (l *Lemmatiser) bestCasing(e edit) casing {
	if l.shape == noCapitals && l.pos != properNoun {
		l.candidate = l.scriptOf(e).appendApplied(l.candidate[:0], l.lower)
		known := l.casingsOf(nocopy.String(l.candidate))
		headwordCasings := cmp.Or(known.withQueryPOS, known.withOtherPOS|known.onlyListed)
		hasCapitals := headwordCasings&^(1<<lowerCase) != 0
		if !hasCapitals {
			return lowerCase
		}
	}
	l.scoreCasings(e)
	return casing(l.best())
}

// tidyLemma returns l.lemma, or the form if that could not stand in the LEMMA column.
func (l *Lemmatiser) tidyLemma() string {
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
		agreement := 2*l.tagAgreement(e, tags) + int(bit(e.shape == l.shape)) // the shape only breaks ties
		if agreement > most {
			best, most = e, agreement
		}
	}
	return best, true
}

// tagAgreement counts which of the query's XPOS and FEATS, whose hash is tags, an entry has too.
func (l *Lemmatiser) tagAgreement(e entry, tags tagHash) int {
	return int(bit(l.xpos != "" && e.tags.xpos() == tags.xpos()) + bit(l.feats != "" && e.tags.feats() == tags.feats()))
}

// isWord reports whether the query has a letter of the model's language, and is no address.
func (l *Lemmatiser) isWord() bool {
	return strings.ContainsFunc(l.lower, func(r rune) bool { return unicode.IsLetter(r) && l.knowsLetter(r) }) && !isAddress(l.lower)
}
