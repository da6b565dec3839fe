// Package pool shares a model's parsers among goroutines, within a bound on
// their memory.
package pool

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// A parser's scratch memory grows with the longest sentence that it has seen. So
// a sentence of over longWords gets a parser that is not kept, and such sentences
// take turns, with longBudget words among them at once.
const (
	longWords  = 500
	longBudget = 10_000
)

// A Pool is safe for use by many goroutines.
type Pool struct {
	model   *spagomodel.Model
	options spagomodel.Options
	idle    chan *spagomodel.Parser
	long    *semaphore.Weighted
}

// New returns a pool that keeps up to size parsers, at least one, for reuse. It fails if the
// options do not suit the model.
func New(model *spagomodel.Model, options spagomodel.Options, size int) (*Pool, error) {
	first, err := spagomodel.NewParser(model, options)
	if err != nil {
		return nil, err
	}
	p := &Pool{model, options, make(chan *spagomodel.Parser, size), semaphore.NewWeighted(longBudget)}
	p.idle <- first
	return p, nil
}

func (p *Pool) newParser() *spagomodel.Parser {
	parser, _ := spagomodel.NewParser(p.model, p.options) // New has made one with the same options
	return parser
}

// Parse is spagomodel.Parser.Parse.
func (p *Pool) Parse(sentences [][]conllu.Word) (stats spagomodel.Stats) {
	isLong := func(words []conllu.Word) bool { return len(words) > longWords }
	if slices.ContainsFunc(sentences, isLong) {
		for _, words := range sentences {
			if isLong(words) {
				stats.Add(p.parseLong(words))
			}
		}
		sentences = slices.DeleteFunc(slices.Clone(sentences), isLong)
	}
	var parser *spagomodel.Parser
	select {
	case parser = <-p.idle:
	default:
		parser = p.newParser()
	}
	stats.Add(parser.Parse(sentences))
	select {
	case p.idle <- parser:
	default:
	}
	return stats
}

func (p *Pool) parseLong(words []conllu.Word) spagomodel.Stats {
	share := int64(min(len(words), longBudget))
	_ = p.long.Acquire(context.Background(), share) // only a context can make it fail
	defer p.long.Release(share)
	return p.newParser().Parse([][]conllu.Word{words})
}
