package enhanced

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// A Trainer makes a Model from sentences. The zero value is ready.
type Trainer struct {
	// Permits, if set, reports whether UD's validator accepts a label in this language.
	// The model then has no label that it refuses, and has those that it accepts for
	// the markers in the sentences, even if they have no DEPS.
	Permits func(label string) bool

	enhancer *Enhancer
	examples [questionCount]linear.Examples
	// For each question: how often the rule of thumb said yes, and how often the gold graph did.
	guessed, present [questionCount]int

	goldLabels map[string]int            // the extended labels in DEPS
	goldNames  map[string]map[string]int // for the forms of some markers, their names in those labels
	uses       map[use]int
	// The controlled subjects in DEPS with and without :xsubj.
	markedControl, plainControl int
}

// A use is a relation with the markers and case that could extend it.
type use struct{ label, forms, lemmas, wordCase string }

// Add takes a labelled tree. Only a gold one teaches through its DEPS.
func (t *Trainer) Add(words []conllu.Word, gold bool) {
	hasDeps := gold && len(words) > 0 && words[0].Deps != ""
	if !hasDeps && t.Permits == nil {
		return
	}
	if t.enhancer == nil {
		t.enhancer = NewEnhancer(nil, nil)
		t.enhancer.oracle = t.answer
		t.goldLabels, t.goldNames, t.uses = map[string]int{}, map[string]map[string]int{}, map[use]int{}
	}
	if hasDeps {
		t.enhancer.build(words)
	} else {
		t.enhancer.reset(words)
	}
	for _, w := range t.enhancer.topDown {
		if extensible.has(t.enhancer.nodes[w].relation) {
			t.countLabel(w, hasDeps)
		}
	}
}

// answer looks an arc up in the gold graph, and keeps the question as an example.
func (t *Trainer) answer(q question, p proposal, guess bool, f *linear.Features) bool {
	label := ""
	for a := range Arcs(t.enhancer.word(p.dependent).Deps) {
		if a.Head == int(p.head) && conllu.Universal(a.Label) == conllu.Universal(p.label) {
			label = a.Label
		}
	}
	yes := label != ""
	t.examples[q].Answer(f, prior(guess), yes)
	t.guessed[q] += int(flags(guess))
	t.present[q] += int(flags(yes))
	if q == controls && yes {
		isMarked := strings.HasSuffix(label, controlSuffix)
		t.markedControl += int(flags(isMarked))
		t.plainControl += int(flags(!isMarked))
	}
	return yes
}

// countLabel notes how word w's label could be extended, and how the gold graph extends it.
func (t *Trainer) countLabel(w int32, hasDeps bool) {
	g := &t.enhancer.graph
	word := g.word(w)
	markers := g.appendMarkers(nil, w, word.Deprel)
	u := use{
		label:    word.Deprel,
		forms:    string(g.appendPhrase(nil, markers, formOf)),
		lemmas:   string(g.appendPhrase(nil, markers, func(w *conllu.Word) string { return w.Lemma })),
		wordCase: string(appendLower(nil, g.caseOf(w, word.Deprel))),
	}
	if _, seen := t.uses[u]; !seen {
		u.label = strings.Clone(u.label) // so that the text around it can be freed
		t.uses[u] = 0
	}
	t.uses[u]++
	if !hasDeps {
		return
	}
	for a := range Arcs(word.Deps) {
		if a.Head != word.Head {
			continue
		}
		extension, isExtended := strings.CutPrefix(a.Label, u.label+":")
		if isExtended {
			t.goldLabels[strings.Clone(a.Label)]++
			if name, _, _ := strings.Cut(extension, ":"); name != u.wordCase {
				t.countName(u.forms, name)
			}
		} else if a.Label == "conj" && g.nodes[w].below.has(cc) {
			t.countName(u.forms, "")
		}
	}
}

func (t *Trainer) countName(forms, name string) {
	if forms == "" {
		return
	}
	if t.goldNames[forms] == nil {
		t.goldNames[forms] = map[string]int{}
	}
	t.goldNames[forms][strings.Clone(name)]++
}

