package progress

import "github.com/conllu-parse/conllu-parse/spagomodel"

// Totals count what has been written.
type Totals struct {
	spagomodel.Stats
	Passed    int            // faults in the input that the run went on after
	Languages map[string]int `json:",omitempty"` // words, by the language of their model
}

// Add adds other to t.
func (t *Totals) Add(other Totals) {
	t.Stats.Add(other.Stats)
	t.Passed += other.Passed
	for language, words := range other.Languages {
		if t.Languages == nil {
			t.Languages = map[string]int{}
		}
		t.Languages[language] += words
	}
}
