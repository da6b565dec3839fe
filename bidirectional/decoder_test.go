package bidirectional

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/oracle"
	"github.com/conllu-parse/conllu-parse/transition"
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

func TestMultipliersAloneBringAgreement(t *testing.T) {
	var d Decoder
	sure, unsure := transition.Tree{0, 2, 0}, transition.Tree{0, 0, 1}
	l2r, r2l := believe(transition.ArcHybrid, sure, 5), believe(transition.ArcHybrid, unsure.Mirror(nil), 1)
	got := d.Decode(transition.ArcHybrid, 2, l2r, r2l, Settings{Method: DD, Step: 0.4, Rounds: 20})
	if !got.Converged || got.Rounds < 3 || !slices.Equal(got.Tree, sure) {
		t.Errorf("got %+v, want agreement on %v after several steps", got, sure)
	}
}
