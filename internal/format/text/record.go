package text

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A Record is a line of JSONL or a row of CSV, with the text that it holds.
type Record struct {
	conllu.Record
	Input string // as it was read
	Line  int
	ID    string // empty if it has none of its own

	// Sentences are its text, if that came tokenised. Each has a tab after every word.
	Sentences []string
}

// A RecordCutter divides records into units, so that a long text is shared among workers.
type RecordCutter struct {
	input    *format.Input
	options  *format.Options
	idPrefix string

	record *Record // nil once all of it has been handed out
	text   cutter
}

// NewRecordCutter returns one for the records of an input.
func NewRecordCutter(in *format.Input, o *format.Options) *RecordCutter {
	return &RecordCutter{input: in, options: o, idPrefix: in.SentenceIDPrefix()}
}

// Busy reports whether the last record has more units.
func (c *RecordCutter) Busy() bool { return c.record != nil }

// Start takes the next record.
func (c *RecordCutter) Start(r *Record) {
	c.record = r
	c.text = cutter{
		Buffer: format.BufferOf(r.Text, c.input), options: c.options,
		idPrefix: c.idPrefix + "-" + strconv.Itoa(r.Line), inMemory: true,
	}
}

var errEmptyText = errors.New("a record with no text has no sentence in CoNLL-U, and is left out")

// Next sets u to the record's next unit. Every record has at least one.
func (c *RecordCutter) Next(u *format.Unit) {
	r := c.record
	if len(r.Sentences) > 0 {
		c.nextSentence(u)
	} else if c.text.Next(u) == io.EOF {
		u.Opens, u.Ends = conllu.DocumentLevel, conllu.DocumentLevel
		if c.options.To == format.CoNLLU {
			u.Warning = c.input.ErrorAt(r.Line, errEmptyText)
		}
	}
	u.Record, u.Line, u.ID = &r.Record, r.Line, r.ID
	if u.OpensDocument() {
		u.Input = r.Input
		if u.ID == "" {
			u.ID = c.input.ID + "-" + strconv.Itoa(r.Line)
		}
	}
	// In JSONL the whole record is one line.
	u.Unfinished = u.Ends == 0 && c.options.To == format.JSONL
	if u.Ends != 0 {
		c.record = nil
	}
}

// nextSentence makes a unit of a sentence that came as a list of words. The sentences
// of a record count as the pieces of one paragraph.
func (c *RecordCutter) nextSentence(u *format.Unit) {
	r, t := c.record, &c.text
	u.Start(c.input)
	u.Input, r.Sentences = r.Sentences[0], r.Sentences[1:]
	t.piece++
	if t.piece == 1 {
		t.nesting.Enter(u, conllu.DocumentLevel|conllu.ParagraphLevel)
	}
	u.Text, u.Source, u.Tokens = u.Input, wordList{}, strings.Count(u.Input, "\t")
	u.Offset, u.SentenceID = t.offset, pieceID(t.idPrefix, 1, t.piece)
	t.offset += utf8.RuneCountInString(u.Text)
	if len(r.Sentences) == 0 {
		u.Text = strings.TrimSuffix(u.Text, "\t")
		t.nesting.Leave(u)
	}
}

// wordList is the Source of a sentence whose text has tabs between its words.
type wordList struct{}

func (wordList) Split(u *format.Unit, store *format.Store) error {
	for rest := u.Text; rest != ""; {
		form, next, spaced := strings.Cut(rest, "\t")
		after := ""
		if spaced {
			after = " "
		}
		store.AddWord(form)
		store.AddToken(form, after)
		rest = next
	}
	format.LayOut(store.EndSentence().Tokens, u.Offset)
	u.Sentences = store.EndDocument()
	store.NumberSentences(u)
	store.RecordSpacing(&u.Document)
	return nil
}
