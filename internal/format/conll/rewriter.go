package conll

import (
	"cmp"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// Rewrite makes a block a format.Rewriter. It writes the cells that differ from the
// document's words anew. Lines end in LF and one blank line follows. Byte-order marks
// and spreadsheet padding are gone; every other byte is kept.
func (b *block) Rewrite(dst []byte, d *conllu.Document, o *format.Options) []byte {
	if b.redeclares {
		dst = format.AppendComment(dst, "global.columns", b.layout.declaration)
	}
	if d.Unparsed {
		return b.appendUnparsed(dst)
	}
	if len(d.Sentences) == 0 {
		return b.appendComments(dst)
	}
	s := &d.Sentences[0]
	languageDue, confidenceDue, word := format.NamesLanguage(d.Language), o.Confidence, 0
	var room [otherColumn + 1]int
	for raw := range strings.Lines(b.text) {
		text := format.Content(raw)
		if b.layout.isComment(text) {
			switch {
			case isConfidence(text):
			case d.Language != "" && isModelComment(text):
				dst, languageDue = appendLanguage(dst, s, text, d.Language), false
			default:
				dst = append(append(dst, b.layout.withoutPadding(text)...), '\n')
			}
			continue
		}
		if languageDue {
			dst, languageDue = format.AppendComment(dst, languageComment, d.Language), false
		}
		if confidenceDue {
			dst, confidenceDue = appendConfidenceComment(dst, s), false
		}
		f, _ := b.layout.split(text, room[:0])
		switch kind := kindOfID(f.at(b.layout.index[idColumn])); {
		case kind == wordLine:
			dst = append(b.layout.rewriteWord(dst, &f, &s.Words[word], o), '\n')
			word++
		case kind != emptyNodeLine || o.Deps == conllu.DepsKeep:
			dst = append(append(dst, f.text...), '\n')
		}
	}
	return append(dst, '\n')
}

// appendLanguage copies a comment that names the language. One that names another may be the
// corpus's own record, so it moves to a key of its own, unless an earlier run has filled that.
func appendLanguage(dst []byte, s *conllu.Sentence, comment, language string) []byte {
	named, _ := conllu.CommentValue(comment, languageComment)
	if named == language {
		return append(append(dst, strings.TrimRight(comment, "\t")...), '\n')
	}
	dst = format.AppendComment(dst, languageComment, language)
	if s.Comments.Value(inputLanguageComment) != "" {
		return dst
	}
	return format.AppendComment(dst, inputLanguageComment, named)
}

// appendComments copies a block that has nothing else.
func (b *block) appendComments(dst []byte) []byte {
	dst = append(dst, b.comments()...)
	if b.spaced {
		dst = append(dst, '\n')
	}
	return dst
}

func (b *block) appendUnparsed(dst []byte) []byte {
	if b.fragment {
		dst = append(dst, b.text...)
		if b.spaced {
			dst = append(dst, '\n')
		}
		return dst
	}
	for raw := range strings.Lines(b.text) {
		dst = append(append(dst, format.Content(raw)...), '\n')
	}
	return append(dst, '\n')
}

// rewriteWord copies a word's line, but for the cells that have changed.
func (l *layout) rewriteWord(dst []byte, f *fields, w *conllu.Word, o *format.Options) []byte {
	copied, start := 0, 0
	for i, c := range l.fields {
		cellStart, cell := start, f.text[start:f.ends[i]]
		start = f.ends[i] + 1
		var value string
		switch c {
		case idColumn, formColumn, otherColumn:
			continue
		case lemmaColumn:
			value = w.Lemma
		case uposColumn:
			value = w.UPOS
		case xposColumn:
			value = w.XPOS
		case featsColumn:
			value = w.Feats
		case deprelColumn:
			value = w.Deprel
		case depsColumn:
			value = w.Deps
		case miscColumn:
			value = w.Misc
		}
		marked := c == miscColumn && (o.Confidence || w.Entity != "")
		if c != headColumn && !marked && (value == cell || value == "" && cell == "_") {
			continue
		}
		dst, copied = append(dst, f.text[copied:cellStart]...), f.ends[i]
		switch {
		case c == headColumn:
			dst = format.AppendInt(dst, w.Head)
		case marked:
			dst = endMisc(appendMarks(startMisc(dst, value), w, o))
		default:
			dst = append(dst, cmp.Or(value, "_")...)
		}
	}
	return append(dst, f.text[copied:]...)
}
