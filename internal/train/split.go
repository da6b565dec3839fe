package train

import (
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// splitTop reserves Recipe.OwnUnits of each LSTM in the top layer for one direction's parser: that
// which runs against the LSTM, and so looks ahead through it. Two parsers that read the same
// vectors make the same mistakes, and then joint decoding has little to choose between.
//
// The split is kept by zeroing some of the projection's weights after each update,
// so the engines and the model file need know nothing of it.
func (k *learner) splitTop() {
	r := &k.model.Card.Recipe
	if len(k.net.Directions) < spagomodel.Directions {
		return
	}
	weights := ops.Values(k.net.Projection.Linear.W)
	units := weights.Rows / 2 // the forward LSTM's rows come first
	for head, direction := range k.net.Directions {
		slots, unread := k.net.Heads[head].Slots, weights.RowRange(direction*units, min(r.OwnUnits, r.Units))
		for i := range unread.Rows {
			clear(unread.Row(i)[slots.First:][:slots.Count*slots.Width])
		}
	}
}
