package spagomodel

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// This compiles only while every width that a recipe allows fits the operators.
const _ = uint(ops.MaxWidth - recipe.MaxWidth)

// ExtraRows follow the words in a projection: one for transition.None, then one
// for transition.Root.
const ExtraRows = 2

// The names of the parameters that depend on the lexicon or the classes.
const (
	FormsName      = "forms"
	TagsName       = "tags"
	PretrainedName = "pretrained"
	LabelsName     = "labels"
	UPOSName       = "upos"
	EntitiesName   = "entities"
)

// A Network is a BiLSTM trunk and the classifiers on it. A BiLSTM has no
// preferred direction, so it encodes the words in sentence order whichever way
// they are parsed.
type Network struct {
	nn.Module
	Embedding  *ops.Embedding
	Layers     []*ops.BiLSTM
	Projection *ops.Projection
	// Heads has a classifier of moves for each of Directions, one of labels, one of
	// UPOS, and one for each list of the model's Bundles.
	Heads      []*ops.Head
	Directions []int
	// Entities scores the classes of named entities, and is nil if there are none. It reads a word's
	// embedding beside the trunk's output, which keeps little of what kind of name a word is. It is
	// apart from Projection, so that it costs nothing unless it is wanted.
	Entities *Classifier

	residual   bool
	params     []Param
	packed     func() *Packed
	onlyPacked atomic.Bool // see Model.KeepOnlyPacked
}

// A Param is a parameter with its name in the network.
type Param struct {
	ops.Spec
	*nn.Param
}

// NewNetwork builds network i of the model. Where source gives no table of
// forms, the caller must set Embedding.Stored.
func (m *Model) NewNetwork(i int, source ops.Source) *Network {
	r, classes := &m.Card.Recipe, &m.Card.Classes
	n := &Network{Directions: r.Networks()[i], residual: r.Residual}
	source = recording(source, &n.params)
	n.Embedding = &ops.Embedding{
		Forms: source(ops.Spec{Name: FormsName, Kind: ops.Table, Rows: []int{m.Lexicon.FormRows()}, Cols: []int{r.WordSize}}),
		Tags:  source(ops.Spec{Name: TagsName, Kind: ops.Table, Rows: []int{m.Lexicon.TagRows()}, Cols: []int{r.TagSize}}),
	}
	if v := m.Lexicon.Vectors; v != nil {
		n.Embedding.Pretrained = ops.NewLinear(source.Within(PretrainedName), []int{v.Rows.Cols}, []int{r.WordSize})
	}
	embedding := []int{r.WordSize, r.TagSize}
	in := embedding
	for layer := range r.Layers {
		n.Layers = append(n.Layers, ops.NewBiLSTM(source.Within(fmt.Sprint("layer", layer)), in, r.Units))
		in = []int{r.Units, r.Units}
	}

	var blocks []int
	slots := func(count, hidden int) ops.Slots {
		first := ops.PaddedSum(blocks)
		blocks = append(blocks, slices.Repeat([]int{hidden}, count)...)
		return ops.Slots{First: first, Count: count, Width: kernel.Padded(hidden)}
	}
	head := func(name string, slots ops.Slots, hidden, classes, distances int) {
		h := &ops.Head{Slots: slots, Output: ops.NewLinear(source.Within(name), []int{hidden}, []int{max(classes, 1)})}
		if r.Distances && distances > 0 {
			h.Offsets = source(ops.Spec{Name: name + ".distances", Kind: ops.Bias, Rows: []int{distances}, Cols: []int{hidden}})
		}
		n.Heads = append(n.Heads, h)
	}
	for j := range n.Directions {
		head(fmt.Sprint("moves", j), slots(r.MoveSlots, r.MoveHidden), r.MoveHidden, len(transition.Scores{}), moveDistances)
	}
	// The labels are the relations, then "not lifted", then the lifts.
	head(LabelsName, slots(r.LabelSlots, r.LabelHidden), r.LabelHidden, len(classes.Deprels)+1+len(classes.Lifts), arcDistances)
	word := slots(1, r.TagHidden)
	head(UPOSName, word, r.TagHidden, len(classes.UPOS), 0)
	for upos, bundles := range m.Bundles {
		head(BundlesName(upos), word, r.TagHidden, len(bundles), 0)
	}
	n.Projection = ops.NewProjection(source.Within("projection"), in, blocks, ExtraRows)
	if types := len(classes.Entities); types > 0 {
		n.Entities = newClassifier(source.Within(EntitiesName), slices.Concat(embedding, in), r.TagHidden, EntityClasses(types))
	}
	n.packed = sync.OnceValue(func() *Packed { return m.packForParsing(n) })
	return n
}

// BundlesName names the classifier of one list of Model.Bundles.
func BundlesName(upos int) string { return fmt.Sprint("bundles", upos) }

func recording(source ops.Source, params *[]Param) ops.Source {
	return func(spec ops.Spec) *nn.Param {
		p := source(spec)
		*params = append(*params, Param{spec, p})
		return p
	}
}

// Params lists the parameters, in the same order for every network of one shape.
func (n *Network) Params() []Param { return n.params }

// Packed returns the weights as they were at its first call, ready for parsing.
func (n *Network) Packed() *Packed { return n.packed() }

// LabelHead returns the index in Heads of the classifier of relations.
func (n *Network) LabelHead() int { return len(n.Directions) }

// UPOSHead returns the index in Heads of the tagger.
func (n *Network) UPOSHead() int { return len(n.Directions) + 1 }

// BundleHead returns the index in Heads of the classifier of a list of Model.Bundles.
func (n *Network) BundleHead(upos int) int { return len(n.Directions) + 2 + upos }

// ScoresClasses reports whether a parameter is the last matrix of a classifier.
func (n *Network) ScoresClasses(p Param) bool {
	if n.Entities != nil && n.Entities.Head.Output.W == p.Param {
		return true
	}
	return slices.ContainsFunc(n.Heads, func(h *ops.Head) bool { return h.Output.W == p.Param })
}

// AddsInput reports whether a layer's input is added to its output.
func (n *Network) AddsInput(layer int) bool { return n.residual && layer > 0 }
