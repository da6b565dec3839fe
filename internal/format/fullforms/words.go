package fullforms

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// ReadWords reads a user's list of words: a form in each row, then perhaps a lemma, and
// then perhaps a UPOS. A header may name the columns. docs/tokens.md describes the file.
// The reader must give UTF-8 text. A fault in the file is a *conllu.Error.
func ReadWords(r io.Reader, name string) ([]conllu.Word, error) {
	var lines []line
	var words []conllu.Word
	collect := func(l line) error {
		if strings.TrimSpace(l.text) != "" && !strings.HasPrefix(l.text, "# ") {
			lines = append(lines, l)
		}
		return nil
	}
	finish := func() (err error) {
		words, err = wordsOf(lines)
		return err
	}
	err := readLines(r, name, collect, finish)
	return words, err
}

func wordsOf(lines []line) ([]conllu.Word, error) {
	layout, rows := wordsLayout(lines)
	var words []conllu.Word
	seen := map[string]int{} // the number of each form's word
	for _, row := range rows {
		w, err := layout.readWord(row.text)
		if err != nil {
			return nil, row.fault("%w", err)
		}
		earlier, repeated := seen[w.Form]
		if repeated && words[earlier] != w {
			return nil, row.fault("%.40q is listed already, with another lemma or tag", w.Form)
		}
		if !repeated && w.Form != "" && row.text != layout.header {
			seen[w.Form] = len(words)
			words = append(words, w)
		}
	}
	return words, nil
}

// wordsLayout returns the layout of a list, and the rows below any header. Forms may hold
// commas, so a comma or a semicolon parts cells only if every row has one, or a tag follows it.
func wordsLayout(lines []line) (*layout, []line) {
	const cellSeparators = "\t;,"
	for i, l := range lines[:min(len(lines), mostTitleLines+1)] {
		for _, separator := range cellSeparators {
			header := headerWith(separator, l.text)
			if slices.Contains(header.roles, formRole) && (slices.Contains(header.roles, lemmaRole) || slices.Contains(header.roles, tagRole)) {
				return header, lines[i+1:]
			}
		}
	}
	for _, separator := range cellSeparators {
		lacks := func(l line) bool { return !strings.ContainsRune(l.text, separator) }
		showsCells := func(l line) bool { return !lacks(l) && (separator == '\t' || endsWithTag(l.text, separator)) }
		if slices.ContainsFunc(lines, showsCells) || len(lines) > 1 && !slices.ContainsFunc(lines, lacks) {
			return &layout{separator: separator}, lines
		}
	}
	return &layout{separator: '\t'}, lines
}

// endsWithTag leaves out the tag X, which ends names too.
func endsWithTag(text string, separator rune) bool {
	at := strings.LastIndex(text, string(separator))
	last := strings.Trim(text[at+1:], `" `)
	return at > 0 && last != "X" && slices.Contains(universalTags, last)
}

// readWord returns the word of a row. It has no Form if all cells are empty.
func (l *layout) readWord(text string) (conllu.Word, error) {
	var w conllu.Word
	cells, err := l.cellsOf(text)
	if err != nil {
		return w, err
	}
	for i, cell := range cells {
		switch role := l.roleOf(i); {
		case role == formRole:
			w.Form = cell
		case role == lemmaRole:
			w.Lemma = valueOf(cell)
		case role != tagRole || valueOf(cell) == "":
		case w.UPOS != "":
			return w, errors.New("more than three cells; a row is a form, a lemma and a UPOS")
		case !slices.Contains(universalTags, strings.ToUpper(cell)):
			return w, fmt.Errorf("%.40q is no UPOS; they are %s", cell, strings.Join(universalTags, " "))
		default:
			w.UPOS = strings.ToUpper(cell)
		}
	}
	switch {
	case strings.TrimFunc(w.Form, conllu.IsSpace) == "" && w != conllu.Word{}:
		return w, errors.New("the row has no form")
	case strings.ContainsFunc(w.Form+w.Lemma, unicode.IsControl):
		return w, errors.New("a control character in the form or the lemma")
	case len(cells) == 1 && endsWithTag(w.Form, ' '):
		return w, errors.New("spaces where tabs are needed, between the form, the lemma and the UPOS")
	case w.UPOS == "" && l.hasTagForLemma(w):
		return w, fmt.Errorf("the tag %s stands where the lemma is due; leave that cell empty, or write _ in it", w.Lemma)
	}
	return w, nil
}
