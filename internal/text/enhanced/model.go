package enhanced

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// A Model is what is known of one language's enhanced graphs. It is saved as JSON,
// and does not change once it is made.
type Model struct {
	// Labels are those with a case marker or a case that may be written, sorted.
	Labels []string `json:"labels,omitempty"`
	// Markers gives the name in labels of each marker that is spelled otherwise, such as "and"
	// for "&". An empty name keeps a marker out of labels.
	Markers map[string]string `json:"markers,omitempty"`
	// PlainControl says that a controlled subject is nsubj, and not nsubj:xsubj.
	PlainControl bool `json:"plain_control,omitempty"`
	// Weights are by the name of a question. One without weights is left to its rule of thumb.
	Weights map[string]linear.Weights `json:"weights,omitempty"`
}

func (m *Model) weightsByQuestion() (weights [questionCount]linear.Weights) {
	for q, name := range questionNames {
		weights[q] = m.Weights[name]
	}
	return weights
}

// wellFormed is CoNLL-U's syntax of a label in DEPS.
var wellFormed = sync.OnceValue(func() *regexp.Regexp {
	const word = `[\p{Ll}\p{Lm}\p{Lo}\p{M}]+`
	return regexp.MustCompile(`^[a-z]+(:[a-z]+)?(:` + word + `(_` + word + `)*)?(:[a-z]+)?$`)
})

// Bytes returns what Decode reads.
func (m *Model) Bytes() []byte {
	data, _ := json.Marshal(m) // strings and bytes cannot fail
	return data
}

// Decode refuses a model whose labels would break a line of CoNLL-U.
func Decode(data []byte) (*Model, error) {
	m := &Model{}
	if err := json.Unmarshal(data, m); err != nil {
		return nil, fmt.Errorf("enhanced graphs: %w", err)
	}
	if i := slices.IndexFunc(m.Labels, breaksCell); i >= 0 {
		return nil, fmt.Errorf("enhanced graphs: %.40q is not a valid label", m.Labels[i])
	}
	return m, nil
}

func breaksCell(label string) bool { return strings.ContainsAny(label, "\t\n\r|") }
