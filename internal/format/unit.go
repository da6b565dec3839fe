package format

import (
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// An Input describes what a Cutter reads.
type Input struct {
	Name   string // for errors
	ID     string // for the output
	Stored bool   // reading ahead never waits
	// Encoding is what its text was decoded from, unless that is UTF-8.
	Encoding string
	// Output is shared by the inputs that go into one output. Only their cutters use it.
	Output *OutputColumns
}

// OutputColumns are those that earlier inputs have given an output that keeps their lines.
type OutputColumns struct {
	Width       int    `json:"width,omitempty"`       // of a vertical file's words
	Declaration string `json:"declaration,omitempty"` // of CoNLL-U, as global.columns has it
}

// ErrorAt returns an error placed at a line of the input.
func (in *Input) ErrorAt(line int, cause error) error {
	return &conllu.Error{Name: in.Name, Line: line, Err: cause}
}

// SentenceIDPrefix returns the input's id in a form that is fit for a sent_id, which
// can have no white space and no slash. Different ids stay different.
func (in *Input) SentenceIDPrefix() string {
	var prefix []byte
	for rest := in.ID; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '/':
			prefix = append(prefix, ':')
		case r == ':' || r == '%' || r == utf8.RuneError || r == ' ' || !unicode.IsPrint(r):
			for _, b := range []byte(rest[:size]) {
				prefix = fmt.Appendf(prefix, "%%%02X", b)
			}
		default:
			prefix = append(prefix, rest[:size]...)
		}
		rest = rest[size:]
	}
	return string(prefix)
}

// A Cutter divides one input.
type Cutter interface {
	// Next sets u as soon as its end has been read, and returns io.EOF after the last.
	// Any other error is a *conllu.Error that ends the input.
	Next(u *Unit) error
}

// A Unit is a document on its way from a Cutter: a sentence, a line, a paragraph or a
// piece of a huge one. It has no sentences until its Source has split it.
type Unit struct {
	conllu.Document
	From   *Input
	Source Source // nil if there is nothing to split
	Tokens int    // about how many it has
	// SentenceID starts the ids of its sentences, if they have none of their own.
	SentenceID string

	// Mended are faults that did not keep the unit from being parsed, and Warning says
	// that it may not be meant as it was read.
	Mended  []error
	Warning error
}

// Start empties u for the next unit of an input.
func (u *Unit) Start(in *Input) {
	*u = Unit{}
	u.From, u.File = in, in.ID
}

// Fail makes u a unit that can only be passed on unparsed.
func (u *Unit) Fail(fault error) { u.Sentences, u.Unparsed, u.Fault = nil, true, fault }

// FailRecord is Fail for the first unit of a record, which then stands for all of the
// record. The caller must drop the others, up to the one that has Ends.
func (u *Unit) FailRecord(fault error) {
	u.Fail(fault)
	u.Ends, u.Unfinished = u.Opens, false
}

// Weight returns about how many bytes the unit needs on its way out. What its tokens
// do not account for may be all control characters, each escaped up to three times.
func (u *Unit) Weight(o *Options) int {
	const perToken, perField, perUnit, growth = 128, 128, 1024, 16
	weight, escaped := len(u.Input), len(u.Input)
	if u.Record != nil && !u.Unparsed {
		escaped = len(u.Text)
	}
	// A short row of a table has a field for each of its columns, however many there are.
	if u.Record != nil && (u.OpensDocument() || u.Unparsed) {
		for i := range u.Record.Fields {
			weight += perField + growth*len(u.Record.Fields[i].Name)
		}
	}
	if o.From != o.To || o.From == JSONL {
		weight += growth * max(escaped-perToken*u.Tokens-perUnit, 0)
	}
	return weight
}

// A Source is what a Cutter knows of a unit for the second stage of reading.
type Source interface {
	// Split checks the unit and gives it its sentences, which last until the store is
	// reset. An error is a *conllu.Error, after which the unit can be passed on unparsed.
	Split(u *Unit, store *Store) error
}

// A Rewriter is a Source that can write its unit in the format that it came in, and
// keep every byte that the annotation did not change.
type Rewriter interface {
	Rewrite(dst []byte, d *conllu.Document, o *Options) []byte
}

// A Previewer is a Source of tokenised text that can show a unit before it is split.
type Previewer interface {
	// AppendForms appends the unit's words, with a space after each.
	AppendForms(dst []byte, u *Unit) []byte
	// Attribute returns what a comment or a document's tag says under a name.
	Attribute(u *Unit, name string) (value string, found bool)
}

// Fatal wraps a fault that ends a run even if faults are being passed on.
type Fatal struct{ Err error }

func (f Fatal) Error() string { return f.Err.Error() }
func (f Fatal) Unwrap() error { return f.Err }

// Nesting keeps track of the structures that are open in an input.
type Nesting struct{ open conllu.Levels }

// Enter makes u the start of some structures, and the end of those that they replace.
func (n *Nesting) Enter(u *Unit, opens conllu.Levels) {
	u.Opens, u.Closes = opens, n.open&opens
	if u.OpensDocument() {
		u.Closes = n.open
	}
	n.open = n.open&^u.Closes | opens
}

// Leave ends every open structure after u.
func (n *Nesting) Leave(u *Unit) { u.Ends, n.open = n.open, 0 }

// Finish is for the end of an input. It returns io.EOF, unless u is needed to end
// what is still open.
func (n *Nesting) Finish(u *Unit) error {
	n.Leave(u)
	if u.Ends == 0 {
		return io.EOF
	}
	return nil
}
