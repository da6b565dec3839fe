package bidirectional

import (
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

// run parses greedily under a bias, and returns the tree, valid until the next call. If
// normalised is set, it also returns its term of the dual value: the moves'
// log-probabilities and multipliers, without rewards. Normalising changes no choice.
func (p *parser) run(b *bias, normalised bool) (tree transition.Tree, dualTerm float32) {
	c := &p.config
	c.Reset(p.system, p.n)
	if b.guide != nil {
		p.aimAt(b.guide)
	}
	for range 2 * p.n {
		var scores transition.Scores
		legal := c.Legal()
		if !isForced(legal) {
			entry := p.scores.at(c.Focus())
			scores = entry.scores
			if normalised {
				entry.normalise(&scores, legal)
			}
		}
		if b.last != nil {
			p.addMultipliers(&scores, legal, b)
		}
		if b.guide == nil {
			move := scores.Best(legal)
			dualTerm += scores[move]
			c.Apply(move)
			continue
		}
		rewarded, correct := scores, p.oracle.Correct(c)
		for m := range rewarded {
			if correct.Has(transition.Move(m)) {
				rewarded[m] += b.reward
			}
		}
		move := rewarded.Best(legal)
		dualTerm += scores[move]
		p.oracle.Apply(c, move)
	}
	if p.mirrored {
		p.result = c.Tree().Mirror(p.result)
		return p.result, dualTerm
	}
	return c.Tree(), dualTerm
}

// addMultipliers is line 20 of the paper's Algorithm 2.
func (p *parser) addMultipliers(scores *transition.Scores, legal transition.Moves, b *bias) {
	for m := transition.Left; m <= transition.Right; m++ {
		if !legal.Has(m) {
			continue
		}
		head, dependent := p.config.Arc(m)
		head, dependent = p.inSentenceOrder(head), p.inSentenceOrder(dependent)
		if len(b.multipliers[dependent]) > 0 && b.last[dependent] == head {
			scores[m] += float32(b.sign * *b.multipliers.at(head, dependent))
		}
	}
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
		var scores transition.Scores
		legal, correct := c.Legal(), p.oracle.Correct(c)
		if !isForced(legal) {
			entry := p.scores.at(c.Focus())
			scores = entry.scores
			entry.normalise(&scores, legal)
		}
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
