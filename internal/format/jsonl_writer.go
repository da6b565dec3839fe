package format

import (
	"errors"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// writeJSONL writes a line for each record of JSONL, and otherwise for each unit.
func (c *Converter) writeJSONL(dst []byte, p *passage) []byte {
	origin := 0
	switch from := c.options.From; {
	case p.unparsed:
		return appendBadRecord(dst, p)
	case from == JSONL && p.record == nil:
		return append(dst, '\n')
	case from == JSONL:
		dst = p.appendMembers(dst)
	case from == Vertical && len(p.sentences) == 0 && !opensAnything(p.before), p.Read() == "":
		return dst
	case IsRaw(from):
		dst, origin = p.appendPlace(dst)
	default:
		dst = c.appendComments(dst, p)
	}
	for i := range p.sentences {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = c.appendJSONSentence(dst, p, &p.sentences[i], origin)
	}
	if p.Unfinished {
		return dst
	}
	return append(dst, "]}\n"...)
}

const openSentences = `"` + sentencesField + `":[`

// appendMembers opens a record, or goes on with it. Only a record's sole unit can be
// without sentences.
func (p *passage) appendMembers(dst []byte) []byte {
	if p.opens&document == 0 {
		return append(dst, ',')
	}
	dst = append(dst, '{')
	for _, member := range p.record.members {
		dst = append(append(dst, member...), ',')
	}
	return append(dst, openSentences...)
}

// appendPlace opens the record of raw text, and returns where its text starts.
func (p *passage) appendPlace(dst []byte) (_ []byte, origin int) {
	text, origin := "", p.offset
	if n := len(p.sentences); n > 0 {
		last := p.sentences[n-1].tokens
		text, origin = p.mended[len(p.before):len(p.mended)-len(last[len(last)-1].after)], p.sentences[0].tokens[0].from
	}
	dst = appendJSON(append(dst, `{"document":`...), p.source.Document)
	dst = appendInt(append(dst, `,"line":`...), p.line+strings.Count(p.before, "\n"))
	dst = appendInt(append(dst, `,"offset":`...), origin)
	return append(appendJSON(append(dst, `,"text":`...), text), ","+openSentences...), origin
}

// appendComments opens the record of a sentence that came tokenised.
func (c *Converter) appendComments(dst []byte, p *passage) []byte {
	dst = appendJSON(append(dst, `{"document":`...), p.source.Document)
	dst = append(appendInt(append(dst, `,"line":`...), p.line), `,"comments":[`...)
	if c.options.From == Vertical {
		for comment := range markupComments(p.before) {
			dst = append(appendJSON(dst, comment), ',')
		}
	}
	for comment := range p.comments() {
		dst = append(appendJSON(dst, comment), ',')
	}
	c.scratch = c.scratch[:0]
	for i := range p.sentences {
		c.scratch = p.sentences[i].appendText(c.scratch)
	}
	return append(appendJSON(append(endList(dst), `,"text":`...), view(c.scratch)), ","+openSentences...)
}

// endList closes a list that has a comma after each member.
func endList(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

func appendBadRecord(dst []byte, p *passage) []byte {
	if fault, ok := errors.AsType[*conllu.Error](p.fault); ok {
		dst = appendJSON(append(dst, `{"error":`...), fault.Err.Error())
		dst = append(appendInt(append(dst, `,"line":`...), fault.Line), `,"`+sentencesField+`":null,"input":"`...)
	}
	if p.Unfinished {
		return inJSON.append(dst, p.Read())
	}
	return append(inJSON.append(dst, strings.TrimSuffix(p.Read(), "\n")), "\"}\n"...)
}

func appendNullable(dst []byte, key, value string) []byte {
	if dst = append(dst, key...); value == "" {
		return append(dst, "null"...)
	}
	return appendJSON(dst, value)
}

func appendSpan(dst []byte, from, to int) []byte {
	return appendInt(append(appendInt(append(dst, `,"start":`...), from), `,"end":`...), to)
}

func (c *Converter) appendJSONSentence(dst []byte, p *passage, s *sentence, origin int) []byte {
	c.scratch = s.appendText(c.scratch[:0])
	dst = appendJSON(append(dst, `{"text":`...), view(c.scratch))
	dst = append(appendSpan(dst, s.tokens[0].from-origin, s.tokens[len(s.tokens)-1].to-origin), `,"words":[`...)
	for j := range s.tokens {
		t := &s.tokens[j]
		for i := t.first; i < t.end; i++ {
			var g given
			if s.given != nil {
				g = s.given[i]
			} else if !t.isMultiword() {
				g.misc = c.misc(p, t)
			}
			from, to := s.span(t, i)
			dst = appendSpan(appendJSONWord(dst, i+1, &s.words[i], g), from-origin, to-origin)
			if c.options.Columns.Confidence {
				dst = appendProbability(append(dst, `,"confidence":`...), s.words[i].Confidence)
			}
			dst = append(dst, '}', ',')
		}
	}
	dst = append(endList(dst), `,"multiword_tokens":[`...)
	for j := range s.tokens {
		if t := &s.tokens[j]; t.isMultiword() {
			dst = appendInt(append(appendInt(append(dst, `{"first":`...), t.first+1), `,"last":`...), t.end)
			dst = appendNullable(appendJSON(append(dst, `,"form":`...), t.form), `,"misc":`, c.misc(p, t))
			dst = append(appendSpan(dst, t.from-origin, t.to-origin), '}', ',')
		}
	}
	return append(endList(dst), '}')
}

func appendJSONWord(dst []byte, id int, w *conllu.Word, g given) []byte {
	dst = appendJSON(append(appendInt(append(dst, `{"id":`...), id), `,"form":`...), w.Form)
	dst = appendNullable(appendNullable(dst, `,"lemma":`, w.Lemma), `,"upos":`, w.UPOS)
	dst = appendNullable(appendNullable(dst, `,"xpos":`, w.XPOS), `,"feats":`, w.Feats)
	dst = appendNullable(appendInt(append(dst, `,"head":`...), w.Head), `,"deprel":`, w.Deprel)
	return appendNullable(appendNullable(dst, `,"deps":`, g.deps), `,"misc":`, g.misc)
}

// misc returns a token's MISC, which lasts until c.scratch is next used.
func (c *Converter) misc(p *passage, t *token) string {
	if c.options.From == CoNLLU {
		return t.misc
	}
	c.scratch = c.appendMisc(c.scratch[:0], p, t)
	return strings.TrimSuffix(view(c.scratch), "|")
}
