package lemma

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

const (
	epochs      = 6
	rate        = 0.09
	weightScale = 24 // steps of a stored weight to one unit of log odds
	mostWeights = 1 << 16
	// mostExercised bounds the gold samples that the weights learn from, and so time and memory.
	mostExercised = 60_000
	// The shares of samples that are also shown with another word's tags, and with tags missing.
	wrongShare, missingShare = 0.12, 0.12
)

// An exercise is a choice and its right answers.
type exercise struct {
	features []uint32
	ends     []int
	right    []bool
}

// learnWeights trains on each gold form as if it were new to m.
func (t *trainer) learnWeights(ctx context.Context, m *Model) ([]byte, error) {
	random := rand.New(rand.NewPCG(1, 1))
	exercises, err := t.exercises(ctx, m.NewLemmatiser(), random)
	if err != nil {
		return nil, err
	}
	size := max(1<<10, len(t.base.weights))
	for size < min(mostWeights, 8*len(exercises)) {
		size *= 2
	}
	s := solver{weights: make([]float32, size), squares: make([]float32, size)}
	for i := range s.weights {
		s.squares[i] = 0.1
		if base := t.base.weights; base != nil {
			s.weights[i], s.squares[i] = float32(int8(base[i%len(base)]))/weightScale, 2
		}
	}
	for range epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, i := range random.Perm(len(exercises)) {
			s.learn(&exercises[i])
		}
	}
	weights := make([]byte, size)
	for i, w := range s.weights {
		weights[i] = byte(int8(min(max(math.Round(float64(w)*weightScale), math.MinInt8), math.MaxInt8)))
	}
	return weights, nil
}

func (t *trainer) exercises(ctx context.Context, l *Lemmatiser, random *rand.Rand) ([]exercise, error) {
	var gold []*sample
	// A tagger's mistakes are the tags of words that end alike.
	alike := map[string][]*sample{}
	for _, s := range t.samples {
		if s.isRegular() {
			gold = append(gold, s)
			alike[tail(s.lower, 2)] = append(alike[tail(s.lower, 2)], s)
		}
	}
	var all []exercise
	for _, i := range random.Perm(len(gold))[:min(len(gold), mostExercised)] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := gold[i]
		w := s.word()
		l.ask(s.form, w, s.first)
		all = t.appendExercises(all, l, s, func(e entry) bool { return e.class == s.class })
		switch dice := random.Float64(); {
		case dice < wrongShare:
			others := alike[tail(s.lower, 2)]
			other := others[random.IntN(len(others))]
			l.ask(s.form, other.word(), s.first)
			known := other.class != s.class && random.IntN(2) == 0
			all = t.appendExercises(all, l, s, func(e entry) bool { return !known || e.class == other.class })
		case dice < wrongShare+missingShare:
			if w.XPOS, w.Feats = "", ""; random.IntN(2) == 0 {
				w.UPOS = ""
			}
			l.ask(s.form, w, s.first)
			all = t.appendExercises(all, l, s, func(entry) bool { return true })
		}
	}
	return all, nil
}

// appendExercises poses l's query, with some of the form's entries hidden.
func (t *trainer) appendExercises(all []exercise, l *Lemmatiser, s *sample, hidden func(entry) bool) []exercise {
	l.entries = slices.DeleteFunc(l.entries, hidden)
	if len(l.entries) == 0 && !l.isWord() {
		return all
	}
	l.ownRecords, l.ownSuffix = nil, s.suffix
	if !slices.ContainsFunc(l.entries, func(e entry) bool { return e.class == s.class }) {
		l.ownRecords = slices.DeleteFunc(t.recordsOf(s), func(r record) bool { return t.support[r] > 1 })
	}
	pose := func(isRight func(candidate int) bool) {
		right := make([]bool, len(l.ends))
		for i := range right {
			right[i] = isRight(i)
		}
		if slices.Contains(right, true) && slices.Contains(right, false) {
			all = append(all, exercise{slices.Clone(l.features), slices.Clone(l.ends), right})
		}
	}
	l.offerEdits()
	lemma := t.folded(s.lemma)
	isRight := func(a, b string) bool { return a == b }
	if l.morphemic && !slices.Contains(l.edits, s.edit) {
		isRight = leadsTo
	} else if l.compoundMark != "" {
		isRight = l.joinsTo
	}
	whole := "" // the lemma before a joint is marked
	pose(func(i int) bool {
		l.lemma = l.spell(l.lemma[:0], l.form, l.lower, &l.prefixes[l.edits[i].prefix], &l.suffixes[l.edits[i].suffix], inLower)
		right := isRight(nocopy.String(l.lemma), lemma)
		if right && whole == "" {
			whole = string(l.lemma)
		}
		return right
	})
	if l.compoundMark != "" {
		l.offerJoints(whole)
		pose(func(i int) bool { return string(l.cut([]byte(whole), l.joints[i])) == lemma })
	}
	l.offerCasings(s.edit)
	pose(func(i int) bool { return t.gives(s, casing(i)) })
	return all
}

// A solver raises the probability of the right answers by AdaGrad.
type solver struct {
	weights, squares []float32
	odds             []float64
}

func (s *solver) learn(e *exercise) {
	const negligible = 0.002
	mask, start := uint32(len(s.weights)-1), 0
	s.odds = s.odds[:0]
	for _, end := range e.ends {
		var score float32
		for _, f := range e.features[start:end] {
			score += s.weights[f&mask]
		}
		s.odds, start = append(s.odds, float64(score)), end
	}
	highest, all, right := slices.Max(s.odds), 0.0, 0.0
	for i, score := range s.odds {
		s.odds[i] = math.Exp(max(score-highest, -50))
		if all += s.odds[i]; e.right[i] {
			right += s.odds[i]
		}
	}
	start = 0
	for i, end := range e.ends {
		gradient := -s.odds[i] / all
		if e.right[i] {
			gradient += s.odds[i] / right
		}
		if g := float32(gradient); math.Abs(gradient) > negligible {
			for _, f := range e.features[start:end] {
				s.squares[f&mask] += float32(g * g)
				s.weights[f&mask] += rate * g / float32(math.Sqrt(float64(s.squares[f&mask])))
			}
		}
		start = end
	}
}
