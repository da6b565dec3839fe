package train

import (
	"math"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// inherit starts the learner as a copy of a model whose lexicon and classes its
// own extend, and anchors it there. The base's tables must be folded.
func (k *learner) inherit(base *spagomodel.Model) {
	old, columns := map[string]kernel.Matrix{}, k.inheritedColumns(base)
	for _, p := range base.Networks[k.index].Params() {
		if p.Name != spagomodel.FormsName { // folded, and read by inheritForms
			old[p.Name] = ops.Values(p.Param)
		}
	}
	k.hasNewWeights = map[int]bool{}
	for i, p := range k.net.Params() {
		values := ops.Values(p.Param)
		dot := strings.LastIndexByte(p.Name, '.')
		head, part := p.Name[:max(dot, 0)], p.Name[dot+1:]
		from, isOutput := columns[head]
		anchor := values
		switch {
		case p.Name == spagomodel.FormsName:
			k.inheritForms(values, base)
		case strings.HasPrefix(p.Name, spagomodel.EntitiesName) && len(base.Card.Classes.Entities) == 0:
			// A new tagger keeps its random start, and is not anchored.
			anchor = kernel.View(slices.Repeat([]float32{float32(math.NaN())}, len(values.Data)), values.Cols)
		case isOutput && part == "bias":
			anchor = inheritOutput(values, old[from.head+"."+part], from.columns, 1)
		case isOutput && part != "distances":
			anchor = inheritOutput(values, old[from.head+"."+part], from.columns, 0)
		default:
			clear(values.Data) // new tags start as nothing
			copy(values.Data, old[p.Name].Data)
		}
		k.anchor = append(k.anchor, cloned(anchor))
		k.hasNewWeights[i] = slices.ContainsFunc(anchor.Data, func(v float32) bool { return math.IsNaN(float64(v)) })
	}
}

// An origin says where in the base each column of an output layer comes from.
type origin struct {
	head    string
	columns []span
}

// A span is the base's columns from first up to end: a class's own or, for a new
// class, those of the classes that it competes with.
type span struct {
	first, end int
	isNew      bool
}

func spansOf[T string | spagomodel.Bundle](names, old []T, offset int, rivals span) []span {
	var columns []span
	for _, name := range names {
		if class := classOf(old, name); class == none {
			columns = append(columns, span{rivals.first, rivals.end, true})
		} else {
			columns = append(columns, span{first: offset + int(class), end: offset + int(class) + 1})
		}
	}
	return columns
}

// bundleSpans starts each new bundle from the old one nearest to it, which is the likeliest
// to be what it corrects.
func bundleSpans(bundles, old []spagomodel.Bundle) []span {
	chooser := newXPOSChooser()
	for _, b := range old {
		chooser.add(b, 1)
	}
	columns := spansOf(bundles, old, 0, span{})
	for i, b := range bundles {
		if columns[i].isNew && len(old) > 0 {
			nearest := slices.Index(old, chooser.nearest(b))
			columns[i].first, columns[i].end = nearest, nearest+1
		}
	}
	return columns
}

// entitySpans relies on the classes of new types coming after the old ones.
func entitySpans(types, oldTypes int) []span {
	var columns []span
	for class := range spagomodel.EntityClasses(types) {
		if oldClasses := spagomodel.EntityClasses(oldTypes); class >= oldClasses {
			columns = append(columns, span{0, oldClasses, true})
		} else {
			columns = append(columns, span{first: class, end: class + 1})
		}
	}
	return columns
}

// inheritedColumns returns the origin of each output layer, by its name.
func (k *learner) inheritedColumns(base *spagomodel.Model) map[string]origin {
	now, old := &k.model.Card.Classes, &base.Card.Classes
	const entityOutput = spagomodel.EntitiesName + ".output"
	notLifted := len(old.Deprels)
	origins := map[string]origin{
		spagomodel.LabelsName: {spagomodel.LabelsName, slices.Concat(
			spansOf(now.Deprels, old.Deprels, 0, span{end: notLifted}),
			[]span{{first: notLifted, end: notLifted + 1}},
			spansOf(now.Lifts, old.Lifts, notLifted+1, span{first: notLifted, end: notLifted + 1 + len(old.Lifts)}),
		)},
		spagomodel.UPOSName: {spagomodel.UPOSName, spansOf(now.UPOS, old.UPOS, 0, span{end: len(old.UPOS)})},
		entityOutput:        {entityOutput, entitySpans(len(now.Entities), len(old.Entities))},
	}
	for i, bundles := range k.model.Bundles {
		upos := groupNames(now)[i]
		oldBundles := bundlesOf(base, upos)
		origins[spagomodel.BundlesName(i)] = origin{spagomodel.BundlesName(slices.Index(groupNames(old), upos)), bundleSpans(bundles, oldBundles)}
	}
	return origins
}

// inheritOutput returns the anchor, which leaves new classes free. A new class starts
// a handicap under the mean of its rivals, so that it wins nothing until it is taught.
// A start at zero would not do: all the scores of a trained layer may be negative.
func inheritOutput(values, old kernel.Matrix, columns []span, handicap float32) kernel.Matrix {
	anchor := cloned(values)
	for j, from := range columns {
		for i := range values.Rows {
			var mean float32
			for column := from.first; column < from.end; column++ {
				mean += old.Row(i)[column] / float32(from.end-from.first)
			}
			values.Row(i)[j], anchor.Row(i)[j] = mean, mean
			if from.isNew {
				values.Row(i)[j], anchor.Row(i)[j] = mean-handicap, float32(math.NaN())
			}
		}
	}
	return anchor
}

// inheritForms takes the affixes out of the base's folded rows again. A new word
// starts as the unknown word, and a new affix as nothing, so that every word has
// the vector that it had.
func (k *learner) inheritForms(values kernel.Matrix, base *spagomodel.Model) {
	stored, old, now := &base.Networks[k.index].Embedding.Stored, lexicon.Reader{Lexicon: base.Lexicon}, k.model.Lexicon
	clear(values.Data)
	for i := range 1 + old.Spellings.Len() {
		stored.Read(values.Row(int(now.Unknown())+i), int(old.Unknown())+i)
	}
	affixes := make([]float32, values.Cols)
	for word := range now.Words.Len() {
		row := values.Row(word)
		stored.Read(row, min(word, int(old.Unknown())))
		if word >= old.Words.Len() {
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
