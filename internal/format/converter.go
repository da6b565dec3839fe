package format

import (
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// A Converter reads units and writes their output, for one goroutine. It reuses
// its memory from one batch to the next.
type Converter struct {
	options *Options
	read    func(*Converter, *passage) error
	write   func(*Converter, []byte, *passage) []byte
	batch   Batch

	passages  []passage
	sentences []sentence
	tokens    []token
	words     []conllu.Word
	given     []given // for each word of CoNLL-U that is written in another format

	block     conllu.Sentence
	segmenter *segment.Segmenter
	segments  []segment.Token
	scratch   []byte
}

// A passage is a unit that has been read.
type passage struct {
	*Unit
	sentences []sentence
	before    string // the white space before its first token, or a vertical file's markup
	after     string // the markup after its last token
	mended    string // its text as valid UTF-8
}

type sentence struct {
	words  []conllu.Word
	tokens []token
	given  []given
}

// A token is a multiword token, or a word outside any.
type token struct {
	form       string
	raw        string // as it stands in raw text
	after      string // the white space after it
	misc       string // its MISC in CoNLL-U, or its attributes in a vertical file
	markup     string // the lines between it and the token before, in a vertical file
	first, end int    // its words in the sentence
	from, to   int    // in code points, in its document or else in its sentence
}

func (t *token) isMultiword() bool { return t.end-t.first > 1 }

type given struct{ deps, misc string }

// A Batch is what reading some units gave.
type Batch struct {
	Sentences [][]conllu.Word // for the caller to parse
	Units     int             // how many can be written: those before any fatal fault
	Fatal     error
	// Passed are the faults that the run goes on after, and Warnings what may not be
	// meant as it was read. The caller may keep both.
	Passed, Warnings []error
}

// NewConverter takes options that have been prepared.
func NewConverter(o *Options) *Converter {
	c := &Converter{options: o, read: (*Converter).readText}
	switch o.From {
	case CoNLLU:
		c.read = (*Converter).readCoNLLU
	case Vertical:
		c.read = (*Converter).readVertical
	default:
		c.segmenter = o.Tokeniser.NewSegmenter()
	}
	switch {
	case o.To == JSONL:
		c.write = (*Converter).writeJSONL
	case o.To == CoNLLU && o.From == CoNLLU:
		c.write = (*Converter).rewriteCoNLLU
	case o.To == CoNLLU:
		c.write = (*Converter).writeCoNLLU
	case o.From == Vertical:
		c.write = (*Converter).rewriteVertical
	default:
		c.write = (*Converter).writeVertical
	}
	return c
}

// Read starts a batch. It may change the units, which must last until Reset.
func (c *Converter) Read(units []Unit) *Batch {
	c.Reset()
	for i := range units {
		u, start := &units[i], len(c.sentences)
		c.passages = append(c.passages, passage{Unit: u})
		p := &c.passages[i]
		if !u.unparsed {
			u.fault = c.read(c, p)
			u.unparsed = u.fault != nil
		}
		if u.fault != nil {
			c.note(u.fault)
		}
		if c.batch.Fatal != nil {
			break
		}
		if u.warning != nil {
			c.batch.Warnings = append(c.batch.Warnings, u.warning)
		}
		p.sentences = c.sentences[start:]
		for _, s := range p.sentences {
			c.batch.Sentences = append(c.batch.Sentences, s.words)
		}
		c.batch.Units++
	}
	return &c.batch
}

// note takes a fault as fatal, unless faults are passed.
func (c *Converter) note(fault error) {
	if c.options.Pass {
		c.batch.Passed = append(c.batch.Passed, fault)
	} else {
		c.batch.Fatal = fault
	}
}

// Append writes the batch's units from first up to end, once they are parsed.
func (c *Converter) Append(dst []byte, first, end int) []byte {
	for i := first; i < end; i++ {
		dst = c.write(c, dst, &c.passages[i])
	}
	return dst
}

// Reset lets go of the batch, whose text would keep old input in memory.
func (c *Converter) Reset() {
	c.batch = Batch{Sentences: emptied(c.batch.Sentences)}
	c.passages, c.sentences, c.tokens = emptied(c.passages), emptied(c.sentences), emptied(c.tokens)
	c.words, c.given = emptied(c.words), emptied(c.given)
	_ = c.block.Parse(conllu.Block{}) // an empty block has no faults
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// A builder marks where the current sentence starts in the converter's slices.
type builder struct{ word, token int }

func (c *Converter) startSentence() builder { return builder{len(c.words), len(c.tokens)} }

// addToken adds a token with its words, which are its form alone if there are none.
func (c *Converter) addToken(b builder, form string, words []string) *token {
	first := len(c.words) - b.word
	if words == nil {
		c.words = append(c.words, conllu.Word{Form: form})
	}
	for _, word := range words {
		c.words = append(c.words, conllu.Word{Form: word})
	}
	c.tokens = append(c.tokens, token{form: form, first: first, end: len(c.words) - b.word})
	return &c.tokens[len(c.tokens)-1]
}

// endSentence starts the next. If the slices move later, the sentence stays behind
// in the old ones, and is found only through its own.
func (c *Converter) endSentence(b builder) builder {
	if len(c.words) > b.word {
		c.sentences = append(c.sentences, sentence{words: c.words[b.word:], tokens: c.tokens[b.token:]})
	}
	return c.startSentence()
}
