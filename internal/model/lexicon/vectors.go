package lexicon

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
)

// MaxVectorSize is the most dimensions that pretrained vectors may have.
const MaxVectorSize = 2048

// Vectors are pretrained word vectors. They stay at a byte a value in memory.
type Vectors struct {
	Words Index
	Rows  quantise.Rows
}

// ReadVectors reads the text format of GloVe, or that of word2vec and fastText,
// which starts with a line of two sizes. It keeps the first limit words and any
// later ones in wanted. Of words with the same key, the first counts.
func ReadVectors(r io.Reader, name string, limit int, wanted Counts) (*Vectors, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, conllu.DefaultLineBytes)
	file := vectorFile{limit: limit, wanted: wanted, seen: map[string]bool{}, promised: -1}
	line := 1
	for ; lines.Scan(); line++ {
		if err := file.add(lines.Text()); err != nil {
			// A read error leaves a partial last line, and is the real cause.
			if !lines.Scan() && lines.Err() != nil {
				err = lines.Err()
			}
			return nil, &conllu.Error{Name: name, Line: line, Err: err}
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, &conllu.Error{Name: name, Line: line, Err: lines.Err()}
	case file.read < file.promised:
		return nil, fmt.Errorf("%s: %d vectors where the first line promises %d", name, file.read, file.promised)
	case len(file.keys) == 0:
		return nil, fmt.Errorf("%s: no vectors to use", name)
	}
	// Whatever the source's scale, the network sees values of about ±0.5.
	file.rows.Scale(float32(0.5 / math.Sqrt(max(file.squares, 1e-20)/float64(len(file.keys)*file.rows.Cols))))
	return &Vectors{Words: NewIndex(file.keys), Rows: file.rows}, nil
}

type vectorFile struct {
	limit          int
	wanted         Counts
	promised, read int
	seen           map[string]bool
	keys           []string
	rows           quantise.Rows
	squares        float64
}

func (f *vectorFile) add(line string) error {
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
	if len(fields) == 0 {
		return nil
	}
	if f.rows.Cols == 0 {
		if isHeader, err := f.readSizes(fields); isHeader || err != nil {
			return err
		}
	}
	words := len(fields) - f.rows.Cols // GloVe has a few words with spaces
	if words < 1 || words > 1 && isNumber(fields[words-1]) && strings.Contains(fields[words-1], ".") {
		if !utf8.ValidString(line) {
			return errors.New("binary data; save the vectors in the text format")
		}
		return fmt.Errorf("%d values where %d are needed", len(fields)-1, f.rows.Cols)
	}
	f.read++
	key := string(appendWordKey(nil, composed(strings.Join(fields[:words], " "))))
	if f.seen[key] || len(f.keys) >= f.limit && f.wanted[key] == 0 {
		return nil
	}
	vector := make([]float32, f.rows.Cols)
	for i, field := range fields[words:] {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%.40q is not a finite number", field)
		}
		vector[i] = float32(value)
		f.squares += value * value
	}
	f.seen[key], f.keys = true, append(f.keys, key)
	f.rows.Append(vector)
	return nil
}

func (f *vectorFile) readSizes(fields []string) (isHeader bool, err error) {
	f.rows.Cols = len(fields) - 1
	if len(fields) == 2 {
		count, countErr := strconv.Atoi(fields[0])
		size, sizeErr := strconv.Atoi(fields[1])
		if isHeader = countErr == nil && sizeErr == nil; isHeader {
			f.promised, f.rows.Cols = count, size
		}
	}
	if f.rows.Cols < 1 || f.rows.Cols > MaxVectorSize {
		return false, fmt.Errorf("expected a word and 1 to %d numbers, as in GloVe, word2vec and fastText text files", MaxVectorSize)
	}
	return isHeader, nil
}

func isNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 32)
	return err == nil
}
