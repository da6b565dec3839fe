package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A Source is a file of sentences with trees.
type Source struct {
	Name   string
	Reader io.Reader
	Limits treebank.Limits
	// Skip, if set, is told of each invalid sentence, which is otherwise an error.
	Skip func(error)
}

// each calls visit on every sentence, and notes the source in described.
func (s Source) each(ctx context.Context, described *card.Data, visit func(*conllu.Sentence)) error {
	reader, sentences := treebank.NewReader(s.Reader, s.Name, s.Limits), 0
	reader.Check = checkLabels
	if s.Skip != nil {
		reader.Skip = func(err error) {
			described.Skipped++
			s.Skip(err)
		}
	}
	for sentence, err := range reader.All() {
		err = errors.Join(err, context.Cause(ctx))
		if err != nil {
			return err
		}
		sentences++
		visit(sentence)
	}
	if sentences == 0 {
		return fmt.Errorf("%s: no sentences with trees", s.Name)
	}
	if described.Name != "" {
		described.Name += ", "
	}
	described.Name += filepath.Base(s.Name)
	return nil
}

func checkLabels(s *conllu.Sentence) error {
	for i, w := range s.Words {
		if w.Deprel == "" {
			return s.ErrorAt(i, errors.New("no DEPREL"))
		}
		if w.Head != 0 && card.IsRootLabel(w.Deprel) {
			return s.ErrorAt(i, fmt.Errorf("DEPREL is root but HEAD is %d, not 0", w.Head))
		}
		if entityType, _ := splitMark(w.Entity); w.Entity != "" && !card.IsEntityType(entityType) {
			return s.ErrorAt(i, fmt.Errorf("NER=%.40s names no type of entity, as NER=B-PER does", w.Entity))
		}
	}
	return nil
}

// NewCorpus returns an empty corpus for a model with this recipe and these rules.
func NewCorpus(r *recipe.Recipe, rules spelling.Rules) *Corpus {
	return &Corpus{
		rules: rules, segments: segment.Corpus{Spelling: rules},
		wantsLemmas: slices.Contains(r.Predicts, recipe.Lemma), wantsSegments: r.Segments,
		firstOnly: columnsNamed(r.FirstOnly), firstTokensOnly: slices.Contains(r.FirstOnly, recipe.Tokens),
		ignoresMarks: r.IgnoreTreebankMarks, skipRelations: r.SkipRelations,
	}
}

// ReadTreebank adds a file of gold sentences. With holdOut, every tenth of the
// first 20,000 is kept apart, to stand in for a dev set.
func (c *Corpus) ReadTreebank(ctx context.Context, source Source, holdOut bool) error {
	const share, most = 10, 2000
	c.segments.StartFile()
	first, ignored := len(c.treebank.sentences), c.firstOnly
	teachesTokens := c.wantsSegments && (c.treebankSeen == 0 || !c.firstTokensOnly)
	if c.treebankSeen == 0 {
		ignored = 0
	}
	defer func() { c.markUnknown(c.treebank.sentences[first:], ignored) }()
	return source.each(ctx, &c.treebank.Data, func(s *conllu.Sentence) {
		c.treebankSeen++
		if c.ignoresMarks {
			for i := range s.Words {
				s.Words[i].Entity = ""
			}
		}
		if holdOut && c.treebankSeen%share == 2 && c.heldOut.Sentences < most {
			c.heldOut.add(s.Words)
			return
		}
		if !c.skips(&c.treebank, s) {
			c.add(&c.treebank, s.Words)
		}
		if teachesTokens {
			c.segments.Add(s)
		}
	})
}

// ReadSilver adds a file of model-labelled sentences. The treebank must have been read.
func (c *Corpus) ReadSilver(ctx context.Context, source Source) error {
	first := len(c.silver.sentences)
	defer func() {
		c.markUnknown(c.silver.sentences[first:], 0)
		c.dropMisreadVerbs(first)
	}()
	return source.each(ctx, &c.silver.Data, func(s *conllu.Sentence) {
		joinLeadingName(s.Words)
		if c.skips(&c.silver, s) {
			return
		}
		c.add(&c.silver, s.Words)
		c.silver.sentences[len(c.silver.sentences)-1].softTargets = c.softTargetsIn(s)
	})
}

// skips reports a sentence with a relation that the recipe leaves out, and counts it.
func (c *Corpus) skips(from *part, s *conllu.Sentence) bool {
	skipped := slices.ContainsFunc(s.Words, func(w conllu.Word) bool { return slices.Contains(c.skipRelations, w.Deprel) })
	if skipped {
		from.Skipped++
	}
	return skipped
}

// Data is a set of sentences for choosing and scoring, kept whole.
type Data struct {
	card.Data
	words [][]conllu.Word
}

// Read adds a file's sentences.
func (d *Data) Read(ctx context.Context, source Source) error {
	return source.each(ctx, &d.Data, func(s *conllu.Sentence) { d.add(s.Words) })
}

func (d *Data) add(words []conllu.Word) {
	d.words = append(d.words, slices.Clone(words))
	d.Sentences++
	d.Words += len(words)
}

// hasEntities reports whether any word has an entity mark.
func (d *Data) hasEntities() bool {
	return slices.ContainsFunc(d.words, func(words []conllu.Word) bool {
		return slices.ContainsFunc(words, func(w conllu.Word) bool { return w.Entity != "" })
	})
}

// An input is one of the ways in which users' corpora are tagged.
type input struct {
	name        string
	upos, other bool
}

var inputs = []input{{"all tags", true, true}, {"UPOS", true, false}, {"no tags", false, false}}

// inputsFor lists the kinds of input that a recipe prepares a model for.
func inputsFor(r *recipe.Recipe) []input {
	if r.HideTags == 0 {
		return inputs[:1]
	}
	return inputs
}

// asInput returns unparsed copies of gold, tagged in the given ways in turn.
func asInput(gold [][]conllu.Word, ways ...input) [][]conllu.Word {
	sentences := make([][]conllu.Word, len(gold))
	for s, words := range gold {
		way := ways[s%len(ways)]
		sentences[s] = make([]conllu.Word, len(words))
		for i, w := range words {
			given := &sentences[s][i]
			given.Form = w.Form
			if way.upos {
				given.UPOS = w.UPOS
			}
			if way.other {
				given.XPOS, given.Feats = w.XPOS, w.Feats
			}
		}
	}
	return sentences
}
