package format

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

type conlluCutter struct {
	nesting
	source  *source
	options *Options
	scanner *conllu.Scanner
	inside  bool // a sentence past a limit
}

func (c *conlluCutter) Next(u *Unit) error {
	block, err := c.scanner.Next()
	*u = Unit{Tokens: block.Tokens, Unfinished: block.Unfinished, block: block, source: c.source, line: block.Line, unparsed: c.inside}
	if err == io.EOF {
		return c.finish(u)
	}
	if c.options.To == Vertical && !c.inside {
		var opens levels
		for comment := range u.comments() {
			switch key, _ := keyAndValue(comment); key {
			case "newdoc", "newdoc id":
				opens |= document
			case "newpar", "newpar id":
				opens |= paragraph
			}
		}
		c.enter(u, opens)
	}
	c.inside = block.Unfinished
	return err
}

// comments yields those before the words of a unit of CoNLL-U, without their padding.
func (u *Unit) comments() iter.Seq[string] {
	return func(yield func(string) bool) {
		for raw := range strings.Lines(u.block.Text) {
			if line := content(raw); !strings.HasPrefix(line, "#") || !yield(strings.TrimRight(line, "\t")) {
				return
			}
		}
	}
}

func keyAndValue(comment string) (key, value string) {
	key, value, _ = strings.Cut(comment[1:], "=")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

var (
	errJoined     = errors.New("a sentence starts with no blank line before it; if it belongs to the one above, mend the IDs")
	errEmptyNodes = errors.New("empty nodes have no place in the output's format, and are left out")
)

func (c *Converter) readCoNLLU(p *passage) error {
	s := &c.block
	if err := s.Parse(p.block); err != nil || len(s.Words) == 0 {
		return err
	}
	if p.block.Joined {
		p.warning = s.ErrorAt(0, errJoined)
	}
	b := c.startSentence()
	c.words = append(c.words, s.Words...)
	if c.options.To == CoNLLU {
		c.endSentence(b)
		c.batch.Fatal = s.Check(c.options.Columns)
		return nil
	}
	lines := len(s.Words)
	for t := range s.Tokens() {
		after := " "
		if value, _ := conllu.MiscValue(t.Misc, "SpaceAfter"); value == "No" {
			after = ""
		}
		if t.End-t.First > 1 {
			lines++
		} else {
			t.Form = s.Words[t.First].Form
		}
		c.tokens = append(c.tokens, token{form: t.Form, after: after, misc: t.Misc, first: t.First, end: t.End})
	}
	layOut(c.tokens[b.token:])
	first := len(c.given)
	for _, misc := range s.Misc() {
		c.given = append(c.given, given{misc: misc})
	}
	if !c.options.Columns.ClearDeps {
		for i, deps := range s.Deps() {
			c.given[first+i].deps = deps
		}
		if lines < p.block.Tokens && p.warning == nil {
			p.warning = s.ErrorAt(0, errEmptyNodes)
		}
	}
	c.endSentence(b)
	c.sentences[len(c.sentences)-1].given = c.given[first:]
	return nil
}

// rewriteCoNLLU splits the block again. That costs 1 or 2% of parsing, and saves
// keeping a Sentence for every place in a batch, each grown to its longest.
func (c *Converter) rewriteCoNLLU(dst []byte, p *passage) []byte {
	_ = c.block.Parse(p.block) // readCoNLLU has dealt with any error
	for _, s := range p.sentences {
		copy(c.block.Words, s.words)
	}
	return c.block.Append(dst, c.options.Columns)
}
