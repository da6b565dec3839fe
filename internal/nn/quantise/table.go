package quantise

// A Block is some vectors of one length, stored in one way: *Rows or *Codes.
type Block interface {
	// Len returns the number of vectors.
	Len() int
	// AddTo adds vector i to dst.
	AddTo(dst []float32, i int)
	// vectors returns the bytes that are each vector's own, one vector after another.
	vectors() (data []byte, size int)
}

// A Table numbers the vectors of several blocks, one block after another, so
// that the vectors that matter most can be stored more finely.
type Table struct {
	Cols   int // aligned
	blocks []Block
	spans  []span
}

// A span is where a block's vectors are, in a table and in memory.
type span struct {
	first, end, size int
	data             []byte
}

// NewTable joins blocks whose vectors have cols values.
func NewTable(cols int, blocks ...Block) Table {
	t := Table{Cols: cols, blocks: blocks}
	for _, block := range blocks {
		data, size := block.vectors()
		t.spans = append(t.spans, span{t.Len(), t.Len() + block.Len(), size, data})
	}
	return t
}

// Blocks returns the arguments of NewTable.
func (t *Table) Blocks() []Block { return t.blocks }

// Len returns the number of vectors.
func (t *Table) Len() int {
	if len(t.spans) == 0 {
		return 0
	}
	return t.spans[len(t.spans)-1].end
}

func (t *Table) blockOf(i int) int {
	block := 0
	for _, s := range t.spans[1:] {
		if i >= s.first {
			block++
		}
	}
	return block
}

// AddTo adds vector i to dst.
func (t *Table) AddTo(dst []float32, i int) {
	block := t.blockOf(i)
	t.blocks[block].AddTo(dst, i-t.spans[block].first)
}

// Touch brings vector i into the cache. Many in a row wait for memory together, which
// calls of AddTo are too long to do. The result must be kept, or the compiler drops the read.
func (t *Table) Touch(i int) byte {
	s := &t.spans[t.blockOf(i)]
	start := (i - s.first) * s.size
	return s.data[start] ^ s.data[start+s.size-1]
}

// Read writes vector i to dst, and zeros to the rest of dst.
func (t *Table) Read(dst []float32, i int) {
	clear(dst)
	t.AddTo(dst[:t.Cols], i)
}
