package jsonl

import (
	"errors"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

type writer struct {
	options *format.Options
	scratch []byte
}

// NewWriter writes a line for each record, and for each document that is not part of one.
func NewWriter(o *format.Options) format.Writer { return &writer{options: o} }

func (w *writer) Append(dst []byte, d *conllu.Document) []byte {
	origin := 0 // where the line's text starts in the whole document
	switch {
	case d.Unparsed:
		return appendUnparsed(dst, d)
	case d.Record != nil && len(d.Record.Fields) == 0:
		return append(dst, '\n')
	case d.Record != nil:
		dst = openRecord(dst, d)
	case d.Text != "":
		dst, origin = openText(dst, d)
	case len(d.Sentences) > 0 || d.Comments != "":
		dst = w.openTokenised(dst, d)
	default:
		return dst
	}
	for i := range d.Sentences {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = w.appendSentence(dst, &d.Sentences[i], d.Language, origin)
	}
	if d.Unfinished {
		return dst
	}
	return append(dst, "]}\n"...)
}

const openSentences = `"` + format.SentencesField + `":[`

// openRecord opens a record's line, or goes on with it. Only a record's sole document
// can be without sentences.
func openRecord(dst []byte, d *conllu.Document) []byte {
	if !d.OpensDocument() {
		return append(dst, ',')
	}
	dst = append(dst, '{')
	for _, field := range d.Record.Fields {
		dst = append(append(dst, field.JSON...), ',')
	}
	return append(dst, openSentences...)
}

// openText opens the line of raw text, and returns where its first token starts.
func openText(dst []byte, d *conllu.Document) (_ []byte, origin int) {
	text, origin := "", d.Offset
	if last := d.LastToken(); last != nil {
		text, origin = d.Text[len(d.Indent):len(d.Text)-len(last.After)], d.Sentences[0].Tokens[0].From
	}
	dst = appendString(dst, `{"document":`, d.File)
	dst = appendNumber(dst, `,"line":`, d.Line+d.Newlines.Count(d.Indent))
	dst = appendNumber(dst, `,"offset":`, origin)
	return append(appendString(dst, `,"text":`, text), ","+openSentences...), origin
}

// openTokenised opens the line of sentences that came without a text.
func (w *writer) openTokenised(dst []byte, d *conllu.Document) []byte {
	dst = appendString(dst, `{"document":`, d.File)
	dst = appendNumber(dst, `,"line":`, d.Line)
	dst = appendComments(append(dst, `,"comments":[`...), d.Comments)
	w.scratch = w.scratch[:0]
	for i := range d.Sentences {
		dst = appendComments(dst, d.Sentences[i].Comments)
		w.scratch = d.Sentences[i].AppendText(w.scratch)
	}
	return append(appendString(endList(dst), `,"text":`, nocopy.String(w.scratch)), ","+openSentences...)
}

func appendComments(dst []byte, comments conllu.Comments) []byte {
	for comment := range comments.All() {
		dst = append(format.AppendJSON(dst, strings.TrimRight(comment, "\t")), ',')
	}
	return dst
}

func appendUnparsed(dst []byte, d *conllu.Document) []byte {
	if fault, ok := errors.AsType[*conllu.Error](d.Fault); ok {
		dst = appendID(append(dst, '{'), d.Record)
		dst = appendString(dst, `"error":`, fault.Err.Error())
		dst = appendNumber(dst, `,"line":`, fault.Line)
		dst = append(dst, `,"`+format.SentencesField+`":null,"input":"`...)
	}
	if d.Unfinished {
		return format.AppendInsideJSON(dst, d.Input)
	}
	return append(format.AppendInsideJSON(dst, strings.TrimSuffix(d.Input, "\n")), "\"}\n"...)
}

// appendID writes a record's id, and a comma, if it has one.
func appendID(dst []byte, r *conllu.Record) []byte {
	if r == nil {
		return dst
	}
	for _, f := range slices.Backward(r.Fields) {
		if f.Name == format.IDField {
			return append(append(dst, f.JSON...), ',')
		}
	}
	return dst
}

func (w *writer) appendSentence(dst []byte, s *conllu.Sentence, language string, origin int) []byte {
	w.scratch = s.AppendText(w.scratch[:0])
	dst = appendString(dst, `{"text":`, nocopy.String(w.scratch))
	dst = appendSpan(dst, s.Tokens[0].From-origin, s.Tokens[len(s.Tokens)-1].To-origin)
	dst = appendNullable(dst, `,"lang":`, language)
	dst = append(dst, `,"words":[`...)
	for j := range s.Tokens {
		t := &s.Tokens[j]
		for i := t.First; i < t.End; i++ {
			dst = append(w.appendWord(dst, s, t, i, origin), ',')
		}
	}
	dst = append(endList(dst), `,"multiword_tokens":[`...)
	for j := range s.Tokens {
		if t := &s.Tokens[j]; t.IsMultiword() {
			dst = appendNumber(dst, `{"first":`, t.First+1)
			dst = appendNumber(dst, `,"last":`, t.End)
			dst = appendString(dst, `,"form":`, t.Form)
			dst = appendNullable(dst, `,"misc":`, w.misc(t.Misc, t, ""))
			dst = append(appendSpan(dst, t.From-origin, t.To-origin), '}', ',')
		}
	}
	dst = endList(dst)
	if w.options.Entities {
		dst = w.appendEntities(dst, s, origin)
	}
	return append(dst, '}')
}

func (w *writer) appendEntities(dst []byte, s *conllu.Sentence, origin int) []byte {
	dst = append(dst, `,"entities":[`...)
	tokens := s.Tokens
	for e := range conllu.Entities(s.Words) {
		for tokens[0].End <= e.First {
			tokens = tokens[1:]
		}
		dst = append(w.appendEntity(dst, s, tokens, e, origin), ',')
	}
	return endList(dst)
}

// appendEntity writes one that starts in the first of the tokens.
func (w *writer) appendEntity(dst []byte, s *conllu.Sentence, tokens []conllu.Token, e conllu.Entity, origin int) []byte {
	first, end := e.First, e.End
	text := w.scratch[:0]
	from, to := s.Span(&tokens[0], first)
	for j := 0; j < len(tokens) && tokens[j].First < end; j++ {
		t := &tokens[j]
		if j > 0 && tokens[j-1].After != "" {
			text = append(text, ' ')
		}
		if s.Spells(t) {
			for _, word := range s.Words[max(t.First, first):min(t.End, end)] {
				text = append(text, word.Form...)
			}
		} else {
			text = append(text, t.Form...)
		}
		_, to = s.Span(t, min(t.End, end)-1)
	}
	w.scratch = text
	dst = appendString(dst, `{"label":`, e.Type)
	dst = appendString(dst, `,"text":`, nocopy.String(text))
	dst = appendNumber(dst, `,"first":`, first+1)
	dst = appendNumber(dst, `,"last":`, end)
	return append(appendSpan(dst, from-origin, to-origin), '}')
}

func (w *writer) appendWord(dst []byte, s *conllu.Sentence, t *conllu.Token, index, origin int) []byte {
	word := &s.Words[index]
	own := t // the token whose place is the word's
	if t.IsMultiword() {
		own = nil
	}
	dst = appendNumber(dst, `{"id":`, index+1)
	dst = appendString(dst, `,"form":`, word.Form)
	dst = appendNullable(dst, `,"lemma":`, word.Lemma)
	dst = appendNullable(dst, `,"upos":`, word.UPOS)
	dst = appendNullable(dst, `,"xpos":`, word.XPOS)
	dst = appendNullable(dst, `,"feats":`, word.Feats)
	dst = format.AppendHead(append(dst, `,"head":`...), word, "null")
	dst = appendNullable(dst, `,"deprel":`, word.Deprel)
	dst = appendNullable(dst, `,"deps":`, word.Deps)
	dst = appendNullable(dst, `,"misc":`, w.misc(word.Misc, own, word.Entity))
	from, to := s.Span(t, index)
	dst = appendSpan(dst, from-origin, to-origin)
	if w.options.Confidence {
		dst = format.AppendProbability(append(dst, `,"confidence":`...), word.Confidence)
	}
	return append(dst, '}')
}

// misc adds to a MISC cell the place of a token, unless that is nil or offsets are not
// wanted, and any entity mark. The result lasts until w.scratch is next used.
func (w *writer) misc(cell string, t *conllu.Token, entity string) string {
	withRange := w.options.Offsets && t != nil
	if !withRange && entity == "" {
		return cell
	}
	w.scratch = append(w.scratch[:0], cell...)
	if withRange {
		w.scratch = format.AppendTokenRange(append(w.scratch, '|'), t)
	}
	if entity != "" {
		w.scratch = append(append(w.scratch, "|"+format.EntityItem+"="...), entity...)
	}
	return strings.TrimPrefix(nocopy.String(w.scratch), "|")
}

// In these, key has the punctuation on both sides of a member's name.

func appendString(dst []byte, key, value string) []byte {
	return format.AppendJSON(append(dst, key...), value)
}

func appendNumber(dst []byte, key string, value int) []byte {
	return format.AppendInt(append(dst, key...), value)
}

func appendNullable(dst []byte, key, value string) []byte {
	if value == "" {
		return append(append(dst, key...), "null"...)
	}
	return appendString(dst, key, value)
}

func appendSpan(dst []byte, from, to int) []byte {
	return appendNumber(appendNumber(dst, `,"start":`, from), `,"end":`, to)
}

// endList closes a list that has a comma after each member.
func endList(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}