// Train returns nil if the sentences taught nothing.
func (t *Trainer) Train(ctx context.Context, seed uint64) (*Model, error) {
	m := &Model{Markers: map[string]string{}, Weights: map[string]linear.Weights{}, PlainControl: t.plainControl > t.markedControl}
	for q, name := range questionNames {
		if !t.annotates(question(q)) {
			continue
		}
		weights, err := t.examples[q].Learn(ctx, linear.Settings{Size: 1 << 13, Epochs: 10, Rate: 0.2, Dropout: 0.1}, seed)
		if err != nil {
			return nil, err
		}
		m.Weights[name] = weights
	}
	t.chooseLabels(m)
	if len(m.Labels) == 0 && len(m.Weights) == 0 {
		return nil, nil
	}
	return m, nil
}

// annotates reports whether the treebank has the arcs that a question is about. Many
// have only some kinds, and would otherwise teach that the others never occur.
func (t *Trainer) annotates(q question) bool {
	const fewestArcs, mostGuessesPerArc = 20, 4
	return t.present[q] >= fewestArcs && mostGuessesPerArc*t.present[q] >= t.guessed[q]
}

// chooseLabels takes the treebank's labels, and then the validator's for the markers that still have none.
func (t *Trainer) chooseLabels(m *Model) {
	labels := map[string]bool{}
	for label := range t.goldLabels {
		if wellFormed().MatchString(label) && (t.Permits == nil || t.Permits(label)) {
			labels[label] = true
		}
	}
	for forms, names := range t.goldNames {
		// A name seen once is as likely a slip as a convention.
		if name := commonest(names); name != forms && names[name] > 1 {
			m.Markers[forms] = name
		}
	}
	if t.Permits != nil {
		fromTreebank := maps.Clone(labels)
		for _, u := range slices.SortedFunc(maps.Keys(t.uses), t.commonestFirst) {
			if label := t.permittedLabel(u, m.Markers, fromTreebank); label != "" {
				labels[label] = true
			}
		}
	}
	m.Labels = slices.Sorted(maps.Keys(labels))
}

// commonest breaks ties by the alphabet, so that training repeats.
func commonest(counts map[string]int) string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}

func (t *Trainer) commonestFirst(a, b use) int {
	return cmp.Or(t.uses[b]-t.uses[a], cmp.Compare(a.forms, b.forms), cmp.Compare(a.lemmas, b.lemmas), cmp.Compare(a.label, b.label), cmp.Compare(a.wordCase, b.wordCase))
}

// saysEnough has the subtypes that treebanks leave without a marker, though the validator would accept one.
var saysEnough = []string{"agent", "poss", "relcl", "unmarked", "tmod", "npmod"}

// permittedLabel returns the validator's fullest label for a use, or "" if there is none
// or the treebank has one. If the label has the marker's lemma, it adds that to names.
func (t *Trainer) permittedLabel(u use, names map[string]string, fromTreebank map[string]bool) string {
	if _, subtype, _ := strings.Cut(u.label, ":"); slices.Contains(saysEnough, subtype) {
		return ""
	}
	spellings := []string{u.forms, u.lemmas}
	if name, renamed := names[u.forms]; renamed {
		spellings = []string{name}
	}
	for _, name := range spellings {
		candidates := u.candidates(name)
		if slices.ContainsFunc(candidates, func(label string) bool { return fromTreebank[label] }) {
			return ""
		}
		if i := slices.IndexFunc(candidates, t.Permits); i >= 0 {
			if name != u.forms {
				names[u.forms] = name
			}
			return candidates[i]
		}
	}
	return ""
}

// candidates lists the labels that a labeller looks up for a marker's name, in its order.
func (u use) candidates(name string) []string {
	var labels []string
	switch {
	case u.forms == "" && u.wordCase != "":
		labels = append(labels, u.label+":"+u.wordCase)
	case name != "" && u.wordCase != "":
		labels = append(labels, u.label+":"+name+":"+u.wordCase, u.label+":"+name)
	case name != "":
		labels = append(labels, u.label+":"+name)
	}
	return labels
}
