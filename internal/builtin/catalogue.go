package builtin

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// An Entry names a model that the module has, whether or not this program imports it.
type Entry struct {
	Name     string
	Language string   // in English
	aliases  []string // other English names
}

var separators = strings.NewReplacer("_", "-", " ", "-")

func folded(name string) string { return separators.Replace(strings.ToLower(name)) }

func (e *Entry) names() []string { return append([]string{e.Name, e.Language}, e.aliases...) }

// entryCalled returns the first entry that has a name, in any case.
func entryCalled(name string) (Entry, bool) {
	name = folded(name)
	return findEntry(func(e Entry) bool {
		return slices.ContainsFunc(e.names(), func(own string) bool { return folded(own) == name })
	})
}

// distance counts the edits between a name and the nearest of the entry's, in any case.
func (e *Entry) distance(name string) int {
	least := len(name) + len(e.Name)
	for _, own := range e.names() {
		least = min(least, levenshtein.ComputeDistance(folded(name), folded(own)))
	}
	return least
}

// nearest returns the first of the entries that are most like a name.
func nearest(name string) (entry Entry, distance int) {
	entry = slices.MinFunc(Catalogue, func(a, b Entry) int { return cmp.Compare(a.distance(name), b.distance(name)) })
	return entry, entry.distance(name)
}

// A TestScore is a model's F1 in percent on a treebank's test set, from raw text.
type TestScore struct {
	Treebank  string  `json:"treebank"`
	Words     float64 `json:"words"`
	Sentences float64 `json:"sentences"`
	UPOS      float64 `json:"upos"`
	UFeats    float64 `json:"ufeats"`
	Lemmas    float64 `json:"lemmas"`
	UAS       float64 `json:"uas"`
	LAS       float64 `json:"las"`
}

//go:embed scores.json
var scores []byte

// TestScores returns, by the SHA-256 of a model, what `make model-table` measured.
func TestScores() (map[string][]TestScore, error) {
	var byChecksum map[string][]TestScore
	err := json.Unmarshal(scores, &byChecksum)
	return byChecksum, err
}
