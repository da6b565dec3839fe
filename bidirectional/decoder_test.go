package bidirectional

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
)

var systems = []transition.System{transition.ArcHybrid, transition.ArcStandard}

// noise scores each focus at random, but always alike.
type noise struct {
	seed  uint64
	scale float32
}

func (n noise) Score(f transition.Focus) transition.Scores {
	rng := rand.New(rand.NewPCG(n.seed, uint64(((f.S2*512+f.S1)*512+f.S0)*512+f.B0)))
	return transition.Scores{n.scale * rng.Float32(), n.scale * rng.Float32(), n.scale * rng.Float32()}
}

// A believer prefers, by a margin, the moves that build one tree.
type believer map[transition.Focus]transition.Scores

func (b believer) Score(f transition.Focus) transition.Scores { return b[f] }

func believe(system transition.System, tree transition.Tree, margin float32) believer {
	var c transition.Config
	var o oracle.Oracle
	c.Reset(system, len(tree)-1)
	o.Reset(system, tree)
	b := believer{}
	for c.Legal() != 0 {
		var scores transition.Scores
		scores[o.Static(&c)] = margin
		b[c.Focus()] = scores
		o.Apply(&c, o.Static(&c))
	}
	return b
}

// greedy is the reference for one direction: no memo and no normalising.
func greedy(system transition.System, n int, s transition.Scorer) transition.Tree {
	var c transition.Config
	for c.Reset(system, n); c.Legal() != 0; {
		scores := s.Score(c.Focus())
		c.Apply(scores.Best(c.Legal()))
	}
	return c.Tree()
}

func TestEveryDecoderGivesOneTree(t *testing.T) {
	var d Decoder
	rng := toy.Rand(1)
	for trial := range uint64(150) {
		n, scale := 1+rng.IntN(30), []float32{4, 4, 0, 1e30, float32(math.NaN())}[trial%5]
		for _, system := range systems {
			for method := range Method(len(methodNames)) {
				s := Settings{Method: method, Step: rng.Float32(), Reward: 3 * rng.Float32(), Rounds: 1 + rng.IntN(8)}
				got := d.Decode(system, n, noise{trial, scale}, noise{^trial, scale}, s)
				if len(got.Tree) != n+1 || !toy.IsTree(got.Tree) || len(oracle.NonProjective(got.Tree)) > 0 || got.Rounds > s.Rounds {
					t.Fatalf("%v, %+v, scale %g: %+v", system, s, scale, got)
				}
			}
		}
	}
}

func TestSingleDirectionsMatchPlainGreedyParsing(t *testing.T) {
	var d Decoder
	for trial := range uint64(40) {
		n, scorer := 1+int(trial*trial/5), noise{trial, 4}
		for _, system := range systems {
			want := greedy(system, n, scorer)
			if got := d.Decode(system, n, scorer, nil, Settings{Method: L2R}).Tree; !slices.Equal(got, want) {
				t.Fatalf("%v, l2r: %v, want %v", system, got, want)
			}
			if got := d.Decode(system, n, nil, scorer, Settings{Method: R2L}).Tree; !slices.Equal(got, want.Mirror(nil)) {
				t.Fatalf("%v, r2l: %v, want the mirror of %v", system, got, want)
			}
		}
	}
}

func TestTheSurerParserWins(t *testing.T) {
	var d Decoder
	rng := toy.Rand(2)
	for range 50 {
		n := 2 + rng.IntN(5)
		sure, unsure := oracle.Projectivize(toy.RandomTree(rng, n)), oracle.Projectivize(toy.RandomTree(rng, n))
		for _, system := range systems {
			for _, pair := range [][2]transition.Scorer{
				{believe(system, sure, 30), believe(system, unsure.Mirror(nil), 0.5)},
				{believe(system, unsure, 0.5), believe(system, sure.Mirror(nil), 30)},
			} {
				for _, method := range []Method{Vanilla, DD, DO, DDDO} {
					got := d.Decode(system, n, pair[0], pair[1], Settings{Method: method, Step: 0.1, Reward: 2, Rounds: 5})
					if !slices.Equal(got.Tree, sure) || method == DO && (!got.Converged || got.Rounds > 2) {
						t.Fatalf("%v, %v: %+v, want %v and not %v", system, method, got, sure, unsure)
					}
				}
			}
		}
	}
}

