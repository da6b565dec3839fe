package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// commonKeys is how many of the commonest words, and of the commonest spellings,
// keep their places and are never product-quantised. The rare ones after them are
// sorted, so that their list compresses well.
const commonKeys = 2048

// A vocabulary is the keys of a model's table of forms, as its file has them.
type vocabulary struct {
	words, spellings keys.Table
	// extra lists the words that have a pretrained vector and no row of their own.
	extra []string
	// rows has, for each row of the file's table, that of the folded one. It is nil if
	// the model's tables are from a file already.
	rows []int
}

func vocabularyOf(m *spagomodel.Model) vocabulary {
	l := m.Lexicon
	if m.Networks[0].Embedding.Forms == nil {
		return vocabulary{words: l.Words, spellings: l.Spellings}
	}
	v := vocabulary{extra: vectorWords(l)}
	v.words = v.arrange(slices.Concat(l.Words.Keys(), v.extra))
	v.rows = append(v.rows, len(v.rows)) // the unknown word's
	v.spellings = v.arrange(l.Spellings.Keys())
	return v
}

// arrange sorts the rare ones among the keys of the next rows.
func (v *vocabulary) arrange(list []string) keys.Table {
	order := make([]int, len(list))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order[min(commonKeys, len(order)):], func(a, b int) int { return cmp.Compare(list[a], list[b]) })
	first, arranged := len(v.rows), make([]string, len(list))
	for i, from := range order {
		arranged[i] = list[from]
		v.rows = append(v.rows, first+from)
	}
	return keys.New(arranged)
}

func vectorWords(words *lexicon.Lexicon) []string {
	if words.Vectors == nil {
		return nil
	}
	return slices.DeleteFunc(words.Vectors.Words.Keys(), func(key string) bool { return words.Words.Find(key) >= 0 })
}

// table returns an embedding's table of forms, folded, in the file's order, and quantised.
func (v *vocabulary) table(m *spagomodel.Model, e *ops.Embedding) quantise.Table {
	if v.rows == nil {
		return e.Stored
	}
	var packed ops.PackedEmbedding
	packed.Pack(e, kernel.Float32)
	folded := spagomodel.Fold(&packed, m.Lexicon, v.extra)
	var arranged kernel.Matrix
	arranged.Resize(folded.Rows, folded.Cols)
	for i, from := range v.rows {
		copy(arranged.Row(i), folded.Row(from))
	}
	words := v.words.Len()
	return quantise.NewTable(arranged.Cols, slices.Concat(
		quantised(arranged.RowRange(0, words), &m.Card.Recipe),
		quantised(arranged.RowRange(words, arranged.Rows-words), &m.Card.Recipe),
	)...)
}

// quantised uses product quantisation for the rare rows, if the recipe asks for it and
// they are enough to pay for their codebooks.
func quantised(m kernel.Matrix, r *recipe.Recipe) []quantise.Block {
	common := &quantise.Rows{Cols: m.Cols, Nibbles: r.FourBit}
	blocks := []quantise.Block{common}
	if rare := m.Rows - commonKeys; r.VectorBytes > 0 && quantise.CodesSize(rare, m.Cols, r.VectorBytes) < rare*common.RowSize() && rare > 0 {
		blocks = append(blocks, quantise.NewCodes(m.RowRange(commonKeys, rare), r.VectorBytes))
		m.Rows = commonKeys
	}
	for i := range m.Rows {
		common.Append(m.Row(i))
	}
	return blocks
}

// listType marks a section of keys that holds their list, and not their hash table.
const listType = "list"

// addKeys saves a list, which takes a seventh of the room, unless building the table
// from it would delay the first sentence by more than a few milliseconds.
func (s *Sections) addKeys(name string, table *keys.Table) {
	const mostListed = 100_000
	added := section{Name: name, Type: bytesType, data: table.Bytes(), inPlace: true}
	if table.Len() <= mostListed {
		added = section{Name: name, Type: listType, data: table.List()}
	}
	added.Size = len(added.data)
	s.list = append(s.list, added)
}

func (s *Sections) keys(name string) keys.Table {
	if found := s.find(name); found != nil && found.Type == listType {
		return open(s, name, keys.FromList)
	}
	return open(s, name, keys.Open)
}

// blockName names the sections of a table of forms. Version 2 has only the first.
func blockName(table string, block int) string {
	if block == 0 {
		return table
	}
	return fmt.Sprint(table, ".", block)
}

func (s *Sections) addForms(name string, table quantise.Table) {
	for i, block := range table.Blocks() {
		switch block := block.(type) {
		case *quantise.Rows:
			encoding := Int8
			if block.Nibbles {
				encoding = Int4
			}
			s.addEncoded(blockName(name, i), block.Len(), table.Cols, encoding, block.Data)
		case *quantise.Codes:
			s.addEncoded(blockName(name, i), block.Len(), table.Cols, productCodes, block.Bytes())
		}
		s.list[len(s.list)-1].inPlace = true
	}
}

// forms returns a table of forms where it lies.
func (s *Sections) forms(name string, rows, cols int) quantise.Table {
	var blocks []quantise.Block
	for left := rows; s.err == nil && (left > 0 || s.Has(blockName(name, len(blocks)))); {
		block := s.block(blockName(name, len(blocks)), left, cols)
		if s.err == nil {
			blocks = append(blocks, block)
			left -= block.Len()
		}
	}
	return quantise.NewTable(cols, blocks...)
}

func (s *Sections) block(name string, mostRows, cols int) quantise.Block {
	found := s.needed(name)
	if found == nil {
		return nil
	}
	if len(found.Shape) != 2 || found.Shape[0] < 0 || found.Shape[0] > mostRows || found.Shape[1] != cols {
		s.fail(name, errors.New("its shape does not fit the lexicon"))
		return nil
	}
	if Encoding(found.Type) != productCodes {
		return new(s.table(name, found.Shape[0], cols))
	}
	codes, err := quantise.OpenCodes(found.data, found.Shape[0], cols)
	if err == nil && !codes.Bounded(largestWeight) {
		err = errNotFinite
	}
	s.fail(name, err)
	return codes
}
