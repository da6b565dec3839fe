package enhanced

import (
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

// A question is a kind of arc that the basic tree leaves in doubt. Each has weights
// of its own, over features whose order is part of a saved model.
type question uint8

const (
	sharesDependent question = iota // does a conjunct have this dependent of the first conjunct too?
	sharesHead                      // does it have this head of the first conjunct too?
	controls                        // is this argument of a verb the subject of its xcomp?
	isRelativiser                   // is this word a relative pronoun or adverb?
	fillsGap                        // has the antecedent this role in a clause without such a word?
	questionCount
)

var questionNames = [questionCount]string{"shares_dependent", "shares_head", "controls", "is_relativiser", "fills_gap"}

// guessWeight is the score of a rule of thumb, to which the weights are added.
const guessWeight = linear.Unit

func prior(guess bool) int {
	if guess {
		return guessWeight
	}
	return -guessWeight
}

// A proposal is an arc that a question is about.
type proposal struct {
	head, dependent int32
	label           string
}

// An asker answers questions by weights or, in training, by looking at the gold graph.
type asker struct {
	weights  [questionCount]linear.Weights
	features linear.Features
	// oracle, if set, gives every answer.
	oracle func(q question, p proposal, guess bool, f *linear.Features) bool
}

// ask decides whether an arc belongs in the graph. It calls describe for the arc's
// features only if they are needed.
func (a *asker) ask(q question, p proposal, guess bool, describe func(f *linear.Features)) bool {
	if a.oracle == nil && len(a.weights[q]) == 0 {
		return guess
	}
	a.features.Reset(uint64(q))
	a.features.Add(flags(guess), 0)
	describe(&a.features)
	if a.oracle != nil {
		return a.oracle(q, p, guess, &a.features)
	}
	return prior(guess)+a.weights[q].Score(&a.features) > 0
}

// hash is 64-bit FNV-1a, of the texts in turn.
func hash(texts ...string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for _, text := range texts {
		for i := range len(text) {
			h = (h ^ uint64(text[i])) * prime
		}
		h *= prime
	}
	return h
}

// flags packs some truths into one value.
func flags(truths ...bool) uint64 {
	var packed uint64
	for _, truth := range truths {
		packed <<= 1
		if truth {
			packed |= 1
		}
	}
	return packed
}

// lemmaOf hashes a word's lemma, or its form if it has none. Word none gives 0.
func (g *graph) lemmaOf(w int32) uint64 {
	switch {
	case w == none:
		return 0
	case g.word(w).Lemma == "":
		return hash(g.word(w).Form)
	}
	return hash(g.word(w).Lemma)
}

// inflectionOf hashes what says how a predicate is used: its tag and its verb form.
func (g *graph) inflectionOf(w int32) uint64 {
	word := g.word(w)
	return hash(word.UPOS, feature(word.Feats, "VerbForm"), feature(word.Feats, "Mood"))
}
