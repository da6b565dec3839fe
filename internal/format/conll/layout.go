package conll

import (
	"fmt"
	"slices"
	"strings"
)

// A column is one of the fields that this package reads or writes.
type column uint8

const (
	idColumn column = iota
	formColumn
	lemmaColumn
	uposColumn
	xposColumn
	featsColumn
	headColumn
	deprelColumn
	depsColumn
	miscColumn
	otherColumn
)

var columnNames = [...]string{"ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"}

// A layout says which field holds which column.
type layout struct {
	names       []string
	declaration string // the columns' names, with a space between them
	fields      []column
	index       [otherColumn]int // -1 for a column that is absent
}

var standardLayout, _ = newLayout("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC")

// newLayout reads the value of CoNLL-U Plus's global.columns comment.
func newLayout(declaration string) (*layout, error) {
	names := strings.Fields(strings.ToUpper(declaration))
	l := &layout{names: names, declaration: strings.Join(names, " "), fields: slices.Repeat([]column{otherColumn}, len(names))}
	var missing []string
	for c, name := range columnNames {
		i := slices.Index(names, name)
		l.index[c] = i
		switch c := column(c); {
		case i >= 0 && slices.Contains(names[i+1:], name):
			return nil, fmt.Errorf("global.columns names %s twice", name)
		case i >= 0:
			l.fields[i] = c
		case c == idColumn || c == formColumn || c == headColumn || c == deprelColumn:
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("global.columns lacks %s; add the missing columns, filled with _", strings.Join(missing, " and "))
	}
	return l, nil
}

// isComment tells a comment from a word whose first column starts with #.
func (l *layout) isComment(line string) bool {
	return strings.HasPrefix(line, "#") && (l.index[idColumn] == 0 || kindOfID(l.id(line)) == badID)
}

// id returns a token line's ID without splitting the rest.
func (l *layout) id(line string) string {
	for range l.index[idColumn] {
		_, line, _ = strings.Cut(line, "\t")
	}
	for i := range len(line) {
		if line[i] == '\t' {
			return line[:i]
		}
	}
	if l.index[idColumn] == len(l.fields)-1 {
		return line
	}
	return ""
}
