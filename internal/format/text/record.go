package text

import (
	"errors"
	"io"
	"slices"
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

	// Sentences stand in for the text if that came tokenised. No word may be empty.
	Sentences [][]string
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

var (
	errEmptyText    = errors.New("a record with no text has no sentence in CoNLL-U, and is left out")
	errHadSentences = errors.New("the record has a field `sentences` of its own, which is kept as `input_sentences`")
)

// Start takes the next record, and sets u to its first unit. Every record has at least one.
func (c *RecordCutter) Start(r *Record, u *format.Unit) {
	if len(r.Sentences) > 0 {
		r.Text = strings.Join(slices.Concat(r.Sentences...), " ")
	}
	c.record = r
	c.text = cutter{
		Buffer: format.BufferOf(r.Text, c.input), options: c.options,
		idPrefix: c.idPrefix + "-" + strconv.Itoa(r.Line), inMemory: true,
	}
	c.Next(u)
	if c.options.To == format.JSONL && makeWayForSentences(r.Fields) {
		u.Warning = c.input.ErrorAt(r.Line, errHadSentences)
	}
}

// makeWayForSentences renames, as JSON, any field that has the name of the one that JSONL
// output adds. It reports whether there was one.
func makeWayForSentences(fields []conllu.Field) (renamed bool) {
	isTaken := func(name string) bool {
		return slices.ContainsFunc(fields, func(f conllu.Field) bool { return f.Name == name })
	}
	if !isTaken(format.SentencesField) {
		return false
	}
	prefix := "input_"
	for isTaken(prefix + format.SentencesField) {
		prefix += "input_"
	}
	for i := range fields {
		if f := &fields[i]; f.Name == format.SentencesField {
			f.JSON = `"` + prefix + f.JSON[1:]
		}
	}
	return true
}

// Next sets u to the record's next unit.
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
	words := r.Sentences[0]
	r.Sentences = r.Sentences[1:]
	length := len(words) // the spaces after them
	for _, word := range words {
		length += len(word)
	}
	u.Start(c.input)
	u.Input = t.Skip(min(length, len(t.Text)))
	u.Text, u.Source, u.Tokens = u.Input, wordList(words), len(words)
	t.piece++
	u.Offset, u.SentenceID = t.offset, pieceID(t.idPrefix, 1, t.piece)
	t.offset += utf8.RuneCountInString(u.Text)
	if t.piece == 1 {
		t.nesting.Enter(u, conllu.DocumentLevel|conllu.ParagraphLevel)
	}
	if len(r.Sentences) == 0 {
		t.nesting.Leave(u)
	}
}

// A wordList is the Source of a sentence that came as words.
type wordList []string

func (words wordList) Split(u *format.Unit, store *format.Store) error {
	at := u.Offset
	for i, given := range words {
		after := " "
		if i+1 == len(words) && u.Ends != 0 {
			after = ""
		}
		t := store.AddGiven(given, after)
		t.From, t.To = at, at+utf8.RuneCountInString(given)
		at = t.To + len(after)
	}
	store.EndSentence()
	u.Sentences = store.EndDocument()
	store.NumberSentences(u)
	store.RecordSpacing(&u.Document)
	return nil
}
