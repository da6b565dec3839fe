package conll

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// Rewrite makes a block a format.Rewriter. It writes the cells that differ from the
// document's words anew. Lines end in LF and one blank line follows. Byte-order marks
// and spreadsheet padding are gone; every other byte is kept.
func (b *block) Rewrite(dst []byte, d *conllu.Document, o *format.Options) []byte {
	if d.Unparsed {
		return b.appendUnparsed(dst)
	}
	var s *conllu.Sentence
	if len(d.Sentences) > 0 {
		s = &d.Sentences[0]
	}
	withConfidence := o.Confidence && s != nil
	confidenceDue, word := withConfidence, 0
	var room [otherColumn + 1]int
	for raw := range strings.Lines(b.text) {
		text := format.Content(raw)
		isComment := b.layout.isComment(text)
		if isComment && !(withConfidence && isConfidence(text)) {
			dst = append(append(dst, b.layout.withoutPadding(text)...), '\n')
			continue
		}
		if confidenceDue {
			dst, confidenceDue = appendConfidenceComment(dst, s), false
		}
		if isComment {
			continue
		}
		f, _ := b.layout.split(text, room[:0])
		switch kind := kindOfID(f.at(b.layout.index[idColumn])); {
		case kind == wordLine:
			dst = append(b.layout.rewriteWord(dst, &f, &s.Words[word], o), '\n')
			word++
		case kind != emptyNodeLine || !o.ClearDeps:
			dst = append(append(dst, f.text...), '\n')
		}
	}
	if s != nil || b.spaced {
		dst = append(dst, '\n')
	}
	return dst
}

func isConfidence(comment string) bool {
	_, found := conllu.CommentValue(comment, confidenceComment)
	return found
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
	values := [otherColumn]string{
		lemmaColumn: w.Lemma, uposColumn: w.UPOS, xposColumn: w.XPOS, featsColumn: w.Feats,
		deprelColumn: w.Deprel, depsColumn: w.Deps, miscColumn: w.Misc,
	}
	copied := 0
	for i, c := range l.fields {
		rated := c == miscColumn && o.Confidence
		if c == idColumn || c == formColumn || c == otherColumn || c != headColumn && !rated && values[c] == f.tag(i) {
			continue
		}
		dst, copied = append(dst, f.text[copied:f.start(i)]...), f.ends[i]
		switch {
		case c == headColumn:
			dst = format.AppendInt(dst, w.Head)
		case rated:
			dst = appendRatedMisc(dst, w)
		default:
			dst = appendValue(dst, values[c])
		}
	}
	return append(dst, f.text[copied:]...)
}

func appendRatedMisc(dst []byte, w *conllu.Word) []byte {
	if w.Misc != "" {
		for item := range strings.SplitSeq(w.Misc, "|") {
			if !strings.HasPrefix(item, confidenceItem+"=") {
				dst = append(append(dst, item...), '|')
			}
		}
	}
	return format.AppendProbability(append(dst, confidenceItem+"="...), w.Confidence)
}
