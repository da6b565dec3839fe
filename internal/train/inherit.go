package train

import (
	"math"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/model"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

// inherit starts the learner as a copy of a model whose lexicon and classes its
// own extend, and anchors it there. The base's tables must be folded.
func (k *learner) inherit(base *model.Model) {
	old, columns := map[string]model.Param{}, k.inheritedColumns(base)
	for _, p := range base.Networks[k.index].Params() {
		old[p.Name] = p
	}
	for _, p := range k.net.Params() {
		values := ops.Values(p.Param)
		head, part, _ := strings.Cut(p.Name, ".")
		from, isOutput := columns[head]
		anchor := values
		switch {
		case p.Name == model.FormsName:
			k.inheritForms(values, base)
		case isOutput && part != "distances":
			anchor = inheritOutput(values, old[from.head+"."+part], from.columns)
		default:
			clear(values.Data) // new tags start as nothing
			copy(values.Data, ops.Values(old[p.Name].Param).Data)
		}
		k.anchor = append(k.anchor, cloned(anchor))
	}
}

// An origin gives, for each column of an output layer, the base's column or none.
type origin struct {
	head    string
	columns []int32
}

func originsOf[T string | model.Bundle](names, old []T, offset int) []int32 {
	var columns []int32
	for _, name := range names {
		column := classOf(old, name)
		if column != none {
			column += int32(offset)
		}
		columns = append(columns, column)
	}
	return columns
}

func (k *learner) inheritedColumns(base *model.Model) map[string]origin {
	now, old := &k.model.Card.Classes, &base.Card.Classes
	notLifted := []int32{int32(len(old.Deprels))}
	origins := map[string]origin{
		model.LabelsName: {model.LabelsName, slices.Concat(originsOf(now.Deprels, old.Deprels, 0), notLifted, originsOf(now.Lifts, old.Lifts, len(old.Deprels)+1))},
		model.UPOSName:   {model.UPOSName, originsOf(now.UPOS, old.UPOS, 0)},
	}
	for i, bundles := range k.model.Bundles {
		upos := groupNames(now)[i]
		origins[model.BundlesName(i)] = origin{model.BundlesName(slices.Index(groupNames(old), upos)), originsOf(bundles, bundlesOf(base, upos), 0)}
	}
	return origins
}

// inheritOutput returns the anchor, which leaves new classes free.
func inheritOutput(values kernel.Matrix, old model.Param, columns []int32) kernel.Matrix {
	anchor := cloned(values)
	for j, column := range columns {
		for i := range values.Rows {
			if column != none {
				from := ops.Values(old.Param)
				values.Row(i)[j] = from.Row(i)[column]
				anchor.Row(i)[j] = values.Row(i)[j]
				continue
			}
			values.Row(i)[j], anchor.Row(i)[j] = 0, float32(math.NaN())
		}
	}
	return anchor
}

// inheritForms takes the affixes out of the base's folded rows again. A new word
// starts as the unknown word, and a new affix as nothing, so that every word has
// the vector that it had.
func (k *learner) inheritForms(values kernel.Matrix, base *model.Model) {
	stored, old, now := &base.Networks[k.index].Embedding.Stored, lexicon.Reader{Lexicon: base.Lexicon}, k.model.Lexicon
	clear(values.Data)
	for i := range 1 + old.Spellings.Len() {
		stored.Read(values.Row(int(now.Unknown())+i), int(old.Unknown())+i)
	}
	affixes := make([]float32, values.Cols)
	for word := range now.Words.Len() {
		row := values.Row(word)
		if stored.Read(row, min(word, int(old.Unknown()))); word >= old.Words.Len() {
			continue
		}
		old.UseKey(old.Words.Key(word))
		clear(affixes)
		for _, affix := range old.AppendAffixes(nil) {
			stored.AddTo(affixes, int(affix))
		}
		for j, v := range affixes {
			row[j] -= v
		}
	}
}
