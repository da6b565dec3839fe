package train

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// warmStart gives the learner another model's weights in place of random ones. Unlike
// fine-tuning, it leaves no anchor. If that model has more layers, the lowest are taken.
func (k *learner) warmStart(from *spagomodel.Model) {
	k.inherit(from)
	k.anchor, k.hasNewWeights = nil, nil
	if k.model.Lexicon.Vectors != nil {
		k.unfoldVectors(from)
	}
}

// unfoldVectors recovers the map of pretrained vectors, which a file has only as a part of its
// words' rows. The map is fitted to the words that will have nothing else, and its part is then
// taken out of the rows of the others.
func (k *learner) unfoldVectors(from *spagomodel.Model) {
	words, forms := lexicon.Reader{Lexicon: k.model.Lexicon}, ops.Values(k.net.Embedding.Forms)
	vectors := words.Vectors
	fit := newLeastSquares(vectors.Rows.Cols+1, forms.Cols)
	input, part := make([]float32, vectors.Rows.Cols+1), make([]float32, forms.Cols)
	input[vectors.Rows.Cols] = 1 // for the bias
	for i, key := range vectors.Words.Keys() {
		old := from.Lexicon.Words.Find(key)
		if old < 0 || words.Words.Find(key) >= 0 {
			continue
		}
		from.Networks[k.index].Embedding.Stored.Read(part, old)
		subtractAffixes(part, forms, &words, key)
		addScaled(part, -1, forms.Row(int(words.Unknown())))
		vectors.Rows.Read(input[:vectors.Rows.Cols], i)
		fit.add(input, part)
	}
	solution := fit.solve()
	copy(ops.Values(k.net.Embedding.Pretrained.W).Data, solution.Data[:vectors.Rows.Cols*solution.Cols])
	copy(ops.Values(k.net.Embedding.Pretrained.B).Data, solution.Row(vectors.Rows.Cols))

	for word, key := range words.Words.Keys() {
		vector := vectors.Words.Find(key)
		if vector < 0 || from.Lexicon.Words.Find(key) < 0 {
			continue
		}
		vectors.Rows.Read(input[:vectors.Rows.Cols], vector)
		for i, x := range input {
			addScaled(forms.Row(word), -x, solution.Row(i))
		}
	}
}

// leastSquares holds the normal equations of a ridge regression of Y on X.
type leastSquares struct{ xx, xy kernel.Matrix }

func newLeastSquares(inputs, outputs int) *leastSquares {
	const ridge = 1e-3 // gives a solution even with no examples
	l := &leastSquares{kernel.View(make([]float32, inputs*inputs), inputs), kernel.View(make([]float32, inputs*outputs), outputs)}
	for i := range inputs {
		l.xx.Row(i)[i] = ridge
	}
	return l
}

func (l *leastSquares) add(x, y []float32) {
	for i, factor := range x {
		addScaled(l.xx.Row(i), factor, x)
		addScaled(l.xy.Row(i), factor, y)
	}
}

// solve returns the weights, a row for each input, by the Gauss-Seidel method.
func (l *leastSquares) solve() kernel.Matrix {
	const sweeps = 200
	weights := kernel.View(make([]float32, len(l.xy.Data)), l.xy.Cols)
	residual := make([]float32, weights.Cols)
	for range sweeps {
		for i := range weights.Rows {
			copy(residual, l.xy.Row(i))
			for j, product := range l.xx.Row(i) {
				addScaled(residual, -product, weights.Row(j))
			}
			addScaled(weights.Row(i), 1/l.xx.Row(i)[i], residual)
		}
	}
	return weights
}
