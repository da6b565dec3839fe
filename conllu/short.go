package conllu

import "strings"

// shortColumns returns 6 or 8 if an input's first sentence is CoNLL-X that stops
// after FEATS or DEPREL, as MaltParser reads and writes it, and otherwise 0.
func shortColumns(b *Block) (width int) {
	// One line with nothing after it may be the stump of a longer one.
	if b.layout != standardLayout || b.Tokens == 1 && !b.spaced {
		return 0
	}
	for raw := range strings.Lines(b.Text) {
		text := unpadded(raw)
		if strings.HasPrefix(text, "#") {
			continue
		}
		fields := strings.SplitN(text, "\t", int(depsColumn)+1)
		if len(fields) != int(headColumn) && len(fields) != int(depsColumn) || width != 0 && len(fields) != width || kindOfID(fields[idColumn]) == badID {
			return 0
		}
		// Other layouts of these widths have their HEAD elsewhere.
		if width = len(fields); kindOfID(fields[featsColumn]) == wordLine ||
			width > int(headColumn) && fields[headColumn] != "_" && kindOfID(fields[headColumn]) != wordLine {
			return 0
		}
	}
	return width
}

// unpadded takes a spreadsheet's tabs off a line, unless they make it ten columns.
func unpadded(raw string) string {
	text := content(raw)
	if strings.Count(text, "\t") >= len(columnNames)-1 {
		return text
	}
	return strings.TrimRight(text, "\t")
}

// widen fills each token line of the given width up to ten columns.
func widen(block string, width int) string {
	var wide strings.Builder
	filling := strings.Repeat("\t_", len(columnNames)-width) + "\n"
	for raw := range strings.Lines(block) {
		if text := unpadded(raw); strings.Count(text, "\t") == width-1 && text[0] != '#' {
			wide.WriteString(text)
			raw = filling
		}
		wide.WriteString(raw)
	}
	return wide.String()
}
