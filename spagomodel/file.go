package spagomodel

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nlpodyssey/spago/nn"
	"github.com/x448/float16"

	"github.com/conllu-parse/conllu-parse/internal/annotate/confidence"
	"github.com/conllu-parse/conllu-parse/internal/model/lexicon"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
)

// docs/architecture.md describes the format. Every released version must keep
// loading: testdata holds a model of each.
const (
	magic         = "CONLLUPM"
	formatVersion = 1
	preambleSize  = len(magic) + 4 + 8 // then the version and the file's size
	largestFile   = 2 << 30
	largestWeight = 65504 // of float16
)

var (
	errForeign = errors.New("not a conllu-parse model")
	errShort   = errors.New("its sizes claim more data than it holds")
)

// encode returns the model's file. Tables are rounded to a byte a value and the
// other weights to float16.
func (m *Model) encode() ([]byte, error) {
	header, err := json.Marshal(&m.card)
	if err != nil {
		return nil, err
	}
	file := binary.LittleEndian.AppendUint32([]byte(magic), formatVersion)
	file = binary.LittleEndian.AppendUint64(file, 0)
	section := func(data []byte) {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(data))), data...)
	}
	keys := func(index *lexicon.Index) {
		var lines []byte
		for _, key := range index.Keys {
			lines = append(append(lines, key...), '\n')
		}
		section(lines)
	}
	section(header)
	keys(&m.lexicon.Words)
	keys(&m.lexicon.Spellings)
	keys(&m.lexicon.Tags)
	if vectors := m.lexicon.Vectors; vectors != nil {
		keys(&vectors.Words)
		file = append(file, vectors.Rows.Data...)
	}
	for _, n := range m.networks {
		nn.ForEachParam(n, func(p *nn.Param) {
			file = appendParam(file, p, p == n.Embedding.Forms || p == n.Embedding.Tags)
		})
	}
	nn.ForEachParam(m.calibrator, func(p *nn.Param) { file = appendParam(file, p, false) })

	binary.LittleEndian.PutUint64(file[preambleSize-8:], uint64(len(file)+sha256.Size))
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), nil
}

func appendParam(file []byte, p *nn.Param, isTable bool) []byte {
	values := ops.Values(p)
	if isTable {
		rows := quantise.Rows{Cols: values.Cols, Data: file}
		for i := range values.Rows {
			rows.Append(values.Row(i))
		}
		return rows.Data
	}
	for _, v := range values.Data {
		file = binary.LittleEndian.AppendUint16(file, float16.Fromfloat32(v).Bits())
	}
	return file
}

// declaredSize checks the start of a file and returns the size that it claims.
func declaredSize(file []byte) (int64, error) {
	if len(file) < preambleSize || string(file[:len(magic)]) != magic {
		return 0, errForeign
	}
	if version := binary.LittleEndian.Uint32(file[len(magic):]); version != formatVersion {
		return 0, fmt.Errorf("model format version %d, where this release reads version %d: "+
			"the file is from a later release, or damaged", version, formatVersion)
	}
	size := binary.LittleEndian.Uint64(file[preambleSize-8:])
	if size < uint64(preambleSize+sha256.Size) || size > largestFile {
		return 0, fmt.Errorf("damaged model: it claims a size of %d bytes", size)
	}
	return int64(size), nil
}

// Read loads a model from r. It reads no further than the start of a file that
// is not a model.
func Read(r io.Reader) (*Model, error) {
	var file bytes.Buffer
	if _, err := file.ReadFrom(io.LimitReader(r, int64(preambleSize))); err != nil {
		return nil, err
	}
	size, err := declaredSize(file.Bytes())
	if err != nil {
		return nil, err
	}
	if _, err := file.ReadFrom(io.LimitReader(r, size-int64(preambleSize)+1)); err != nil {
		return nil, err
	}
	return Load(file.Bytes())
}

