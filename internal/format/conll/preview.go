package conll

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// These methods make a block a format.Previewer.

func (b *block) AppendForms(dst []byte, _ *format.Unit) []byte {
	var room [otherColumn + 1]int
	for raw := range strings.Lines(b.text) {
		f, fits := b.layout.split(format.Content(raw), room[:0])
		if fits && kindOfID(f.at(b.layout.index[idColumn])) == wordLine {
			dst = append(append(dst, f.at(b.layout.index[formColumn])...), ' ')
		}
	}
	return dst
}

func (b *block) Attribute(_ *format.Unit, name string) (value string, found bool) {
	for raw := range strings.Lines(b.text) {
		line := format.Content(raw)
		if found || !b.layout.isComment(line) {
			break
		}
		value, found = conllu.CommentValue(line, name)
	}
	return value, found
}
