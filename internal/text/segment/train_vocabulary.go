package segment

import (
	"cmp"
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

// The most words and the most hosts of clitics in a vocabulary.
const (
	mostWords = 30_000
	mostHosts = 24_000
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
func (t *trainer) learnVocabulary(c *Corpus) {
	const leastCount = 2
	b := vocabularyBuilder{usages: map[scan.Key]usage{}}
	words := slices.Clone(c.text.order)
	slices.SortStableFunc(words, func(a, b *wordCounts) int { return cmp.Compare(b.count, a.count) })
	for _, w := range words[:min(len(words), mostWords)] {
		if w.count >= leastCount {
			b.add(w.key, w.usage())
		}
	}
	for _, f := range c.forms {
		if _, found := b.usages[keyOf(f.form)]; found || len(b.keys) < mostWords {
			b.add(keyOf(f.form), listedForm)
		}
	}
	if verbs := t.addHosts(&b, c.forms); len(verbs) > 0 {
		t.model.conventions |= knowsHosts
		t.model.vocabulary = b.build()
		t.addUnsplit(&b, c, verbs)
	}
	t.model.vocabulary = b.build()
}

// addHosts adds the commonest verb forms that may take clitics, and returns the lemma of each.
func (t *trainer) addHosts(b *vocabularyBuilder, forms []fullForm) map[scan.Key]string {
	const leastVerbForms = 12
	l := t.model.lists
	hasSuffix := func(word string, suffixes []string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
	}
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
func (t *trainer) addUnsplit(b *vocabularyBuilder, c *Corpus, verbs map[scan.Key]string) {
	verbOf := func(form string) (lemma string, host scan.Key) {
		t.s.text.ReadCells(form)
		if split, found := t.s.findClitics(0, len(t.s.text.Cells)-1); found && !split.anyHost {
			return verbs[split.hostKey], split.hostKey
		}
		return "", 0
	}
	for _, f := range c.forms {
		verb, _ := verbOf(f.form)
		if verb == "" {
			continue
		}
		// A reflexive verb may be listed with its clitic, as "sentarse".
		lemmaVerb, lemmaHost := verbOf(f.lemma)
		isOwn := f.lemma == verb || lemmaVerb == verb && lemmaHost == keyOf(verb)
		isInflection := slices.ContainsFunc(t.model.lists.Inflections, func(ending string) bool { return strings.HasSuffix(f.form, ending) })
		if !isOwn || isInflection && f.lemma == verb {
			b.add(keyOf(f.form), unsplit)
		}
	}
	for _, w := range c.text.order {
		if verb, _ := verbOf(w.form); verb != "" && w.capitalShare() == often && w.inside >= 2 {
			b.add(w.key, unsplit)
		}
	}
}
