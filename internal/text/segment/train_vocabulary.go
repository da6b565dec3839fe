package segment

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A fullForm is a row of a list of forms, in lower case and the model's spelling.
type fullForm struct{ form, lemma string }

// AddForm adds a row of a list of full forms, whose commonest come first. The list shows
// which words are real, and which verbs may take clitics.
func (c *Corpus) AddForm(form, lemma string) {
	if len(c.forms) >= mostWords && languages.Find(c.Spelling.Language).Infinitives == nil && c.Spelling.Language != "" {
		return // only clitics need the rarer forms
	}
	fold := func(word string) string { return unicode.Lower(c.Spelling.Folds.Apply(word)) }
	c.forms = append(c.forms, fullForm{fold(form), fold(lemma)})
}

// The sizes of the parts of a vocabulary.
const (
	usualWords  = 30_000
	mostWords   = 80_000 // where it has to find the words inside tokens
	mostHosts   = 50_000
	mostStrings = 90_000 // in all, with those of rows that are known only by their varieties
)

// A vocabularyBuilder collects usages, in the order of their importance.
type vocabularyBuilder struct {
	usages map[scan.Key]usage
	keys   []scan.Key
}

func (b *vocabularyBuilder) add(key scan.Key, u usage) {
	if _, found := b.usages[key]; !found {
		b.keys = append(b.keys, key)
	}
	b.usages[key] |= u
}

func (b *vocabularyBuilder) build() vocabulary {
	if len(b.keys) == 0 {
		return vocabulary{}
	}
	table := newLexicon(len(b.keys))
	for _, key := range b.keys {
		table.insert(key, entry(b.usages[key]))
	}
	return vocabulary{table}
}

// learnVocabulary gives the model the commonest words of the raw text and then of the
// list of forms, and what its language's clitics need.
func (t *trainer) learnVocabulary(ctx context.Context, c *Corpus, text *textCounts) error {
	const leastCount = 2
	b := vocabularyBuilder{usages: map[scan.Key]usage{}}
	limit := usualWords
	if t.model.has(manyClitics | unspacedScript) {
		limit = mostWords
	}
	words := slices.Clone(text.order)
	slices.SortStableFunc(words, func(a, b *wordCounts) int { return cmp.Compare(b.count, a.count) })
	for _, w := range words[:min(len(words), limit)] {
		if w.count >= leastCount {
			b.add(w.key, w.usage())
		}
	}
	if t.model.affixes.Len() > 0 {
		t.addStemVarieties(&b, text, limit)
	}
	for _, f := range c.forms {
		if _, found := b.usages[keyOf(f.form)]; found || len(b.keys) < limit {
			b.add(keyOf(f.form), listedForm)
		}
	}
	if verbs := t.addHosts(&b, c.forms); len(verbs) > 0 {
		t.model.conventions |= knowsHosts
		t.model.vocabulary = b.build()
		t.addUnsplit(&b, c.forms, text, verbs)
	}
	if t.model.has(unspacedScript | spacesInWords) {
		if err := t.addVarieties(ctx, &b, c.paragraphs); err != nil {
			return err
		}
	}
	t.model.vocabulary = b.build()
	return nil
}

func hasSuffix(word string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
}

// addHosts adds the commonest verb forms that may take clitics, and returns the lemma of each.
func (t *trainer) addHosts(b *vocabularyBuilder, forms []fullForm) map[scan.Key]string {
	const leastVerbForms = 12
	l := t.model.lists
	var hostEndings []string
	for _, c := range l.Clitics {
		for _, host := range c.Hosts {
			hostEndings = append(hostEndings, host.Listed)
		}
	}
	formCounts, lemmas := map[string]int{}, map[string]string{}
	for _, f := range forms {
		if hasSuffix(f.lemma, l.Infinitives) {
			formCounts[f.lemma]++
			lemmas[f.form] = f.lemma
		}
	}
	hosts := map[scan.Key]string{}
	for _, f := range forms {
		if len(hosts) == mostHosts || !hasSuffix(f.form, hostEndings) {
			continue
		}
		for _, ending := range append([]string{""}, l.VerbPlurals...) {
			if lemma := lemmas[f.form+ending]; formCounts[lemma] >= leastVerbForms {
				hosts[keyOf(f.form)] = lemma
				b.add(keyOf(f.form), cliticHost)
				break
			}
		}
	}
	return hosts
}

// addUnsplit marks the words that only look like a host with clitics: names, and listed
// forms other than those of the host's own verb, such as "tomate" beside "toma".
func (t *trainer) addUnsplit(b *vocabularyBuilder, forms []fullForm, text *textCounts, verbs map[scan.Key]string) {
	l := t.model.lists
	splitOf := func(form string) (split cliticSplit, found bool) {
		t.s.text.ReadCells(form)
		split, found = t.s.findClitics(0, len(t.s.text.Cells)-1)
		return split, found && !split.anyHost
	}
	// isOwn reports a row whose form really is a host with clitics. The signs are that its lemma
	// is the host's verb, that it is a verb with an accent which the clitics caused, or that its
	// lemma is a reflexive verb such as "sentarse".
	isOwn := func(f fullForm, split *cliticSplit) bool {
		if !split.dropsAccent && hasSuffix(f.form, l.Inflections) {
			return false
		}
		if f.lemma == verbs[split.hostKey] || split.dropsAccent && hasSuffix(f.lemma, l.Infinitives) {
			return true
		}
		_, lemmaSplits := splitOf(f.lemma)
		return lemmaSplits && hasSuffix(f.lemma, l.Reflexives)
	}
	var splittable []string
	own := map[string]bool{}
	for _, f := range forms {
		if split, found := splitOf(f.form); found {
			own[f.form] = own[f.form] || isOwn(f, &split)
			splittable = append(splittable, f.form)
		}
	}
	for _, form := range splittable {
		if !own[form] {
			b.add(keyOf(form), unsplit)
		}
	}
	for _, w := range text.order {
		if w.capitalShare() == often && w.inside >= 2 {
			if _, found := splitOf(w.form); found {
				b.add(w.key, unsplit)
			}
		}
	}
}
