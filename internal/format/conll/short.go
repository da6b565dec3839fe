package conll

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/format"
)

// shortColumns returns 6 or 8 if an input's first sentence is CoNLL-X that stops
// after FEATS or DEPREL, as MaltParser reads and writes it, and otherwise 0.
func shortColumns(b *block) (width int) {
	// One line with nothing after it may be the stump of a longer one.
	if b.layout != standardLayout || b.tokens == 1 && !b.spaced {
		return 0
	}
	for raw := range strings.Lines(b.text) {
		text := unpadded(raw)
		if strings.HasPrefix(text, "#") {
			continue
		}
		fields := strings.SplitN(text, "\t", int(depsColumn)+1)
		if len(fields) != int(headColumn) && len(fields) != int(depsColumn) || width != 0 && len(fields) != width || kindOfID(fields[idColumn]) == badID {
			return 0
		}
		// Other layouts of these widths have their HEAD elsewhere.
		width = len(fields)
		if kindOfID(fields[featsColumn]) == wordLine ||
			width > int(headColumn) && fields[headColumn] != "_" && kindOfID(fields[headColumn]) != wordLine {
			return 0
		}
	}
	return width
}

// unpadded takes a spreadsheet's tabs off a line, unless they make it ten columns.
func unpadded(raw string) string {
	text := format.Content(raw)
	if strings.Count(text, "\t") >= len(columnNames)-1 {
		return text
	}
	return strings.TrimRight(text, "\t")
}

// widen fills each token line of the given width up to ten columns.
func widen(lines string, width int) string {
	var wide strings.Builder
	filling := strings.Repeat("\t_", len(columnNames)-width) + "\n"
	for raw := range strings.Lines(lines) {
		if text := unpadded(raw); strings.Count(text, "\t") == width-1 && text[0] != '#' {
			wide.WriteString(text)
			raw = filling
		}
		wide.WriteString(raw)
	}
	return wide.String()
}