// dispute returns a parser that wants word 1 under word 2, and one that, from its
// own end, wants the same.
func dispute(l2r, r2l float32) (a, b transition.Scorer) {
	own := transition.Tree{0, 2, 0}
	return believe(transition.ArcHybrid, own, l2r), believe(transition.ArcHybrid, own, r2l)
}

func TestMultipliersMoveWhicheverParserIsLessSure(t *testing.T) {
	var d Decoder
	for margins, want := range map[[2]float32]transition.Tree{{5, 1}: {0, 2, 0}, {1, 5}: {0, 0, 1}} {
		l2r, r2l := dispute(margins[0], margins[1])
		got := d.Decode(transition.ArcHybrid, 2, l2r, r2l, Settings{Method: DD, Step: 0.4, Rounds: 20})
		if !got.Converged || got.Rounds < 3 || !slices.Equal(got.Tree, want) {
			t.Errorf("margins %v: %+v, want agreement on %v after several steps", margins, got, want)
		}
	}
}

// A reward above both margins makes the parsers swap trees until it has decayed
// to between the two.
func TestDecayEndsTheSwapping(t *testing.T) {
	var d Decoder
	l2r, r2l := dispute(1.2, 0.3)
	s := Settings{Method: DO, Reward: 3, Rounds: 30}
	if got := d.Decode(transition.ArcHybrid, 2, l2r, r2l, s); got.Converged || got.Rounds != 3 {
		t.Errorf("stopping at a repeated pair: %+v", got)
	}
	s.Persist = true
	if got := d.Decode(transition.ArcHybrid, 2, l2r, r2l, s); !got.Converged || got.Rounds != 6 || !slices.Equal(got.Tree, transition.Tree{0, 2, 0}) {
		t.Errorf("persisting: %+v", got)
	}
}

func TestTheStepDecaysWhenTheDualValueRises(t *testing.T) {
	var d Decoder
	const step, rounds = 8, 12
	decayed := false
	for seed := range uint64(20) {
		d.Decode(transition.ArcHybrid, 8, noise{seed, 4}, noise{^seed, 4}, Settings{Method: DD, Step: step, Rounds: rounds})
		for _, u := range slices.Concat(d.multipliers...) {
			decayed = decayed || math.Mod(float64(u.value), step) != 0
		}
	}
	if !decayed {
		t.Error("every multiplier is a sum of whole steps")
	}
}

func TestSupportIsInSentenceOrder(t *testing.T) {
	const system = transition.ArcHybrid
	var d Decoder
	// Both parsers are sure of everything but whether to attach the first word that they read.
	tree := transition.Tree{0, 2, 3, 0, 3, 4}
	for i, own := range []transition.Tree{tree, tree.Mirror(nil)} {
		scorers := []transition.Scorer{believe(system, tree, 30), believe(system, tree.Mirror(nil), 30)}
		scorers[i].(believer)[transition.Focus{S2: transition.None, S1: transition.None, S0: 1, B0: 2}] = transition.Scores{transition.Left: 0.1}
		d.Decode(system, len(own)-1, scorers[0], scorers[1], Settings{Method: Vanilla})
		support := [2][]Support{make([]Support, len(tree)), make([]Support, len(tree))}
		d.Explain(tree, support[0], support[1])
		for word := 1; word < len(tree); word++ {
			if doubted := support[i][word].Attach < -0.5; doubted != (word == []int{1, 5}[i]) {
				t.Errorf("parser %d, word %d: %+v", i, word, support[i][word])
			}
		}
	}
}

func TestUnguidedAfterOneDirection(t *testing.T) {
	var d Decoder
	want := d.Decode(transition.ArcHybrid, 6, nil, noise{1, 4}, Settings{Method: R2L}).Tree
	if l2r, r2l := d.Unguided(); l2r != nil || !slices.Equal(r2l, want) {
		t.Errorf("%v and %v, want nil and %v", l2r, r2l, want)
	}
}
