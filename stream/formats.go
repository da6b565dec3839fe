package stream

import (
	"io"

	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/conll"
	"github.com/conllu-parse/conllu-parse/internal/format/csv"
	"github.com/conllu-parse/conllu-parse/internal/format/jsonl"
	"github.com/conllu-parse/conllu-parse/internal/format/text"
	"github.com/conllu-parse/conllu-parse/internal/format/vertical"
)

// A FileFormat is a way of putting text in a file; see docs/formats.md.
type FileFormat = format.Format

// The formats. Only CoNLLU, JSONL and Vertical can be written.
const (
	CoNLLU   = format.CoNLLU
	Text     = format.Text   // running text, with a blank line between paragraphs
	Lines    = format.Lines  // a sentence a line
	Tokens   = format.Tokens // a sentence a line, already split at spaces
	JSONL    = format.JSONL  // a document a line
	Vertical = format.Vertical
	CSV      = format.CSV // a document a row
)

var newCutters = map[FileFormat]func(io.Reader, *format.Input, *format.Options) format.Cutter{
	CoNLLU:   conll.NewCutter,
	Text:     text.NewCutter,
	Lines:    text.NewCutter,
	Tokens:   text.NewCutter,
	JSONL:    jsonl.NewCutter,
	Vertical: vertical.NewCutter,
	CSV:      csv.NewCutter,
}

var newWriters = map[FileFormat]func(*format.Options) format.Writer{
	CoNLLU:   conll.NewWriter,
	JSONL:    jsonl.NewWriter,
	Vertical: vertical.NewWriter,
}
