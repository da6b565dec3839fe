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

// inherit starts the learner as a copy of a model, and anchors it there. Words, tags and
// classes are matched by name. The base's tables must be folded.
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
		case p.Name == spagomodel.TagsName:
			k.inheritTags(values, old[p.Name], base)
		case strings.HasPrefix(p.Name, spagomodel.EntitiesName) && len(base.Card.Classes.Entities) == 0:
			// A new tagger keeps its random start, and is not anchored.
			anchor = kernel.View(slices.Repeat([]float32{float32(math.NaN())}, len(values.Data)), values.Cols)
		case isOutput && part == "bias":
			anchor = inheritOutput(values, old[from.head+"."+part], from.columns, 1)
		case isOutput && part != "distances":
			anchor = inheritOutput(values, old[from.head+"."+part], from.columns, 0)
		default:
			clear(values.Data) // the map of pretrained vectors starts as nothing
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

func entitySpans(types, oldTypes []string) []span {
	columns := slices.Repeat([]span{{0, spagomodel.EntityClasses(len(oldTypes)), true}}, spagomodel.EntityClasses(len(types)))
	columns[spagomodel.OutsideEntities] = span{first: spagomodel.OutsideEntities, end: spagomodel.OutsideEntities + 1}
	for now, name := range types {
		old := slices.Index(oldTypes, name)
		if old < 0 {
			continue
		}
		for _, first := range []bool{false, true} {
			for _, last := range []bool{false, true} {
				from := spagomodel.EntityClass(old, first, last)
				columns[spagomodel.EntityClass(now, first, last)] = span{first: from, end: from + 1}
			}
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
		entityOutput:        {entityOutput, entitySpans(now.Entities, old.Entities)},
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
	stored, old, now := &base.Networks[k.index].Embedding.Stored, base.Lexicon, lexicon.Reader{Lexicon: k.model.Lexicon}
	clear(values.Data)
	unknown := values.Row(int(now.Unknown()))
	stored.Read(unknown, int(old.Unknown()))
	for i := range now.Spellings.Len() {
		if found := old.Spellings.Find(now.Spellings.Key(i)); found >= 0 {
			stored.Read(values.Row(int(now.Unknown())+1+i), int(old.Unknown())+1+found)
		}
	}
	for word := range now.Words.Len() {
		key := now.Words.Key(word)
		if found := old.Words.Find(key); found >= 0 {
			stored.Read(values.Row(word), found)
			subtractAffixes(values.Row(word), values, &now, key)
		} else {
			copy(values.Row(word), unknown)
		}
	}
}

// subtractAffixes takes the rows that a word's affixes have in forms from vector.
func subtractAffixes(vector []float32, forms kernel.Matrix, words *lexicon.Reader, key string) {
	words.UseKey(key)
	for _, affix := range words.AppendAffixes(nil) {
		addScaled(vector, -1, forms.Row(int(affix)))
	}
}

func addScaled(to []float32, factor float32, values []float32) {
	for i, v := range values {
		to[i] += float32(factor * v) // the conversion forbids a fused product, which rounds otherwise
	}
}

// inheritTags starts a new tag as nothing.
func (k *learner) inheritTags(values, old kernel.Matrix, base *spagomodel.Model) {
	clear(values.Data)
	for i, key := range k.model.Lexicon.Tags.Keys() {
		if found := base.Lexicon.Tags.Find(key); found >= 0 {
			copy(values.Row(i), old.Row(found))
		}
	}
}
