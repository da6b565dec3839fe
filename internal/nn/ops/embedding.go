package ops

import (
	"slices"

	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/quantise"
)

// An Embedding turns a word into the sum of its form's features beside the sum
// of its tags. A fixed pretrained vector joins the first sum through a learned
// map, which carries over to words that training never saw.
type Embedding struct {
	nn.Module
	Forms, Tags *nn.Param
	Pretrained  *Linear // nil without pretrained vectors
	// Stored is the table of forms where Forms is nil: one that is used as a file
	// holds it, and cannot be trained.
	Stored quantise.Table
}

// FormRow adds a row of the table of forms to dst.
func (e *Embedding) FormRow(dst []float32, row int) {
	if e.Forms == nil {
		e.Stored.AddTo(dst, row)
		return
	}
	forms := Values(e.Forms)
	kernel.Add(dst, forms.Row(row))
}

// FormWidth returns the length of a row of the table of forms.
func (e *Embedding) FormWidth() int {
	if e.Forms == nil {
		return e.Stored.Cols
	}
	return Values(e.Forms).Cols
}

// Inputs describes the words of a batch. The memory is reused after Reset.
type Inputs struct {
	Words   []Input       // by row
	Vectors kernel.Matrix // the pretrained vectors of the rows in VectorRows
	// VectorRows lists the words that have a pretrained vector.
	VectorRows []int

	touched byte // means nothing; see quantise.Table.Touch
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
	stored      quantise.Table
	formWidth   int
	pretrained  PackedLinear
}

// Pack must be called again when e changes.
func (p *PackedEmbedding) Pack(e *Embedding, precision kernel.Precision) {
	p.stored, p.formWidth, p.Tags = e.Stored, e.FormWidth(), Values(e.Tags)
	if e.Forms != nil {
		p.Forms = Values(e.Forms)
	}
	if e.Pretrained != nil {
		p.pretrained.Pack(e.Pretrained, Arithmetic{Weights: precision})
	}
}

// Apply sets y to the words' vectors.
func (p *PackedEmbedding) Apply(y, scratch *kernel.Matrix, in *Inputs) {
	y.Resize(len(in.Words), p.formWidth+p.Tags.Cols)
	clear(y.Data)
	if p.Forms.Data == nil {
		p.touch(in)
	}
	for i, word := range in.Words {
		form, tags := y.Row(i)[:p.formWidth], y.Row(i)[p.formWidth:]
		for _, id := range word.Forms {
			if p.Forms.Data == nil {
				p.stored.AddTo(form, int(id))
			} else {
				kernel.Add(form, p.Forms.Row(int(id)))
			}
		}
		for _, id := range word.Tags {
			kernel.Add(tags, p.Tags.Row(int(id)))
		}
	}
	if len(in.VectorRows) == 0 {
		return
	}
	scratch.Resize(len(in.VectorRows), p.formWidth)
	p.pretrained.Apply(*scratch, in.vectors())
	for i, row := range in.VectorRows {
		kernel.Add(y.Row(row)[:p.formWidth], scratch.Row(i))
	}
}

// touch brings the words' stored rows into the cache.
func (p *PackedEmbedding) touch(in *Inputs) {
	for _, word := range in.Words {
		for _, id := range word.Forms {
			in.touched ^= p.stored.Touch(int(id))
		}
	}
}

// EmbeddingOp is the operator of an Embedding. It leaves the tables' gradients
// in DForms and DTags.
type EmbeddingOp struct {
	Params        *Embedding
	Packed        *PackedEmbedding
	Work          *Workspace
	DForms, DTags SparseGradient

	in         *Inputs
	y, scratch kernel.Matrix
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
	o.Packed.Apply(&o.y, &o.scratch, o.in)
	return newActivation(o.y), nil
}

// Backward implements ag.AutoGradFunction.
func (o *EmbeddingOp) Backward(gy mat.Tensor) error {
	dy, formCols := Values(gy), o.Packed.formWidth
	o.DForms.reset(o.Packed.Forms)
	o.DTags.reset(o.Packed.Tags)
	for i, word := range o.in.Words {
		for _, id := range word.Forms {
			o.DForms.add(id, dy.Row(i)[:formCols])
		}
		for _, id := range word.Tags {
			o.DTags.add(id, dy.Row(i)[formCols:])
		}
	}
	if o.Params.Pretrained != nil {
		vectors := o.in.vectors()
		o.scratch.Resize(vectors.Rows, formCols)
		for i, row := range o.in.VectorRows {
			copy(o.scratch.Row(i), dy.Row(row))
		}
		o.Work.setGradients(o.Params.Pretrained, vectors, o.scratch)
	}
	return nil
}
