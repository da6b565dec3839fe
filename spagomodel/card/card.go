// Package card describes a model: how it was made, what it outputs and how well
// it did. A card is the JSON header of the model file.
package card

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A Card holds nothing that varies between equal runs, such as a date or a path.
type Card struct {
	Licence string        `json:"licence,omitempty"`
	Credit  string        `json:"credit,omitempty"`
	Note    string        `json:"note,omitempty"`
	Recipe  recipe.Recipe `json:"recipe"`
	Train   Data          `json:"train"`
	Dev     Data          `json:"dev"`
	// Silver and SilverDev are model-labelled. SilverDev serves as more of Dev.
	Silver    *Data `json:"silver,omitempty"`
	SilverDev *Data `json:"silver_dev,omitempty"`
	// TunedFrom is the SHA-256 of the model that training started from.
	TunedFrom string         `json:"tuned_from,omitempty"`
	Spelling  spelling.Rules `json:"spelling"`
	Vectors   *Vectors       `json:"vectors,omitempty"`
	Classes   Classes        `json:"classes"`
	// Rules are those of UD that the treebank obeys, and so the model too.
	Rules udrules.Rules `json:"rules,omitempty"`
	// Auxiliaries and Copulas are the lemmas that UD permits, if Rules has those that limit them.
	Auxiliaries []string                 `json:"auxiliaries,omitempty"`
	Copulas     []string                 `json:"copulas,omitempty"`
	Decoders    []bidirectional.Settings `json:"decoders"`
	// BestDecoder is the joint method that did best on dev. Older models do not name one.
	BestDecoder bidirectional.Method `json:"best_decoder,omitempty"`
	// BestEpochs are those kept for left to right and for right to left.
	BestEpochs [2]int  `json:"best_epochs"`
	DevScores  []Score `json:"dev_scores"`
	// CommonShare is the share of dev's words that are among the model's commonest.
	CommonShare float64 `json:"common_share,omitempty"`
}

// DefaultDecoder returns the method that bidirectional.Best stands for.
func (c *Card) DefaultDecoder() bidirectional.Method {
	if c.Recipe.OneDirection {
		return bidirectional.L2R
	}
	return cmp.Or(c.BestDecoder, bidirectional.DO)
}

// Data describes a set of sentences.
type Data struct {
	Name      string `json:"name"`
	Sentences int    `json:"sentences"`
	Words     int    `json:"words"`
	Skipped   int    `json:"skipped,omitempty"` // sentences left out: on request, or because a teacher misread a verb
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
	XPOS  []string `json:"xpos"`
	Root  string   `json:"root,omitempty"` // the root word's relation, if not RootLabel
	// Entities are the types of named entity, such as PER.
	Entities []string `json:"entities,omitempty"`
}

// A Score is the default decoder's accuracy in percent, given some columns.
type Score struct {
	Input  string  `json:"input"`
	UAS    float64 `json:"uas"`
	LAS    float64 `json:"las"`
	UPOS   float64 `json:"upos"`
	XPOS   float64 `json:"xpos,omitempty"`
	Feats  float64 `json:"feats,omitempty"`
	Lemmas float64 `json:"lemmas,omitempty"`
}

// RootLabel is the relation of the root word, and of no other.
const RootLabel = "root"

// RootLabel returns the relation that the model gives the root word.
func (c *Classes) RootLabel() string { return cmp.Or(c.Root, RootLabel) }

// IsRootLabel also accepts subtypes of RootLabel and older treebanks' capitals.
func IsRootLabel(deprel string) bool {
	return unicode.EqualFold(conllu.Universal(deprel), RootLabel)
}

// Validate reports anything that would make the parser fail or write bad CoNLL-U.
func (c *Card) Validate() error {
	if err := cmp.Or(c.Recipe.Validate(), c.Spelling.Validate()); err != nil {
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
	for _, class := range slices.Concat(c.Classes.Deprels, c.Classes.UPOS, []string{c.Classes.RootLabel()}) {
		if class == "" || !IsCell(class) {
			return fmt.Errorf("%.40q is not a valid label", class)
		}
	}
	for _, name := range c.Classes.Entities {
		if !IsEntityType(name) {
			return fmt.Errorf("%.40q is not a valid type of entity", name)
		}
	}
	return nil
}

// IsEntityType reports whether a name can follow "NER=B-" in MISC.
func IsEntityType(name string) bool {
	return name != "" && IsCell(name) && !strings.ContainsAny(name, "| \r")
}

// IsCell reports whether a tag, or "" for none, can be written into a column.
func IsCell(tag string) bool {
	return tag != "_" && !strings.ContainsAny(tag, "\t\n") && utf8.ValidString(tag)
}

// Clone returns a copy that shares no memory with c.
func (c *Card) Clone() *Card {
	clone, r, classes := *c, &c.Recipe, &c.Classes
	clone.Recipe.Tags, clone.Recipe.Predicts = slices.Clone(r.Tags), slices.Clone(r.Predicts)
	clone.Recipe.FirstOnly = slices.Clone(r.FirstOnly)
	clone.Silver, clone.SilverDev, clone.Vectors = copyOf(c.Silver), copyOf(c.SilverDev), copyOf(c.Vectors)
	clone.Classes.Deprels, clone.Classes.Lifts = slices.Clone(classes.Deprels), slices.Clone(classes.Lifts)
	clone.Classes.UPOS, clone.Classes.XPOS = slices.Clone(classes.UPOS), slices.Clone(classes.XPOS)
	clone.Decoders, clone.DevScores = slices.Clone(c.Decoders), slices.Clone(c.DevScores)
	clone.Classes.Entities = slices.Clone(classes.Entities)
	clone.Rules = slices.Clone(c.Rules)
	clone.Auxiliaries, clone.Copulas = slices.Clone(c.Auxiliaries), slices.Clone(c.Copulas)
	return &clone
}

func copyOf[T Data | Vectors](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
