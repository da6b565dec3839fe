package spagomodel

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// A sentence is what the networks are given.
type sentence struct {
	words   []conllu.Word
	spelled []string // each form, by the model's spelling rules
}

// A reading turns the words of other tokenisers into those that a model expects.
// A word of nothing but white space is left out, and a contraction that the
// treebank would have split is split. The results go back to the original words.
type reading struct {
	model     *Model
	reader    lexicon.Reader
	segmenter *segment.Segmenter // may be nil

	sentences []sentence
	spelled   []string
	rewrites  []rewrite
}

// A rewrite is a sentence that is parsed as other words.
type rewrite struct {
	original, parsed []conllu.Word
	sources          []int // for each parsed word, the index of its original
}

func (r *reading) start(m *Model) {
	r.model, r.reader = m, lexicon.Reader{Lexicon: m.Lexicon}
	if m.Segmenter != nil {
		r.segmenter = m.Segmenter.NewSegmenter()
	}
}

// read spells each sentence's words. The result lasts until the next call.
func (r *reading) read(sentences [][]conllu.Word, mayRewrite bool) []sentence {
	rules := r.model.Lexicon.Rules
	mayRewrite = mayRewrite && rules.Version > 1 // older models parse as they always have
	r.sentences, r.spelled, r.rewrites = r.sentences[:0], r.spelled[:0], r.rewrites[:0]
	for _, words := range sentences {
		first, needsRewrite := len(r.spelled), false
		for i := range words {
			spelled := rules.Read(words[i].Form)
			r.spelled = append(r.spelled, spelled)
			needsRewrite = needsRewrite || mayRewrite && (spelled == "" || r.split(spelled) != nil)
		}
		s := sentence{words, r.spelled[first:]}
		if needsRewrite {
			s = r.rewrite(s)
		}
		r.sentences = append(r.sentences, s)
	}
	return r.sentences
}

// split returns the words of a contraction that the model does not know as one word.
func (r *reading) split(spelled string) []string {
	if strings.IndexByte(spelled, '\'') <= 0 || r.segmenter == nil || r.reader.Word(spelled) != r.reader.Unknown() {
		return nil
	}
	return r.segmenter.Expand(spelled)
}

// rewrite returns a sentence without its spaces and with its contractions split, unless
// it is nothing but spaces.
func (r *reading) rewrite(s sentence) sentence {
	w := rewrite{original: s.words}
	var spelled []string
	add := func(word conllu.Word, spelling string, source int) {
		w.parsed = append(w.parsed, word)
		w.sources = append(w.sources, source)
		spelled = append(spelled, spelling)
	}
	for i, word := range s.words {
		parts := r.split(s.spelled[i])
		if parts == nil && s.spelled[i] != "" {
			add(word, s.spelled[i], i)
		}
		for j, part := range parts {
			add(conllu.Word{Form: part, Joined: word.Joined || j+1 < len(parts)}, part, i)
		}
	}
	if len(w.parsed) == 0 {
		return s
	}
	r.rewrites = append(r.rewrites, w)
	return sentence{w.parsed, spelled}
}

// writeBack gives the original words their results, and lets go of the caller's text.
func (r *reading) writeBack(entities bool) {
	for _, w := range r.rewrites {
		w.writeBack(r.model)
		if entities {
			copyEntities(w.original, w.parsed, w.sources)
		}
	}
	clear(r.rewrites)
	clear(r.sentences)
	clear(r.spelled)
}

// writeBack gives a split word the results of its part nearest to the root, which
// cannot make a cycle, and hangs a space on the word before it.
func (w *rewrite) writeBack(m *Model) {
	depths, best := depthsOf(w.parsed), slices.Repeat([]int{-1}, len(w.original))
	for i, source := range w.sources {
		if best[source] < 0 || depths[i] < depths[best[source]] {
			best[source] = i
		}
	}
	neighbour := w.sources[0]
	for i := range w.original {
		result := conllu.Word{Head: neighbour + 1, Deprel: "dep", Confidence: 1}
		if len(m.Card.Classes.UPOS) > 0 { // some treebanks happen to have no X
			result.UPOS = "X"
		}
		if best[i] >= 0 {
			neighbour, result = i, w.parsed[best[i]]
			if result.Head != transition.Root {
				result.Head = w.sources[result.Head-1] + 1
			}
		}
		word := &w.original[i]
		word.Head, word.Deprel, word.Confidence = result.Head, result.Deprel, result.Confidence
		fillIn(&word.UPOS, result.UPOS)
		fillIn(&word.XPOS, result.XPOS)
		fillIn(&word.Feats, result.Feats)
		fillIn(&word.Lemma, result.Lemma)
	}
}

func fillIn(cell *string, value string) {
	if *cell == "" {
		*cell = value
	}
}

// depthsOf returns the number of arcs from Root to each word.
func depthsOf(words []conllu.Word) []int {
	depths := make([]int, len(words))
	var depth func(position int) int
	depth = func(position int) int {
		if position == transition.Root {
			return 0
		}
		if depths[position-1] == 0 {
			depths[position-1] = 1 + depth(words[position-1].Head)
		}
		return depths[position-1]
	}
	for i := range words {
		depth(i + 1)
	}
	return depths
}
