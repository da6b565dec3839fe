package bidirectional

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
	"github.com/conllu-parse/conllu-parse/oracle"
)

// A parser runs one direction. The trees that it takes and returns are in
// sentence order; only its configuration and scorer see mirrored positions.
type parser struct {
	system   transition.System
	n        int
	mirrored bool
	scores   memo
	config   transition.Config
	oracle   oracle.Oracle
	target   transition.Tree
	result   transition.Tree
	// path is that of the latest run, and lastPath that of the run before it.
	path, lastPath []step
}

// A bias pulls a parser towards the other one. The zero value is no bias.
type bias struct {
	guide  transition.Tree // moves that its oracle allows earn reward
	reward float32

	last        transition.Tree // its arcs earn sign × their multiplier
	multipliers multipliers
	sign        float32
}

func (p *parser) reset(system transition.System, n int, scorer transition.Scorer, mirrored bool) {
	p.system, p.n, p.mirrored = system, n, mirrored
	p.scores.reset(scorer)
}

func (p *parser) aimAt(tree transition.Tree) {
	if p.mirrored {
		p.target = tree.Mirror(p.target)
		tree = p.target
	}
	p.oracle.Reset(p.system, tree)
}

// A step is one move of a run, with what the move adds to the dual value.
type step struct {
	key        focusKey
	multiplier float32
	legal      transition.Moves
	move       transition.Move
}

// noScores are those of a forced move.
var noScores transition.Scores

// run parses greedily under a bias, and returns the tree, valid until the next call.
// Normalising scores would change no choice, so that is left to those who need it.
func (p *parser) run(b *bias) transition.Tree {
	c := &p.config
	c.Reset(p.system, p.n)
	if b.guide != nil {
		p.aimAt(b.guide)
	}
	p.path, p.lastPath = slices.Grow(p.lastPath[:0], 2*p.n)[:2*p.n], p.path
	for i := range p.path {
		s := &p.path[i]
		key, legal, scores := keyOf(c), c.Legal(), &noScores
		s.key, s.legal, s.multiplier = key, legal, 0
		if !isForced(legal) {
			scores = &p.scores.at(key).scores
		}
		if b.guide == nil && b.last == nil {
			s.move = scores.Best(legal)
		} else {
			p.chooseBiased(s, *scores, b)
		}
		if b.guide == nil {
			c.Apply(s.move)
		} else {
			p.oracle.Apply(c, s.move)
		}
	}
	if p.mirrored {
		p.result = c.Tree().Mirror(p.result)
		return p.result
	}
	return c.Tree()
}

// chooseBiased sets a step's move and multiplier.
func (p *parser) chooseBiased(s *step, scores transition.Scores, b *bias) {
	var multipliers transition.Scores
	if b.last != nil {
		for m := transition.Left; m <= transition.Right; m++ {
			if s.legal.Has(m) {
				multipliers[m] = p.multiplier(m, b)
				scores[m] += multipliers[m]
			}
		}
	}
	if b.guide != nil {
		correct := p.oracle.Correct(&p.config)
		for m := range scores {
			if correct.Has(transition.Move(m)) {
				scores[m] += b.reward
			}
		}
	}
	s.move = scores.Best(s.legal)
	s.multiplier = multipliers[s.move]
}

// multiplier returns what line 20 of the paper's Algorithm 2 adds to a move that makes an arc.
func (p *parser) multiplier(m transition.Move, b *bias) float32 {
	head, dependent := p.config.Arc(m)
	head, dependent = p.inSentenceOrder(head), p.inSentenceOrder(dependent)
	if len(b.multipliers[dependent]) == 0 || b.last[dependent] != head {
		return 0
	}
	return float32(b.sign * *b.multipliers.at(head, dependent))
}

// dualTerm returns a run's term of the dual value: the moves' log-probabilities and
// multipliers, without rewards.
func (p *parser) dualTerm(path []step) float32 {
	var total float32
	for i := range path {
		s := &path[i]
		total += p.scores.logProbabilities(s.key, s.legal)[s.move] + s.multiplier
	}
	return total
}

func (p *parser) inSentenceOrder(position int) int {
	if p.mirrored && position != transition.Root {
		return p.n + 1 - position
	}
	return position
}

// force returns the parser's score for a projective tree: the log-probability
// of the path that always takes the best move that the oracle allows. It adds
// each move's share to support, in the parser's own numbering, if that is given.
func (p *parser) force(tree transition.Tree, support []Support) float32 {
	c := &p.config
	c.Reset(p.system, p.n)
	p.aimAt(tree)
	var total float32
	for range 2 * p.n {
		legal := c.Legal()
		scores, correct := p.scores.logProbabilities(keyOf(c), legal), p.oracle.Correct(c)
		move := scores.Best(correct)
		total += scores[move]
		if support != nil {
			credit(support, c, move, logSum(&scores, correct))
		}
		p.oracle.Apply(c, move)
	}
	return total
}

func credit(support []Support, c *transition.Config, move transition.Move, logProbability float32) {
	if move != transition.Shift {
		head, dependent := c.Arc(move)
		support[dependent].Attach += logProbability
		support[head].Adopt += logProbability
		return
	}
	focus := c.Focus()
	support[focus.B0].Shift += logProbability
	if focus.S0 > transition.Root {
		support[focus.S0].Wait += logProbability
	}
}
