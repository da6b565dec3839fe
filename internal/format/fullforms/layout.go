package fullforms

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// separators are what may stand between cells, in the order in which they are tried.
const separators = "\t;, "

// A role is what a column holds.
type role uint8

const (
	ignored role = iota
	formRole
	lemmaRole
	tagRole // UPOS, XPOS or FEATS, which their values tell apart
	xposRole
)

var rolesByName = map[string]role{
	"form": formRole, "word": formRole, "wordform": formRole, "word form": formRole, "token": formRole,
	"lemma": lemmaRole,
	"upos":  tagRole, "pos": tagRole, "tag": tagRole, "tags": tagRole, "feats": tagRole, "features": tagRole,
	"xpos": xposRole,
}

var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// A layout says how to read a row.
type layout struct {
	separator rune
	header    string // the line, or "" if the form, the lemma and any tags come in that order
	roles     []role // of the header's columns
}

// readHeader returns nil unless the line names a column of forms and one of lemmas.
func readHeader(text string) *layout {
	for _, separator := range separators {
		l := headerWith(separator, text)
		if slices.Contains(l.roles, formRole) && slices.Contains(l.roles, lemmaRole) {
			return l
		}
	}
	return nil
}

// headerWith reads a line as a header, whatever its names.
func headerWith(separator rune, text string) *layout {
	l := &layout{separator: separator, header: text}
	names, _ := l.split(text) // a line that cannot be split has no names
	for _, name := range names {
		l.roles = append(l.roles, rolesByName[strings.ToLower(name)])
	}
	return l
}

// separatorOf returns the first separator that most of the lines have.
func separatorOf(lines []line) rune {
	for _, separator := range separators {
		having := 0
		for _, l := range lines {
			if strings.ContainsRune(l.text, separator) {
				having++
			}
		}
		if 2*having >= len(lines) {
			return separator
		}
	}
	return '\t'
}

// split returns a line's cells, without padding and without the quotes of CSV.
func (l *layout) split(text string) (cells []string, err error) {
	if l.separator == ' ' {
		text = strings.Join(strings.Fields(text), " ")
	}
	cells = strings.Split(text, string(l.separator))
	if slices.ContainsFunc(cells, l.opensQuote) {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma = l.separator
		r.TrimLeadingSpace = l.separator != '\t'
		cells, err = r.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fault.Err
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, err
}

// opensQuote reports whether a cell is quoted. Between tabs, where few programs
// quote, a quotation mark that is not closed in the same cell is text.
func (l *layout) opensQuote(cell string) bool {
	cell = strings.TrimSpace(cell)
	return strings.HasPrefix(cell, `"`) && (l.separator != '\t' || len(cell) > 1 && strings.HasSuffix(cell, `"`))
}

// cellsOf returns the cells of a row, by column.
func (l *layout) cellsOf(text string) ([]string, error) {
	cells, err := l.split(text)
	// R's write.table numbers the rows in a column that its header leaves out.
	if l.header != "" && len(cells) == len(l.roles)+1 && isNumber(cells[0]) && cells[len(l.roles)] != "" {
		cells = cells[1:]
	}
	return cells, err
}

// hasTagForLemma reports a row with no header whose second cell is a UPOS.
func (l *layout) hasTagForLemma(w conllu.Word) bool {
	return l.header == "" && slices.Contains(universalTags, w.Lemma) && !strings.Contains(strings.ToUpper(w.Form), w.Lemma)
}

// read returns the word of a row. It has no Form if all cells are empty.
func (l *layout) read(text string) (conllu.Word, error) {
	var w conllu.Word
	cells, err := l.cellsOf(text)
	if err != nil || !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		return w, err
	}
	for i, cell := range cells {
		switch l.roleOf(i) {
		case formRole:
			w.Form = cell
		case lemmaRole:
			w.Lemma = cell
		case xposRole:
			w.XPOS = valueOf(cell)
		case tagRole:
			setTag(&w, valueOf(cell))
		}
	}
	switch {
	case w.Form == "":
		return w, errors.New("the row has no form")
	case w.Lemma == "":
		return w, fmt.Errorf("%.40q has no lemma; a row is a form, then %q, then a lemma", w.Form, l.separator)
	case l.hasTagForLemma(w):
		return w, fmt.Errorf("the tag %s stands where the lemma is due; %s", w.Lemma, headerAdvice)
	}
	return w, nil
}

func (l *layout) roleOf(column int) role {
	switch {
	case column < len(l.roles):
		return l.roles[column]
	case l.header != "":
		return ignored
	case column == 0:
		return formRole
	case column == 1:
		return lemmaRole
	}
	return tagRole
}

// valueOf returns "" for the marks that CoNLL-U and R have for a missing value.
func valueOf(cell string) string {
	if cell == "_" || cell == "NA" {
		return ""
	}
	return cell
}

// setTag puts a tag where it belongs. A number, such as a frequency, is no tag.
func setTag(w *conllu.Word, tag string) {
	switch {
	case tag == "" || isNumber(tag):
	case w.UPOS == "" && slices.Contains(universalTags, strings.ToUpper(tag)):
		w.UPOS = strings.ToUpper(tag)
	case strings.Contains(tag, "="):
		w.Feats = tag
	case w.XPOS == "":
		w.XPOS = tag
	}
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil && strings.ContainsAny(cell, "0123456789")
}
