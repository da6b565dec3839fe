package train

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// splitTop gives each direction's parser one LSTM of the top layer to itself, where the recipe
// asks for that. Two parsers that read the same vectors make the same mistakes, and then joint
// decoding has nothing to choose between. Each gets the LSTM that runs against it, and so looks ahead.
//
// The split is kept by zeroing the projection's weights from the other LSTM after each update,
// so the engines and the model file need know nothing of it.
func (k *learner) splitTop() {
	if !k.model.Card.Recipe.SplitTop || len(k.net.Directions) < spagomodel.Directions {
		return
	}
	weights := ops.Values(k.net.Projection.Linear.W)
	units := weights.Rows / 2 // the forward LSTM's rows come first
	for head, direction := range k.net.Directions {
		slots, unread := k.net.Heads[head].Slots, weights.RowRange(direction*units, units)
		for i := range unread.Rows {
			clear(unread.Row(i)[slots.First:][:slots.Count*slots.Width])
		}
	}
}
