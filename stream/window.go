package stream

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/conllu-parse/conllu-parse/internal/format"
)

const (
	// A window has enough sentences to be sorted into batches of like length.
	windowTokens = 4096
	windowBytes  = 512 << 10
	windowUnits  = 4096
	// Each language is parsed apart, so a window has windowTokens for each, up to this many.
	mostLanguages = 4
	// hugeBudget is the bytes in flight of sentences that are each larger than a
	// window. One that is larger still goes alone.
	hugeBudget = 16 << 20
)

// A window is some adjacent sentences on their way from reader to writer.
type window struct {
	units         []format.Unit
	tokens, bytes int
	languages     []string // of the units, as far as mostLanguages
	share         int64    // of hugeBudget
	end           Position
	continued     bool  // it starts inside a sentence or record
	unfinished    bool  // it ends inside a sentence or record
	endsInput     bool  // OnInputEnd is due
	fatal         error // ends the run after output has been written

	output           []byte
	whole            int // how much of output ends with a sentence or record
	passed, warnings []error
	written          func()
	done             chan struct{}
}

func (w *window) noteLanguage(language string) {
	if language != "" && len(w.languages) < mostLanguages && !slices.Contains(w.languages, language) {
		w.languages = append(w.languages, language)
	}
}

// full prefers the end of a record, since only there can a run be resumed.
func (w *window) full() bool {
	tokens := windowTokens * max(len(w.languages), 1)
	if w.unfinished {
		tokens += windowTokens / 2
	}
	return w.tokens >= tokens || w.bytes >= windowBytes || len(w.units) >= windowUnits || w.continued && !w.unfinished
}

// queues have room for every window, so only taking a free one ever blocks.
type queues struct {
	free, work, ordered chan *window
	huge                *semaphore.Weighted
}

func newQueues(windows int) queues {
	q := queues{make(chan *window, windows), make(chan *window, windows), make(chan *window, windows), semaphore.NewWeighted(hugeBudget)}
	for range windows {
		q.free <- &window{done: make(chan struct{}, 1)}
	}
	return q
}

// recycle keeps a window's memory unless a huge sentence has grown it.
func (q queues) recycle(w *window) {
	if w.share > 0 {
		q.huge.Release(w.share)
		w.output = nil
	}
	clear(w.units)
	*w = window{units: w.units[:0], output: w.output[:0], done: w.done}
	q.free <- w
}

// take returns the next window, or nil when there are no more.
func take(ctx context.Context, queue <-chan *window) (*window, error) {
	select {
	case w := <-queue:
		return w, context.Cause(ctx)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
