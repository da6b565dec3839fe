package quantise

// A Block is some vectors of one length, stored in one way: *Rows or *Codes.
type Block interface {
	// Len returns the number of vectors.
	Len() int
	// AddTo adds vector i to dst.
	AddTo(dst []float32, i int)
}

// A Table numbers the vectors of several blocks, one block after another, so
// that the vectors that matter most can be stored more finely.
type Table struct {
	Cols   int // aligned
	blocks []Block
	ends   []int
}

// NewTable joins blocks whose vectors have cols values.
func NewTable(cols int, blocks ...Block) Table {
	t := Table{Cols: cols, blocks: blocks}
	for _, block := range blocks {
		t.ends = append(t.ends, t.Len()+block.Len())
	}
	return t
}

// Blocks returns the arguments of NewTable.
func (t *Table) Blocks() []Block { return t.blocks }

// Len returns the number of vectors.
func (t *Table) Len() int {
	if len(t.ends) == 0 {
		return 0
	}
	return t.ends[len(t.ends)-1]
}

// AddTo adds vector i to dst.
func (t *Table) AddTo(dst []float32, i int) {
	block, first := 0, 0
	for i >= t.ends[block] {
		first = t.ends[block]
		block++
	}
	t.blocks[block].AddTo(dst, i-first)
}

// Read writes vector i to dst, and zeros to the rest of dst.
func (t *Table) Read(dst []float32, i int) {
	clear(dst)
	t.AddTo(dst[:t.Cols], i)
}