// Load opens a model file that is in memory, and must not change afterwards. It
// allocates in proportion to the file's real size, whatever the file claims.
func Load(file []byte) (*Model, error) {
	size, err := declaredSize(file)
	if err != nil {
		return nil, err
	}
	if size != int64(len(file)) {
		return nil, fmt.Errorf("damaged model: it is not the %d bytes long that it should be", size)
	}
	body, stored := file[:len(file)-sha256.Size], file[len(file)-sha256.Size:]
	// Decoding is safe on any bytes, so it need not wait for the checksum.
	m, intact := &Model{}, make(chan bool)
	go func() {
		hash := sha256.New()
		hash.Write(body)
		matches := bytes.Equal(hash.Sum(nil), stored)
		hash.Write(stored)
		m.checksum = hex.EncodeToString(hash.Sum(nil))
		intact <- matches
	}()
	err = m.decode(&cursor{rest: body[preambleSize:]})
	if !<-intact {
		return nil, errors.New("damaged model: its checksum does not match")
	}
	if err != nil {
		return nil, fmt.Errorf("invalid model: %w", err)
	}
	return m.prepare(), nil
}

func (m *Model) decode(c *cursor) error {
	if err := json.Unmarshal(c.section(), &m.card); err != nil {
		return err
	}
	if err := m.card.Validate(); err != nil {
		return err
	}
	m.lexicon = &lexicon.Lexicon{Words: c.index(), Spellings: c.index(), Tags: c.index()}
	if described := m.card.Vectors; described != nil {
		if described.Size < 1 || described.Size > lexicon.MaxVectorSize {
			return fmt.Errorf("vectors of size %d", described.Size)
		}
		words := c.index()
		m.lexicon.Vectors = &lexicon.Vectors{Words: words, Rows: c.rows(len(words.Keys), described.Size)}
	}
	for d := range m.networks {
		m.networks[d] = newNetwork(c.param, &m.card, m.lexicon)
	}
	m.calibrator = confidence.New(c.param)
	if c.err == nil && len(c.rest) > 0 {
		return errors.New("its sizes claim less data than it holds")
	}
	return c.err
}

// A cursor reads through a file. After the first error it returns zero values.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) take(n int) []byte {
	if c.err == nil && (n < 0 || n > len(c.rest)) {
		c.err = errShort
	}
	if c.err != nil {
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) section() []byte {
	size := c.take(4)
	if c.err != nil {
		return nil
	}
	return c.take(int(binary.LittleEndian.Uint32(size)))
}

func (c *cursor) index() lexicon.Index {
	lines := string(c.section())
	// Each key has a row of 5 bytes or more further on.
	if strings.Count(lines, "\n") > len(c.rest)/quantise.Size(1, 1) {
		c.err = errShort
		return lexicon.Index{}
	}
	keys := strings.Split(lines, "\n")
	return lexicon.NewIndex(keys[:len(keys)-1])
}

func (c *cursor) rows(n, cols int) quantise.Rows {
	rows := quantise.Rows{Cols: cols, Data: c.take(quantise.Size(n, cols))}
	if !rows.Bounded(largestWeight) {
		c.err = errNotFinite
	}
	return rows
}

var errNotFinite = errors.New("a weight is not a finite number")

func (c *cursor) param(spec ops.Spec) *nn.Param {
	var values kernel.Matrix
	rows, cols := spec.Shape()
	if spec.Kind == ops.Table {
		table := c.rows(rows, cols)
		if c.err != nil {
			return nil
		}
		values.Resize(rows, cols)
		for i := range rows {
			table.Read(values.Row(i), i)
		}
		return ops.NewParam(values)
	}
	halves := c.take(2 * rows * cols)
	if c.err != nil {
		return nil
	}
	values.Resize(rows, cols)
	for i := range values.Data {
		half := float16.Frombits(binary.LittleEndian.Uint16(halves[2*i:]))
		if values.Data[i] = half.Float32(); !half.IsFinite() {
			c.err = errNotFinite
		}
	}
	return ops.NewParam(values)
}
