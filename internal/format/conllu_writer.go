package format

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// writeCoNLLU writes what was read in another format.
func (c *Converter) writeCoNLLU(dst []byte, p *passage) []byte {
	if p.unparsed {
		if p.fault != nil {
			dst = appendCommentValue(append(c.appendOpenings(dst, p), "# error = "...), p.fault.Error())
			dst = append(dst, "\n# unparsed = \""...)
		}
		if dst = inJSON.append(dst, p.text); !p.Unfinished {
			dst = append(dst, "\"\n\n"...)
		}
		return dst
	}
	if len(p.sentences) > 0 || c.options.From == Vertical && opensAnything(p.before) {
		dst = c.appendOpenings(dst, p)
	}
	for i := range p.sentences {
		s := &p.sentences[i]
		dst = c.appendSentenceID(append(dst, "# sent_id = "...), p, i)
		dst = append(s.appendText(append(dst, "\n# text = "...)), '\n')
		if c.options.Columns.Confidence {
			dst = append(appendProbability(append(dst, "# parse_conf = "...), s.confidence()), '\n')
		}
		for j := range s.tokens {
			dst = c.appendTokenLines(dst, p, s, &s.tokens[j])
		}
		dst = append(dst, '\n')
	}
	return dst
}

func (s *sentence) confidence() (mean float32) {
	for i := range s.words {
		mean += s.words[i].Confidence
	}
	return mean / float32(len(s.words))
}

// appendOpenings writes the comments that come before a unit's first sentence.
func (c *Converter) appendOpenings(dst []byte, p *passage) []byte {
	if c.options.From == Vertical {
		for comment := range markupComments(p.before) {
			dst = append(append(dst, comment...), '\n')
		}
		return dst
	}
	if p.opens&document != 0 {
		dst = append(appendCommentValue(append(dst, "# newdoc id = "...), p.documentID()), '\n')
		if p.record != nil {
			for _, f := range p.record.fields {
				dst = f.appendComment(dst)
			}
		}
	}
	if p.opens&paragraph != 0 {
		dst = append(dst, "# newpar\n"...)
	}
	return dst
}

func (u *Unit) documentID() string {
	if u.record != nil {
		return u.record.id
	}
	return u.source.Document
}

var (
	plainKey    = regexp.MustCompile(`\A[\pL\pN_][\pL\pN_.:-]*\z`)
	reservedKey = regexp.MustCompile(`\A(sent_id|text\z|newdoc|newpar|global\.|parse_conf\z|parallel_id|meta::)`)
)

func (f field) appendComment(dst []byte) []byte {
	switch dst = append(dst, "# "...); {
	case !plainKey.MatchString(f.name):
		dst = appendJSON(dst, f.name)
	case reservedKey.MatchString(f.name):
		dst = append(append(dst, "meta::"...), f.name...)
	default:
		dst = append(dst, f.name...)
	}
	return append(appendCommentValue(append(dst, " = "...), f.value), '\n')
}

// appendSentenceID writes an id made of what the cutter knew. Within a format all
// have the same number of parts, so no document's name can make two alike.
func (c *Converter) appendSentenceID(dst []byte, p *passage, sentence int) []byte {
	dst = append(append(dst, p.source.id...), '-')
	switch c.options.From {
	case Lines, Tokens:
		return appendInt(dst, p.line+strings.Count(p.before, "\n"))
	case Vertical:
		return appendInt(dst, p.number)
	case JSONL:
		dst = append(appendInt(dst, p.line), '-')
	}
	if dst = appendInt(dst, p.number); p.piece > 1 {
		dst = appendInt(append(dst, '.'), p.piece)
	}
	return appendInt(append(dst, '-'), sentence+1)
}

func (c *Converter) appendTokenLines(dst []byte, p *passage, s *sentence, t *token) []byte {
	if t.isMultiword() {
		dst = appendInt(append(appendInt(dst, t.first+1), '-'), t.end)
		dst = append(append(append(dst, '\t'), t.form...), "\t_\t_\t_\t_\t_\t_\t_\t"...)
		dst = endMisc(c.appendMisc(dst, p, t))
	}
	for i := t.first; i < t.end; i++ {
		w := &s.words[i]
		dst = append(append(appendInt(dst, i+1), '\t'), w.Form...)
		dst = appendCell(appendCell(appendCell(appendCell(dst, w.Lemma), w.UPOS), w.XPOS), w.Feats)
		dst = append(appendCell(appendInt(append(dst, '\t'), w.Head), w.Deprel), "\t_\t"...)
		if !t.isMultiword() {
			dst = c.appendMisc(dst, p, t)
		}
		if c.options.Columns.Confidence {
			dst = append(appendProbability(append(dst, "ParseConf="...), w.Confidence), '|')
		}
		dst = endMisc(dst)
	}
	return dst
}

func appendCell(dst []byte, value string) []byte {
	if value == "" {
		return append(dst, '\t', '_')
	}
	return append(append(dst, '\t'), value...)
}

// endMisc ends a line whose last field is empty or has a bar after each item.
func endMisc(dst []byte) []byte {
	if dst[len(dst)-1] == '\t' {
		return append(dst, '_', '\n')
	}
	return append(dst[:len(dst)-1], '\n')
}

func appendItem(dst []byte, key, value string) []byte {
	return append(inMisc.append(append(dst, key...), value), '|')
}

// appendMisc writes what a token's MISC must hold for the input to be rebuilt,
// with a bar after each item.
func (c *Converter) appendMisc(dst []byte, p *passage, t *token) []byte {
	last := p.sentences[len(p.sentences)-1].tokens
	isFirst, isLast := t == &p.sentences[0].tokens[0], t == &last[len(last)-1]
	switch {
	// SpaceAfter=No is invalid at the end of a document.
	case t.after == "" && (!isLast || p.ends == 0):
		dst = append(dst, "SpaceAfter=No|"...)
	case t.after != " ":
		dst = appendItem(dst, "SpacesAfter=", t.after)
	}
	if c.options.From == Vertical {
		return appendVerticalMisc(dst, p, t, isLast)
	}
	if isFirst && p.before != "" {
		dst = appendItem(dst, "SpacesBefore=", p.before)
	}
	switch {
	case t.raw == t.form:
	case utf8.ValidString(t.raw):
		dst = appendItem(dst, "SpacesInToken=", t.raw)
	default:
		dst = appendItem(dst, "RawBytes=", t.raw)
	}
	if c.options.Offsets {
		dst = append(appendInt(append(appendInt(append(dst, "TokenRange="...), t.from), ':'), t.to), '|')
	}
	return dst
}
