package conll

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A cutter makes a unit of each block.
type cutter struct {
	scanner   *scanner
	nesting   format.Nesting
	rewriting bool // the output keeps the input's columns
	started   bool
	inside    bool // a sentence past a limit
}

// NewCutter cuts CoNLL-U into sentences.
func NewCutter(r io.Reader, in *format.Input, o *format.Options) format.Cutter {
	return &cutter{scanner: newScanner(r, in, o.Limits), rewriting: o.To == format.CoNLLU}
}

func (c *cutter) Next(u *format.Unit) error {
	u.Start(c.scanner.buffer.Input)
	b, err := c.scanner.next()
	if err == io.EOF {
		return c.nesting.Finish(u)
	}
	if err != nil {
		return err
	}
	u.Source, u.Input, u.Line, u.Tokens = b, b.text, b.line, b.tokens
	u.Unparsed, u.Unfinished = c.inside, b.unfinished
	if !c.inside {
		c.nesting.Enter(u, b.openings(&u.Document))
	}
	if c.rewriting && b.layout != nil {
		c.followColumns(u, b)
	}
	c.inside = b.unfinished
	return nil
}

var errOtherColumns = errors.New("this file has other columns than the one before it, so the output names them anew with global.columns; many programs read only the first such line, and --output-dir keeps files apart")

// followColumns notices an input whose columns are not those of the output so far.
func (c *cutter) followColumns(u *format.Unit, b *block) {
	output := u.From.Output
	if !c.started && output.Declaration != "" && output.Declaration != b.layout.declaration {
		b.redeclares = conllu.Comments(b.leadingComments()).Value("global.columns") == ""
		u.Warning = u.From.ErrorAt(b.line, errOtherColumns)
	}
	c.started, output.Declaration = true, b.layout.declaration
}

// openings returns the structures that the block's comments begin, and gives d their ids.
func (b *block) openings(d *conllu.Document) (opens conllu.Levels) {
	for raw := range strings.Lines(b.text) {
		comment, isComment := strings.CutPrefix(format.Content(raw), "#")
		if !isComment {
			break
		}
		key, value, _ := strings.Cut(comment, "=")
		switch strings.TrimSpace(key) {
		case "newdoc":
			opens |= conllu.DocumentLevel
		case "newdoc id":
			opens, d.ID = opens|conllu.DocumentLevel, strings.TrimSpace(value)
		case "newpar":
			opens |= conllu.ParagraphLevel
		case "newpar id":
			opens, d.ParagraphID = opens|conllu.ParagraphLevel, strings.TrimSpace(value)
		}
	}
	return opens
}

var (
	errJoined     = errors.New("a sentence starts with no blank line before it; if it belongs to the one above, mend the IDs")
	errEmptyNodes = errors.New("empty nodes have no place in the output's format, and are left out")
)

// lacking returns an error if the layout has no column for what the options ask.
func (l *layout) lacking(o *format.Options) error {
	switch {
	case o.Confidence && l.index[miscColumn] < 0:
		return errors.New("global.columns lacks MISC, where the confidence goes")
	case o.Entities && l.index[miscColumn] < 0:
		return errors.New("global.columns lacks MISC, where entities are marked")
	case o.Deps == conllu.DepsEnhanced && l.index[depsColumn] < 0:
		return errors.New("global.columns lacks DEPS, where the enhanced graph goes")
	}
	return nil
}

// Split makes a block a format.Source.
func (b *block) Split(u *format.Unit, store *format.Store) error {
	o, p := store.Options, parser{block: b, builder: &store.Builder}
	s, err := p.parse()
	u.Sentences = store.EndDocument()
	if err != nil {
		return err
	}
	if s == nil {
		u.Comments = b.comments()
		return nil
	}
	rewritten := o.To == format.CoNLLU
	switch lacking := b.layout.lacking(o); {
	case rewritten && lacking != nil:
		return format.Fatal{Err: b.errorAt(p.firstWordLine, lacking)}
	case b.joined:
		u.Warning = b.errorAt(p.firstWordLine, errJoined)
	case p.hasEmptyNodes && !rewritten && o.Deps == conllu.DepsKeep:
		u.Warning = b.errorAt(p.firstWordLine, errEmptyNodes)
	}
	removeOldMarks(s, store)
	if rewritten {
		return nil
	}
	for i := range s.Tokens {
		// The other formats have no place for a range of one word.
		if t := &s.Tokens[i]; !t.IsMultiword() {
			t.Form = s.Words[t.First].Form
		}
	}
	format.LayOut(s.Tokens, 0)
	if slices.Contains(b.layout.fields, otherColumn) {
		b.moveOtherColumns(s, store)
	}
	return nil
}

// moveOtherColumns adds to each word's MISC the cells that only CoNLL-U Plus has columns for.
func (b *block) moveOtherColumns(s *conllu.Sentence, store *format.Store) {
	word := 0
	for _, f := range b.wordLines() {
		misc := startMisc(store.Scratch[:0], s.Words[word].Misc)
		for i, c := range b.layout.fields {
			if c == otherColumn && f.tag(i) != "" {
				misc = format.AppendMiscItem(misc, b.layout.names[i], f.tag(i))
			}
		}
		store.Scratch, s.Words[word].Misc = misc, store.KeepMisc(misc)
		word++
	}
}
