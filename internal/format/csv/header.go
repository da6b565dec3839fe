package csv

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// mostTitleRows is how many rows may come before the header, empty ones aside.
const mostTitleRows = 10

// A header is the row that names the columns.
type header struct {
	row          string   // as it was read, without its line end
	cells, names []string // the names are the cells made unique
	// The columns of the text and of the id, or -1 for one that is absent.
	textColumn, idColumn int
	warning              error
}

// isFromR reports whether the header is quoted, as R's is and a spreadsheet's is not.
func (h *header) isFromR() bool { return strings.HasPrefix(h.row, `"`) }

func (h *header) nameColumns(cells []string, textField string) {
	h.cells, h.names = cells, uniqueNames(slices.Clone(cells))
	h.textColumn, h.idColumn = columnOf(cells, textField), columnOf(cells, format.IDField)
}

// columnOf prefers the exact name to one in another case.
func columnOf(cells []string, name string) int {
	if column := slices.Index(cells, name); column >= 0 {
		return column
	}
	return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// uniqueNames gives a column that has no name, or that of an earlier one, a name with its number.
func uniqueNames(names []string) []string {
	taken := map[string]bool{}
	for i := range names {
		for names[i] == "" || taken[names[i]] {
			names[i] = cmp.Or(names[i], "column") + "_" + strconv.Itoa(i+1)
		}
		taken[names[i]] = true
	}
	return names
}

var errTitleRows = errors.New("the rows above the header are left out")

// readHeader consumes the rows as far as the first that has the text's column, and sets
// the separator. An error ends the input.
func readHeader(r *rows, textField string) (*header, error) {
	var refusal error // for the first row that is not empty
	for titles := 0; titles <= mostTitleRows; {
		h, widest, err := tryHeader(r, textField)
		switch {
		case err == io.EOF && refusal != nil:
			return nil, refusal
		case err != nil:
			return nil, err
		case h != nil && refusal != nil:
			h.warning = r.Input.ErrorAt(r.Line-1, errTitleRows)
			return h, nil
		case h != nil:
			return h, nil
		}
		end, _ := r.LineEnd(0, r.limit+1)
		line := format.Content(r.Text[:end])
		// Excel can be told the separator in a first line such as "sep=;".
		if strings.Trim(line, "\",;\t ") != "" && !strings.HasPrefix(strings.TrimPrefix(line, `"`), "sep=") {
			titles++
			refusal = cmp.Or(refusal, r.ErrorAt(0, fmt.Errorf("the first row must be a header with a column %q, but it has %s; name the one with the text with --text-field",
				textField, conllu.Excerpt(strings.Join(widest, ", ")))))
		}
		r.Skip(end)
	}
	return nil, refusal
}

// tryHeader consumes the next row if it is the header under some separator. If it is not,
// the result is the most cells that any separator gave.
func tryHeader(r *rows, textField string) (h *header, widest []string, err error) {
	for _, separator := range separators {
		r.separator, r.spaced = separator, separator != '\t'
		cells, length, fault, err := r.peek()
		row := format.Content(r.Text[:length])
		switch {
		case err != nil:
			return nil, nil, err
		case errors.Is(fault, conllu.ErrLineTooLong):
			return nil, nil, r.ErrorAt(0, fault)
		case !utf8.ValidString(row):
			return nil, nil, r.ErrorAt(0, format.CheckEncoding(row))
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if fault == nil && columnOf(cells, textField) >= 0 {
			h = &header{row: row}
			h.nameColumns(cells, textField)
			r.spaced = r.spaced && strings.Contains(row, string(separator)+" ")
			if len(cells) == 1 {
				r.separator = noSeparator
			}
			r.Skip(length)
			return h, nil, nil
		}
		if len(cells) > len(widest) {
			widest = cells
		}
	}
	return nil, widest, nil
}
