package lemma

import (
	"maps"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

const (
	// promisedForms is how many of a list's first forms the model always knows.
	promisedForms = 50_000
	// mostListedForms is how many it may know, beside those of the training text.
	mostListedForms = 150_000
	// mostListedHeadwords is how many of a list's first lemmas become headwords.
	mostListedHeadwords = 30_000
)

// A listRow is a row of a full-form list, as it was given.
type listRow struct {
	form, lemma string
	pos         pos
	tags        tagHash // 0 if it has neither XPOS nor FEATS
}

// A list is the part of a full-form list that training uses.
type list struct {
	forms   []*listedForm // commonest first
	byLower map[string]*listedForm
	lemmas  map[string]bool // those of all the rows, in lower case
}

// A listedForm is the rows of one spelling in lower case.
type listedForm struct {
	rank int // from 1
	rows []*sample
	// converted has further rows, in which the list's lemma is replaced by the treebank's
	// for the same lexeme. See convertLemmas.
	converted []*sample
	listings  []entry
}

// readList takes the commonest forms of the rows, and any that the samples have.
func (t *trainer) readList(rows []listRow, samples []*sample) {
	inText := map[string]bool{}
	for _, s := range samples {
		inText[s.lower] = true
	}
	t.list = list{byLower: map[string]*listedForm{}, lemmas: map[string]bool{}}
	for i, row := range rows {
		form, lemma := t.folds.Apply(spelling.Plain(row.form)), t.folds.Apply(spelling.Plain(row.lemma))
		// Some lists put several lemmas into one cell.
		if form == "" || !isTidy(lemma) || strings.ContainsAny(lemma, ",|") && !strings.ContainsAny(form, ",|") {
			continue
		}
		t.list.lemmas[t.lowered(lemma)] = true
		lower := t.lowered(form)
		f := t.list.byLower[lower]
		if f == nil {
			if len(t.list.forms) >= mostListedForms && !inText[lower] {
				continue
			}
			f = &listedForm{rank: 1 + len(t.list.forms)}
			if f.rank > mostListedForms { // forms are being skipped, so the row's number is nearer the truth
				f.rank = 1 + i
			}
			t.list.forms = append(t.list.forms, f)
			t.list.byLower[lower] = f
		}
		f.rows = append(f.rows, t.listedSample(form, lemma, row.pos, row.tags))
	}
}

func (t *trainer) listedSample(form, lemma string, p pos, tags tagHash) *sample {
	s := &sample{wordType: wordType{form: form, lemma: lemma}, source: fromList}
	t.describe(s)
	s.pos, s.tags = p, tags
	s.key &= listingKeyMask
	return s
}

// A lexeme is a lemma with a pos.
type lexeme struct {
	lemma string
	pos   pos
}

// convertLemmas learns where the treebank has another lemma than the list for a whole
// lexeme, as "ёж" for "еж", and gives that lemma to the lexeme's other forms. No form
// votes on its own lemma, so that the weights learn how far to trust the result.
func (t *trainer) convertLemmas(gold []*sample) {
	type vote struct {
		voter *listedForm
		lemma string
	}
	votes := map[lexeme][]vote{}
	posOfLemma := map[string]posSet{}
	for _, s := range gold {
		f := t.list.byLower[s.lower]
		if f == nil || !s.isRegular() || s.pos == noPOS {
			continue
		}
		for _, row := range f.rows {
			key, v := lexeme{t.lowered(row.lemma), s.pos}, vote{f, t.lowered(s.lemma)}
			if !slices.Contains(votes[key], v) {
				votes[key] = append(votes[key], v)
				posOfLemma[key.lemma] |= 1 << s.pos
			}
		}
	}
	for _, f := range t.list.forms {
		for _, row := range f.rows {
			listedLemma := t.lowered(row.lemma)
			for p := range posOfLemma[listedLemma].all() {
				counts, total := map[string]int{}, 0
				for _, v := range votes[lexeme{listedLemma, p}] {
					if v.voter != f {
						counts[v.lemma]++
						total++
					}
				}
				for lemma, n := range counts {
					if 2*n > total && lemma != listedLemma && row.pos == noPOS {
						f.converted = append(f.converted, t.listedSample(row.form, lemma, p, 0))
					}
				}
			}
		}
	}
}

// countListedRules makes a rule for each listed form, while there is room. One is
// productive if several forms have it whose lemma has a known pos: these are the
// endings that the training text lacks.
func (t *trainer) countListedRules(counter *ruleCounter) {
	const fewestForms = 2
	posOfLemma := map[string]posSet{}
	for _, s := range t.samples {
		if s.isRegular() {
			posOfLemma[t.lowered(s.lemma)] |= 1 << s.pos
		}
	}
	evidence := map[change][]*sample{}
	for _, f := range t.list.forms {
		for _, row := range slices.Concat(f.rows, f.converted) {
			keepsStem := t.settleScript(row)
			if len(counter.rules) < mostSuffixes {
				counter.addException(row.script.suffix)
			}
			p, hasOnePOS := posOfLemma[t.lowered(row.lemma)].only()
			if keepsStem && hasOnePOS && row.pos == noPOS && counter.rules[row.script.suffix] != nil {
				evidence[row.script.suffix] = append(evidence[row.script.suffix], &sample{lower: row.lower, entry: entry{pos: p}})
			}
		}
	}
	for c, samples := range evidence {
		var counts [1 << posBits]int
		for _, s := range samples {
			counts[s.pos]++
		}
		for _, s := range samples {
			if counts[s.pos] >= max(fewestForms, len(samples)/10) { // the pos has a tenth of the rule's forms
				counter.add(c, s)
			}
		}
	}
}

// gatherListings makes each listed form's listings, and keeps those of the base model
// for the forms that the list lacks.
func (t *trainer) gatherListings() {
	t.listings = nil
	keys := map[uint32]bool{}
	for _, f := range t.list.forms {
		f.listings = t.listingsOf(f)
		t.listings = append(t.listings, f.listings...)
		keys[f.rows[0].key] = true
	}
	t.baseListings = slices.DeleteFunc(t.inherit(&t.base.listings), func(e entry) bool { return keys[e.key] })
	t.listings = append(t.listings, t.baseListings...)
	sortByKey(t.listings)
}

func (t *trainer) listingsOf(f *listedForm) []entry {
	var listings []entry
	for _, row := range slices.Concat(f.converted, f.rows) {
		edit, ok := t.editOf(row.script)
		if !ok {
			continue
		}
		i := slices.IndexFunc(listings, func(e entry) bool { return e.edit == edit && e.pos == row.pos && e.tags == row.tags })
		if i >= 0 {
			listings[i].shape = min(listings[i].shape, row.shape)
		} else {
			listings = append(listings, entry{key: row.key, edit: edit, shape: row.shape, pos: row.pos, tags: row.tags})
		}
	}
	if len(listings) == 1 {
		listings[0].shape = noCapitals
	}
	return listings
}

// listedHeadwords returns the lemmas of the list's first forms, up to about mostListedHeadwords.
func (t *trainer) listedHeadwords() []headword {
	headwords := map[headword]bool{}
	for _, f := range t.list.forms {
		if len(headwords) >= mostListedHeadwords {
			break
		}
		for _, row := range f.rows {
			c := row.casing
			if row.lemma == t.lowered(row.lemma) {
				c = lowerCase
			}
			headwords[headwordOf(t.lowered(row.lemma), c, row.pos)] = true
		}
	}
	return slices.Collect(maps.Keys(headwords))
}

// rowsFor returns the rows that could be a sample's word.
func (f *listedForm) rowsFor(s *sample) []*sample {
	hasLowerCase := slices.ContainsFunc(f.rows, func(row *sample) bool { return row.shape == noCapitals })
	return slices.DeleteFunc(slices.Clone(f.rows), func(row *sample) bool {
		return row.pos != noPOS && row.pos != s.pos || hasLowerCase && !couldBe(row.shape, s.shape, s.pos)
	})
}

// agrees reports whether the list has a sample's lemma for its word.
func (f *listedForm) agrees(s *sample) bool {
	return slices.ContainsFunc(f.rowsFor(s), func(row *sample) bool { return unicode.EqualFold(row.lemma, s.lemma) })
}
