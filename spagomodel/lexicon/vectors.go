package lexicon

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// MaxVectorSize is the most dimensions that pretrained vectors may have.
const MaxVectorSize = 2048

// Vectors are pretrained word vectors. They stay at a byte a value in memory.
type Vectors struct {
	Words keys.Table
	Rows  quantise.Rows
	// Skipped counts the odd lines of their file, and FirstSkipped says what was wrong with one.
	Skipped      int
	FirstSkipped error
}

// ReadVectors reads the text format of GloVe, or that of word2vec and fastText,
// which starts with a line of two sizes. It keeps the first limit words and any
// later ones in wanted. Of words with the same key, the first counts. A few odd
// lines are skipped; many mean that the file is not understood.
func ReadVectors(r io.Reader, name string, limit int, wanted Counts) (*Vectors, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, conllu.DefaultLineBytes)
	file := vectorFile{limit: limit, wanted: wanted, seen: map[string]bool{}, promised: -1}
	line, lastOdd := 0, 0
	var odd error
	for lines.Scan() && file.Skipped <= 10+file.read/100 {
		line++
		if err := file.add(lines.Text()); err != nil {
			odd, lastOdd = &conllu.Error{Name: name, Line: line, Err: err}, line
			file.Skipped, file.FirstSkipped = file.Skipped+1, cmp.Or(file.FirstSkipped, odd)
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, &conllu.Error{Name: name, Line: max(line, 1), Err: lines.Err()}
	case file.Skipped > min(file.read-1, 10+file.read/100) && file.Skipped > 0:
		return nil, file.FirstSkipped
	case lastOdd == line && odd != nil:
		return nil, fmt.Errorf("%w; the file looks truncated", odd)
	case file.read+file.Skipped < file.promised:
		return nil, fmt.Errorf("%s: %d vectors where the first line promises %d", name, file.read, file.promised)
	case len(file.keys) == 0:
		return nil, fmt.Errorf("%s: no vectors to use", name)
	}
	// Whatever the source's scale, the network sees values of about ±0.5.
	file.Rows.Scale(float32(0.5 / math.Sqrt(max(file.squares, 1e-20)/float64(len(file.keys)*file.Rows.Cols))))
	file.Words = keys.New(file.keys)
	return new(file.Vectors), nil
}

type vectorFile struct {
	Vectors
	limit          int
	wanted         Counts
	promised, read int
	seen           map[string]bool
	keys           []string
	squares        float64
}

func (f *vectorFile) add(line string) error {
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
	switch {
	case len(fields) == 0:
		return nil
	case !utf8.ValidString(line):
		return errors.New("binary data, or not UTF-8; save the vectors in the text format")
	case f.Rows.Cols == 0:
		if isHeader, err := f.readSizes(line, fields); isHeader || err != nil {
			return err
		}
	}
	words := len(fields) - f.Rows.Cols // GloVe has a few words with spaces
	if words < 1 || words > 1 && !slices.ContainsFunc(fields[1:words], func(s string) bool { return !isNumber(s) }) {
		return fmt.Errorf("%d values where %d are needed", len(fields)-1, f.Rows.Cols)
	}
	key := f.key(strings.Join(fields[:words], " "))
	if key != "" && !f.seen[key] && (len(f.keys) < f.limit || f.wanted[key] > 0) {
		if err := f.keep(key, fields[words:]); err != nil {
			return err
		}
	}
	f.read++
	return nil
}

// key reads "_" inside a word as the space that the format has no room for,
// unless the treebank has the word as it stands.
func (f *vectorFile) key(word string) string {
	key := string(spelling.AppendKey(nil, spelling.Current().Read(word)))
	if f.wanted[key] == 0 && strings.Trim(key, "_") == key {
		return strings.ReplaceAll(key, "_", " ")
	}
	return key
}

func (f *vectorFile) keep(key string, fields []string) error {
	vector, squares := make([]float32, len(fields)), 0.0
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%.40q is not a finite number", field)
		}
		vector[i], squares = float32(value), squares+value*value
	}
	f.seen[key], f.keys, f.squares = true, append(f.keys, key), f.squares+squares
	f.Rows.Append(vector)
	return nil
}

func (f *vectorFile) readSizes(line string, fields []string) (isHeader bool, err error) {
	size := len(fields) - 1
	if len(fields) == 2 {
		count, countErr := strconv.Atoi(fields[0])
		declared, sizeErr := strconv.Atoi(fields[1])
		isHeader = countErr == nil && sizeErr == nil && line[0] != ' '
		if isHeader {
			f.promised, size = count, declared
		}
	}
	wordless := !isHeader && line[0] == ' ' && isNumber(fields[0])
	if size < 1 || size > MaxVectorSize || wordless {
		return false, fmt.Errorf("expected a word and 1 to %d numbers, as in GloVe, word2vec and fastText text files", MaxVectorSize)
	}
	f.Rows.Cols = size
	return isHeader, nil
}

func isNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 32)
	return err == nil
}
