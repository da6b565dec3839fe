package vertical

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/format"
)

// These methods make a source a format.Previewer.

func (source) AppendForms(dst []byte, u *format.Unit) []byte {
	for raw := range strings.Lines(u.Input) {
		if kind, line := classify(format.Content(raw)); kind == wordLine {
			form, _, _ := strings.Cut(line, "\t")
			dst = append(append(dst, unescaped(form)...), ' ')
		}
	}
	return dst
}

func (source) Attribute(u *format.Unit, name string) (value string, found bool) {
	if !u.OpensDocument() {
		return "", false
	}
	for kind, tag := range tagsIn(u.Input) {
		if own := attributeOf(tag, name); kind == documentTag && own != "" {
			value = own
		}
	}
	return value, value != ""
}
