// Package card describes a model: how it was made, what it outputs and how well
// it did. A card is the JSON header of the model file.
package card

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
)

// A Card holds nothing that varies between equal runs, such as a date or a path.
type Card struct {
	Licence  string                   `json:"licence,omitempty"`
	Credit   string                   `json:"credit,omitempty"`
	Recipe   recipe.Recipe            `json:"recipe"`
	Train    Data                     `json:"train"`
	Dev      Data                     `json:"dev"`
	Vectors  *Vectors                 `json:"vectors,omitempty"`
	Classes  Classes                  `json:"classes"`
	Decoders []bidirectional.Settings `json:"decoders"`
	// BestEpochs are those kept for left to right and for right to left.
	BestEpochs [2]int  `json:"best_epochs"`
	DevScores  []Score `json:"dev_scores"`
}

// Data describes a set of sentences.
type Data struct {
	Name      string `json:"name"`
	Sentences int    `json:"sentences"`
	Words     int    `json:"words"`
	Skipped   int    `json:"skipped,omitempty"` // invalid sentences left out on request
}

// Vectors describes pretrained word vectors.
type Vectors struct {
	Name  string `json:"name"`
	Words int    `json:"words"`
	Size  int    `json:"size"`
}

// Classes lists what the classifiers choose among.
type Classes struct {
	Deprels []string `json:"deprels"` // without root
	// Lifts are the relations of the true heads of lifted, non-projective arcs.
	Lifts []string `json:"lifts"`
	UPOS  []string `json:"upos"`
	XPOS  []string `json:"xpos"` // predicted in training only, to teach the encoder
}

// A Score is the default decoder's accuracy in percent, given some columns.
type Score struct {
	Input string  `json:"input"`
	UAS   float64 `json:"uas"`
	LAS   float64 `json:"las"`
	UPOS  float64 `json:"upos"`
}

// RootLabel is the relation of the root word, and of no other.
const RootLabel = "root"

// IsRootLabel also accepts subtypes of RootLabel and older treebanks' capitals.
func IsRootLabel(deprel string) bool {
	base, _, _ := strings.Cut(deprel, ":")
	return strings.EqualFold(base, RootLabel)
}

// Validate reports anything that would make the parser fail or write bad CoNLL-U.
func (c *Card) Validate() error {
	if err := c.Recipe.Validate(); err != nil {
		return err
	}
	for _, s := range c.Decoders {
		if err := s.Validate(); err != nil {
			return err
		}
	}
	if len(c.Classes.Deprels) == 0 || slices.ContainsFunc(c.Classes.Deprels, IsRootLabel) {
		return errors.New("no usable relations")
	}
	for _, class := range slices.Concat(c.Classes.Deprels, c.Classes.UPOS) {
		if class == "" || class == "_" || strings.ContainsAny(class, "\t\n") || !utf8.ValidString(class) {
			return fmt.Errorf("%.40q is not a valid label", class)
		}
	}
	return nil
}
