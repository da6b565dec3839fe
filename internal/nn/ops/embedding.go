package ops

import (
	"iter"
	"slices"

	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// An Embedding turns a word into the sum of its form's features beside the sum
// of its tags. A fixed pretrained vector joins the first sum through a learned
// map, which carries over to words that training never saw.
type Embedding struct {
	nn.Module
	Forms, Tags *nn.Param
	Pretrained  *Linear // nil without pretrained vectors
}

// Inputs describes the words of a batch. The memory is reused after Reset.
type Inputs struct {
	Words   []Input       // by row
	Vectors kernel.Matrix // the pretrained vectors of the rows in VectorRows
	// VectorRows lists the words that have a pretrained vector.
	VectorRows []int
}

// An Input lists one word's rows in the two tables.
type Input struct{ Forms, Tags []int32 }

// Reset makes room for n words and their vectors.
func (in *Inputs) Reset(n, vectorWidth int) {
	in.Words, in.VectorRows = slices.Grow(in.Words[:0], n)[:n], in.VectorRows[:0]
	in.Vectors.Resize(n, vectorWidth)
}

// AddVector returns the place for the pretrained vector of a row.
func (in *Inputs) AddVector(row int) []float32 {
	in.VectorRows = append(in.VectorRows, row)
	return in.Vectors.Row(len(in.VectorRows) - 1)
}

func (in *Inputs) vectors() kernel.Matrix { return in.Vectors.RowRange(0, len(in.VectorRows)) }

// PackedEmbedding is an Embedding ready for the kernels.
type PackedEmbedding struct {
	Forms, Tags kernel.Matrix
	pretrained  PackedLinear
}

// Pack must be called again when e changes.
func (p *PackedEmbedding) Pack(e *Embedding, precision kernel.Precision) {
	p.Forms, p.Tags = Values(e.Forms), Values(e.Tags)
	if e.Pretrained != nil {
		p.pretrained.Pack(e.Pretrained, precision)
	}
}

// Apply sets y to the words' vectors.
func (p *PackedEmbedding) Apply(y, scratch *kernel.Matrix, in *Inputs) {
	y.Resize(len(in.Words), p.Forms.Cols+p.Tags.Cols)
	clear(y.Data)
	for i, word := range in.Words {
		form, tags := y.Row(i)[:p.Forms.Cols], y.Row(i)[p.Forms.Cols:]
		for _, id := range word.Forms {
			kernel.Add(form, p.Forms.Row(int(id)))
		}
		for _, id := range word.Tags {
			kernel.Add(tags, p.Tags.Row(int(id)))
		}
	}
	if len(in.VectorRows) == 0 {
		return
	}
	scratch.Resize(len(in.VectorRows), p.Forms.Cols)
	p.pretrained.Apply(*scratch, in.vectors())
	for i, row := range in.VectorRows {
		kernel.Add(y.Row(row)[:p.Forms.Cols], scratch.Row(i))
	}
}

// A SparseGradient holds the gradient of the table rows that a batch touched.
// spago's own gradients are dense, which would cost a whole table every step.
type SparseGradient struct {
	ids    []int32
	values []float32
	places map[int32]int
}

// Rows yields each touched row's number and gradient.
func (g *SparseGradient) Rows() iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		for i, id := range g.ids {
			width := len(g.values) / len(g.ids)
			if !yield(int(id), g.values[i*width:][:width]) {
				return
			}
		}
	}
}

func (g *SparseGradient) reset() {
	if g.places == nil {
		g.places = map[int32]int{}
	}
	clear(g.places)
	g.ids, g.values = g.ids[:0], g.values[:0]
}

func (g *SparseGradient) add(ids []int32, gradient []float32) {
	for _, id := range ids {
		if at, ok := g.places[id]; ok {
			kernel.Add(g.values[at:][:len(gradient)], gradient)
			continue
		}
		g.places[id] = len(g.values)
		g.ids, g.values = append(g.ids, id), append(g.values, gradient...)
	}
}

// EmbeddingOp is the operator of an Embedding. It leaves the tables' gradients
// in DForms and DTags.
type EmbeddingOp struct {
	Params        *Embedding
	Work          *Workspace
	DForms, DTags SparseGradient

	in                   *Inputs
	packed               PackedEmbedding
	y, scratch, dVectors kernel.Matrix
}

// Apply starts a graph.
func (o *EmbeddingOp) Apply(in *Inputs) mat.Tensor {
	o.in = in
	return run(o)
}

// Operands implements ag.AutoGradFunction.
func (o *EmbeddingOp) Operands() []mat.Tensor {
	if p := o.Params.Pretrained; p != nil {
		return []mat.Tensor{o.Params.Forms, o.Params.Tags, p.W, p.B}
	}
	return []mat.Tensor{o.Params.Forms, o.Params.Tags}
}

// Forward implements ag.AutoGradFunction.
func (o *EmbeddingOp) Forward() (mat.Tensor, error) {
	o.packed.Pack(o.Params, o.Work.Precision)
	o.packed.Apply(&o.y, &o.scratch, o.in)
	return tensor(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *EmbeddingOp) Backward(gy mat.Tensor) error {
	dy, formCols := Values(gy), o.packed.Forms.Cols
	o.DForms.reset()
	o.DTags.reset()
	for i, word := range o.in.Words {
		o.DForms.add(word.Forms, dy.Row(i)[:formCols])
		o.DTags.add(word.Tags, dy.Row(i)[formCols:])
	}
	if vectors := o.in.vectors(); vectors.Rows > 0 {
		for i, row := range o.in.VectorRows {
			copy(o.scratch.Row(i), dy.Row(row))
		}
		o.dVectors.Resize(vectors.Rows, vectors.Cols)
		o.Work.backLinear(o.Params.Pretrained, o.dVectors, kernel.Matrix{}, vectors, o.scratch)
	}
	return nil
}
