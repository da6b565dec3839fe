package ops

// A Layout places a batch of sentences in the rows of a matrix: all first
// words, then all second words, and so on. The sentences are sorted longest
// first, so those still running at a step are adjacent and nothing is padded.
type Layout struct {
	starts []int // of each step, and the total
}

// Reset lays out sentences of the given lengths, which must be positive and in
// descending order.
func (l *Layout) Reset(lengths []int) {
	l.starts = append(l.starts[:0], 0)
	running := len(lengths)
	for step := range lengths[0] {
		for lengths[running-1] <= step {
			running--
		}
		l.starts = append(l.starts, l.starts[step]+running)
	}
}

// Rows returns the number of words in the batch.
func (l *Layout) Rows() int { return l.starts[l.steps()] }

// Row returns the row of a sentence's word, both counted from 0.
func (l *Layout) Row(sentence, word int) int { return l.starts[word] + sentence }

func (l *Layout) steps() int { return len(l.starts) - 1 }

func (l *Layout) sentences() int { return l.starts[1] }

// A span is the rows of one step.
type span struct{ first, n int }

// span returns the i-th step that an LSTM takes in one direction, and no rows
// where there is no such step.
func (l *Layout) span(i int, backwards bool) span {
	if i < 0 || i >= l.steps() {
		return span{}
	}
	if backwards {
		i = l.steps() - 1 - i
	}
	return span{l.starts[i], l.starts[i+1] - l.starts[i]}
}
