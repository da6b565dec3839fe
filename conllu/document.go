// Package conllu has the document type that goes from a reader, through a model, to a
// writer. It holds what CoNLL-U can say about a text, whichever format the text came in.
package conllu

// A Document is a text with its sentences. A long one travels as a series of Documents,
// each a paragraph, a line or a sentence of it; Opens and Ends say how they nest.
type Document struct {
	File string // the id of the input that it comes from
	Line int    // where it starts there, counted from 1

	// Before the document's sentences, Closes are ended and Opens are begun. After
	// them, Ends are ended.
	Closes, Opens, Ends Levels
	ID, ParagraphID     string  // of what Opens begins; either may be empty
	Record              *Record // the record that the text is a field of, if any

	// Text is the raw text, with the white space around it. It is empty for sentences
	// that came tokenised. Offset is its place in the whole document, in code points,
	// and Indent is the white space before its first token.
	Text, Indent string
	Newlines     Newlines // of Text
	Offset       int
	Division     Division

	// Language is the code of the model that annotates the document, if one was chosen.
	Language  string
	Sentences []Sentence
	Comments  Comments // those that belong to no sentence

	// Input is what was read, byte for byte. An Unparsed document has no sentences, and
	// a writer passes its Input on. It may come in pieces, of which the first has the Fault.
	Input    string
	Unparsed bool
	Fault    error
	// Unfinished says that the output is not whole until the next Document's is added.
	Unfinished bool
}

// Levels are a set of the structures that hold sentences.
type Levels uint8

// The members of Levels.
const (
	ParagraphLevel Levels = 1 << iota
	DocumentLevel
)

// A Division says how far raw text has been divided already.
type Division uint8

// The kinds of Division.
const (
	RunningText  Division = iota
	OneSentence           // the text is exactly one sentence
	SpacedTokens          // it is one sentence, with white space between all its tokens
)

// A Record is a line of JSONL or a row of CSV. One that stands for a blank line has no fields.
type Record struct {
	Fields []Field
	Text   string // all of its text; if that came as lists of words, they have spaces between them
}

// A Field is a named value of a Record.
type Field struct {
	Name   string
	Value  string // a string's contents, or else compact JSON; empty for the text
	JSON   string // the name and the value as a member of a JSON object
	IsText bool   // the field holds the document's text
}

// OpensDocument reports whether d is the start of a document.
func (d *Document) OpensDocument() bool { return d.Opens&DocumentLevel != 0 }

// OpensParagraph reports whether d is the start of a paragraph.
func (d *Document) OpensParagraph() bool { return d.Opens&ParagraphLevel != 0 }

// LastToken returns the last token of the last sentence, or nil if there is none.
func (d *Document) LastToken() *Token {
	if len(d.Sentences) == 0 {
		return nil
	}
	tokens := d.Sentences[len(d.Sentences)-1].Tokens
	return &tokens[len(tokens)-1]
}
