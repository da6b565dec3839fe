package format

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// rewriteVertical adds columns to the words of a vertical file, and keeps the rest.
func (c *Converter) rewriteVertical(dst []byte, p *passage) []byte {
	word := 0
	for raw := range strings.Lines(p.text) {
		line := content(raw)
		dst = append(dst, line...)
		if kind, _ := classify(line); kind == wordLine && !p.unparsed {
			for range p.attributes - strings.Count(line, "\t") {
				dst = append(dst, "\t_"...)
			}
			dst = c.appendColumns(dst, word+1, &p.sentences[0].words[word])
			word++
		}
		dst = append(dst, '\n')
	}
	return dst
}

func appendColumn(dst []byte, value string) []byte {
	if value == "" {
		return append(dst, '\t', '_')
	}
	return inColumn.append(append(dst, '\t'), value)
}

func (c *Converter) appendColumns(dst []byte, id int, w *conllu.Word) []byte {
	dst = appendColumn(appendColumn(appendColumn(appendColumn(dst, w.Lemma), w.UPOS), w.XPOS), w.Feats)
	dst = appendColumn(appendInt(append(appendInt(append(dst, '\t'), id), '\t'), w.Head), w.Deprel)
	if c.options.Columns.Confidence {
		dst = appendProbability(append(dst, '\t'), w.Confidence)
	}
	return dst
}

// writeVertical writes what was read in another format.
func (c *Converter) writeVertical(dst []byte, p *passage) []byte {
	documentID, paragraphID, sentenceID := c.idsOf(p)
	if dst = appendEndTags(dst, p.closes); p.opens&document != 0 {
		dst = appendAttribute(append(dst, "<doc"...), "id", documentID)
		if p.record != nil {
			dst = p.record.appendAttributes(dst)
		}
		dst = append(dst, ">\n"...)
	}
	if p.opens&paragraph != 0 {
		dst = append(appendAttribute(append(dst, "<p"...), "id", paragraphID), ">\n"...)
	}
	if p.fault != nil {
		dst = append(appendAttribute(append(dst, "<unparsed"...), "error", p.fault.Error()), ` input="`...)
	}
	if p.unparsed {
		if dst = inAttribute.append(dst, p.Read()); !p.Unfinished {
			dst = append(dst, "\"/>\n"...)
		}
	}
	for i := range p.sentences {
		if c.options.From != CoNLLU {
			c.scratch = c.appendSentenceID(c.scratch[:0], p, i)
			sentenceID = view(c.scratch)
		}
		dst = append(appendAttribute(append(dst, "<s"...), "id", sentenceID), ">\n"...)
		s := &p.sentences[i]
		dst = append(c.appendVerticalTokens(dst, s), "</s>\n"...)
		if s.tokens[len(s.tokens)-1].after == "" && (p.ends == 0 || i+1 < len(p.sentences)) {
			dst = append(dst, glue...)
		}
	}
	return appendEndTags(dst, p.ends)
}

const glue = "<g/>\n"

// idsOf returns the ids that a unit's structures were given.
func (c *Converter) idsOf(p *passage) (documentID, paragraphID, sentenceID string) {
	if c.options.From != CoNLLU {
		return p.documentID(), "", ""
	}
	for comment := range p.comments() {
		switch key, value := keyAndValue(comment); key {
		case "newdoc id":
			documentID = value
		case "newpar id":
			paragraphID = value
		case "sent_id":
			sentenceID = value
		}
	}
	return documentID, paragraphID, sentenceID
}

func (c *Converter) appendVerticalTokens(dst []byte, s *sentence) []byte {
	for j := range s.tokens {
		t := &s.tokens[j]
		if t.isMultiword() {
			dst = append(appendAttribute(append(dst, "<mwt"...), "form", t.form), ">\n"...)
		}
		for i := t.first; i < t.end; i++ {
			if i > t.first && s.spells(t) {
				dst = append(dst, glue...)
			}
			if strings.Trim(s.words[i].Form, " ") == "" {
				dst = append(dst, '_')
			} else {
				dst = inColumn.append(dst, s.words[i].Form)
			}
			if dst = c.appendColumns(dst, i+1, &s.words[i]); c.options.Offsets {
				from, to := s.span(t, i)
				dst = appendInt(append(appendInt(append(dst, '\t'), from), '\t'), to)
			}
			dst = append(dst, '\n')
		}
		if t.isMultiword() {
			dst = append(dst, "</mwt>\n"...)
		}
		if t.after == "" && j+1 < len(s.tokens) {
			dst = append(dst, glue...)
		}
	}
	return dst
}

func appendEndTags(dst []byte, ended levels) []byte {
	if ended&paragraph != 0 {
		dst = append(dst, "</p>\n"...)
	}
	if ended&document != 0 {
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
	return append(inAttribute.append(dst, value), '"')
}

// appendAttributes gives each field a name that markup allows and no other has.
func (r *record) appendAttributes(dst []byte) []byte {
	taken := map[string]int{"id": 1}
	for _, f := range r.fields {
		if f.name == "id" && f.value == r.id {
			continue
		}
		name := strings.Map(func(r rune) rune {
			if r < 0x80 && byteKinds[r] == letter {
				return r
			}
			return '_'
		}, f.name)
		if name == "" || name[0] <= '9' {
			name = "_" + name
		}
		// No other name has a hyphen.
		if taken[name]++; taken[name] > 1 {
			name = string(appendInt([]byte(name+"-"), taken[name]))
		}
		dst = appendAttribute(dst, name, f.value)
	}
	return dst
}
