package train

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// fillBatch sets the batch and its targets to some sentences, with some words and tags hidden.
func (s *shard) fillBatch(sentences []*sentence) {
	s.instances = slices.Grow(s.instances[:0], len(sentences))[:len(sentences)]
	for i, sentence := range sentences {
		s.instances[i].augment(*sentence, s.recipe.Variants, s.lookup, s.rng)
		if !s.recipe.SoftTargets {
			s.instances[i].softTargets = nil
		}
	}
	slices.SortStableFunc(s.instances, func(a, b instance) int { return len(b.tokens) - len(a.tokens) })
	b := &s.batch
	b.Lengths = b.Lengths[:0]
	for i := range s.instances {
		b.Lengths = append(b.Lengths, len(s.instances[i].tokens))
	}
	b.Reset()
	s.targets = slices.Grow(s.targets[:0], b.Layout.Rows())[:b.Layout.Rows()]
	for n := range s.instances {
		x, shown := &s.instances[n], s.chooseTags()
		for i, t := range x.tokens {
			row := b.Layout.Row(n, i)
			s.targets[row] = s.lookup.target(x, i)
			s.setTags(row, &s.lookup.tagSets[t.tags], shown)
			s.setForm(row, &s.lookup.forms[t.form], x.casing)
		}
		for _, d := range x.softTargets {
			switch t := &s.targets[b.Layout.Row(n, int(d.word))]; d.column {
			case softRelation:
				t.deprel.second, t.deprel.share = s.lookup.relations[d.alternative].deprel, d.share
			case softUPOS:
				t.upos.second, t.upos.share = s.lookup.tagSets[d.alternative].upos, d.share
			}
		}
	}
}

// target returns the right classes of one word.
func (l *lookup) target(x *instance, word int) target {
	t := x.tokens[word]
	tags := &l.tagSets[t.tags]
	want := target{deprel: softClass{class: none}, lift: none, upos: softClass{class: tags.upos}, group: tags.group, bundles: tags.bundles}
	want.entity = l.entityClass(x.tokens, word)
	if x.rehearsed {
		return want
	}
	if t.head != transition.Root {
		want.deprel.class, want.lift = l.relations[t.relation].deprel, 0
	}
	if t.lift != none {
		want.lift = l.relations[t.lift].lift
		if want.lift != none {
			want.lift++
		}
	}
	return want
}

// vectorDropout is the chance that a word hidden by word dropout loses its
// pretrained vector too.
const vectorDropout = 0.2

// setForm must follow setTags. A network that has learned a small treebank by heart gains nothing
// from given tags, and so would not learn to use them, unless some tagged words come without a form.
func (s *shard) setForm(row int, form *formEntry, casing casing) {
	input := &s.batch.Inputs.Words[row]
	input.Forms = append(input.Forms[:0], form.rows...)
	if len(input.Tags) > 0 && s.rng.Float64() < s.recipe.HideForms {
		input.Forms = append(input.Forms[:0], s.batch.Reader.Unknown())
		return
	}
	if shape := form.shapes[casing]; shape != none {
		input.Forms = append(input.Forms, shape)
	}
	hidden := s.rng.Float32() < form.dropout
	if hidden {
		input.Forms[0] = s.batch.Reader.Unknown()
	}
	if !hidden || s.rng.Float64() >= vectorDropout {
		s.batch.SetVector(row, form.vector)
	}
}

// shownTags says which columns a sentence keeps, and for what share of its words.
type shownTags struct {
	upos, xpos, feats bool
	share             float64
}

// chooseTags mixes the kinds of input that corpora have, so that one model
// serves them all: mostly no tags, UPOS alone, or every column.
func (s *shard) chooseTags() shownTags {
	hide := s.recipe.HideTags
	if s.rng.Float64() < hide {
		return shownTags{share: 1}
	}
	coin := func() bool { return s.rng.IntN(2) == 0 }
	const allColumns, uposAlone, someColumns = 0.3, 0.5, 0.12 // the rest have only some words tagged
	switch kind := s.rng.Float64(); {
	case hide == 0 || kind < allColumns:
		return shownTags{true, true, true, 1}
	case kind < allColumns+uposAlone:
		return shownTags{upos: true, share: 1}
	case kind < allColumns+uposAlone+someColumns:
		return shownTags{coin(), coin(), coin(), 1}
	}
	return shownTags{true, coin(), coin(), s.rng.Float64()}
}

// setTags gives the network some of a word's tags and makes it guess the rest.
func (s *shard) setTags(row int, tags *tagsEntry, shown shownTags) {
	input := &s.batch.Inputs.Words[row]
	input.Tags = input.Tags[:0]
	if shown.share < 1 && s.rng.Float64() >= shown.share {
		return
	}
	if shown.upos {
		input.Tags = append(input.Tags, tags.uposRows...)
		if s.recipe.Reads(recipe.UPOS) {
			s.targets[row].upos.class = none
		}
	}
	if shown.xpos {
		input.Tags = append(input.Tags, tags.xposRows...)
	}
	if shown.feats {
		input.Tags = append(input.Tags, tags.featsRows...)
	}
}
