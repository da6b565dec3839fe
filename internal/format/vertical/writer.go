package vertical

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

const glue = "<g/>\n"

func spellAsReference(dst []byte, r rune) []byte { return fmt.Appendf(dst, "&#%d;", r) }

var (
	inColumn    = format.NewEscaper(format.BreaksLines, spellAsReference, `\x%02X`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	inAttribute = format.NewEscaper(format.BreaksLines, spellAsReference, `\x%02X`, "<", "&lt;", ">", "&gt;", "&", "&amp;", `"`, "&quot;")
)

type writer struct{ options *format.Options }

// NewWriter writes a word on each line, between the tags of its structures.
func NewWriter(o *format.Options) format.Writer { return writer{o} }

func (w writer) Append(dst []byte, d *conllu.Document) []byte {
	dst = appendEndTags(dst, d.Closes)
	if d.OpensDocument() {
		dst = appendAttribute(append(dst, "<doc"...), "id", d.ID)
		dst = append(appendFields(dst, d), ">\n"...)
	}
	if d.OpensParagraph() {
		dst = append(appendAttribute(append(dst, "<p"...), "id", d.ParagraphID), ">\n"...)
	}
	if d.Unparsed {
		dst = appendUnparsed(dst, d)
	}
	for i := range d.Sentences {
		s := &d.Sentences[i]
		dst = appendAttribute(append(dst, "<s"...), "id", s.ID)
		if format.NamesLanguage(d.Language) {
			dst = appendAttribute(dst, "lang", d.Language)
		}
		dst = append(dst, ">\n"...)
		dst = append(w.appendTokens(dst, s), "</s>\n"...)
		if s.Tokens[len(s.Tokens)-1].After == "" && (d.Ends == 0 || i+1 < len(d.Sentences)) {
			dst = append(dst, glue...)
		}
	}
	return appendEndTags(dst, d.Ends)
}

func appendUnparsed(dst []byte, d *conllu.Document) []byte {
	if d.Fault != nil {
		dst = appendAttribute(append(dst, "<unparsed"...), "error", d.Fault.Error())
		dst = append(dst, ` input="`...)
	}
	dst = inAttribute.Append(dst, d.Input)
	if !d.Unfinished {
		dst = append(dst, "\"/>\n"...)
	}
	return dst
}

// appendTokens nests entities and multiword tokens wherever one holds the other. Their
// tags cross only where an entity of several tokens starts or ends inside one.
func (w writer) appendTokens(dst []byte, s *conllu.Sentence) []byte {
	var open entity
	for j := range s.Tokens {
		t := &s.Tokens[j]
		if conllu.EntityAt(s.Words, t.First).End >= t.End {
			dst = open.start(dst, s, t.First)
		}
		if t.IsMultiword() {
			dst = append(appendAttribute(append(dst, "<mwt"...), "form", t.Form), ">\n"...)
		}
		for i := t.First; i < t.End; i++ {
			if i > t.First && s.Spells(t) {
				dst = append(dst, glue...)
			}
			dst = w.appendWord(open.start(dst, s, i), s, t, i)
			if i+1 < t.End || open.First > t.First {
				dst = open.finish(dst, i)
			}
		}
		if t.IsMultiword() {
			dst = append(dst, "</mwt>\n"...)
		}
		dst = open.finish(dst, t.End-1)
		if t.After == "" && j+1 < len(s.Tokens) {
			dst = append(dst, glue...)
		}
	}
	return dst
}

// An entity is the one whose tag is open, if End is above 0.
type entity conllu.Entity

// start opens the entity that starts at a word, if one does and none is open.
func (e *entity) start(dst []byte, s *conllu.Sentence, word int) []byte {
	if e.End > 0 {
		return dst
	}
	*e = entity(conllu.EntityAt(s.Words, word))
	if e.End == 0 {
		return dst
	}
	return append(appendAttribute(append(dst, "<ner"...), "type", e.Type), ">\n"...)
}

// finish closes the entity if it ends with a word.
func (e *entity) finish(dst []byte, word int) []byte {
	if e.End != word+1 {
		return dst
	}
	*e = entity{}
	return append(dst, "</ner>\n"...)
}

func (w writer) appendWord(dst []byte, s *conllu.Sentence, t *conllu.Token, index int) []byte {
	word := &s.Words[index]
	if strings.Trim(word.Form, " ") == "" {
		dst = append(dst, '_')
	} else {
		dst = inColumn.Append(dst, word.Form)
	}
	dst = appendColumns(dst, index+1, word, w.options)
	if w.options.Offsets {
		from, to := s.Span(t, index)
		dst = appendNumber(appendNumber(dst, from), to)
	}
	return append(dst, '\n')
}

// appendColumns writes a word's annotation, with a tab before each column.
func appendColumns(dst []byte, id int, w *conllu.Word, o *format.Options) []byte {
	dst = appendColumn(appendColumn(dst, w.Lemma), w.UPOS)
	dst = appendColumn(appendColumn(dst, w.XPOS), w.Feats)
	dst = format.AppendHead(append(appendNumber(dst, id), '\t'), w, "_")
	dst = appendColumn(dst, w.Deprel)
	if o.Deps == conllu.DepsEnhanced {
		dst = appendColumn(dst, w.Deps)
	}
	if o.Confidence {
		dst = format.AppendProbability(append(dst, '\t'), w.Confidence)
	}
	return dst
}

func appendColumn(dst []byte, value string) []byte {
	if value == "" {
		return append(dst, '\t', '_')
	}
	return inColumn.Append(append(dst, '\t'), value)
}

func appendNumber(dst []byte, n int) []byte { return format.AppendInt(append(dst, '\t'), n) }

func appendEndTags(dst []byte, ended conllu.Levels) []byte {
	if ended&conllu.ParagraphLevel != 0 {
		dst = append(dst, "</p>\n"...)
	}
	if ended&conllu.DocumentLevel != 0 {
		dst = append(dst, "</doc>\n"...)
	}
	return dst
}

// appendAttribute leaves out one that is empty.
func appendAttribute(dst []byte, name, value string) []byte {
	if value == "" {
		return dst
	}
	dst = append(append(append(dst, ' '), name...), '=', '"')
	return append(inAttribute.Append(dst, value), '"')
}

// appendFields writes the fields of a document's record as attributes, and gives each a
// name that markup allows and no other has.
func appendFields(dst []byte, d *conllu.Document) []byte {
	if d.Record == nil {
		return dst
	}
	taken := map[string]int{"id": 1}
	for _, f := range d.Record.Fields {
		if f.IsText || f.Name == format.IDField && f.Value == d.ID {
			continue
		}
		name := strings.Map(letterOrUnderscore, f.Name)
		if name == "" || name[0] <= '9' {
			name = "_" + name
		}
		taken[name]++
		if taken[name] > 1 {
			name += "-" + strconv.Itoa(taken[name]) // no other name has a hyphen
		}
		dst = appendAttribute(dst, name, f.Value)
	}
	return dst
}

// letterOrUnderscore keeps the letters and digits of ASCII.
func letterOrUnderscore(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return '_'
}
