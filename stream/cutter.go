package stream

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"sync"
	"time"
	"unsafe"

	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// linger is how long a sentence waits for its window to fill.
const linger = 3 * time.Millisecond

// A cutter reads the inputs and fills windows.
type cutter struct {
	queues
	options *Options
	columns format.OutputColumns

	mutex   sync.Mutex // shared with the timer, which fires while a Read blocks
	current *window
	timer   *time.Timer
	inside  bool // the last window ended inside a sentence or record
}

func (c *cutter) run(ctx context.Context, inputs []Input) {
	c.timer = time.AfterFunc(time.Hour, func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.dispatch()
	})
	defer c.timer.Stop()

	c.columns = c.options.From.Columns
	var err error
	for i := c.options.From.Input; i < len(inputs) && err == nil; i++ {
		err = c.read(ctx, i, inputs[i])
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil && c.open(ctx) == nil {
		c.current.fatal = err
	}
	c.dispatch()
	close(c.work)
	close(c.ordered)
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (c *cutter) read(ctx context.Context, index int, input Input) error {
	source, err := input.Open()
	if err != nil {
		return err
	}
	decoded := compression.NewReaderOf(c.options.Encoding, source, c.options.MaxWindow)
	text := &readAhead{text: decoded, source: source, wanted: c.options.Workers >= manyWorkers}
	if input.Plain {
		text.text = source
	}
	defer text.close()
	if c.options.OnInputEnd != nil {
		c.columns = format.OutputColumns{}
	}
	formats := &c.options.Formats
	described := &format.Input{Name: input.Name, ID: cmp.Or(input.Document, input.Name), Stored: input.Stored, Output: &c.columns}
	units := c.options.guided(newCutters[formats.From](text, described, formats))
	at, from := Position{Input: index}, c.options.From
	if from.Input != index {
		from = at
	}
	var unit format.Unit
	for {
		err := units.Next(&unit)
		switch {
		case err == io.EOF && at.Blocks < from.Blocks:
			return fmt.Errorf("%s: %w", input.Name, ErrInputChanged)
		case err == io.EOF:
			return c.endInput(ctx, at)
		case err != nil:
			return err
		}
		if at.Blocks == 0 {
			described.Encoding = decoded.Encoding()
		}
		at.Blocks, at.Columns = at.Blocks+1, c.columns
		at.Checksum = crc32.Update(at.Checksum, castagnoli, unsafe.Slice(unsafe.StringData(unit.Input), len(unit.Input)))
		switch {
		case at.Blocks > from.Blocks:
			err = c.add(ctx, &unit, at)
		case at.Blocks == from.Blocks && at.Checksum != from.Checksum:
			err = fmt.Errorf("%s: %w", input.Name, ErrInputChanged)
		default:
			err = context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (c *cutter) add(ctx context.Context, unit *format.Unit, end Position) error {
	// A huge sentence fills its window, so no share waits in an open one.
	var share int64
	size := unit.Weight(&c.options.Formats)
	if size >= windowBytes {
		share = min(int64(size), hugeBudget)
		if c.huge.Acquire(ctx, share) != nil {
			return context.Cause(ctx)
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.open(ctx); err != nil {
		return err
	}
	w := c.current
	w.units, w.end, w.share, w.unfinished = append(w.units, *unit), end, share, unit.Unfinished
	w.noteLanguage(unit.Language)
	w.tokens += unit.Tokens
	w.bytes += size
	if w.full() {
		c.dispatch()
	}
	return nil
}

func (c *cutter) endInput(ctx context.Context, end Position) error {
	if c.options.OnInputEnd == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.open(ctx); err != nil {
		return err
	}
	c.current.end, c.current.endsInput = end, true
	c.dispatch()
	return nil
}

// open makes sure that there is a current window. It lets go of the mutex while
// it waits for one.
func (c *cutter) open(ctx context.Context) error {
	if c.current != nil {
		return nil
	}
	c.mutex.Unlock()
	w, err := take(ctx, c.free)
	c.mutex.Lock()
	if err != nil {
		return err
	}
	c.current, w.continued = w, c.inside
	if !c.options.WholeWindows {
		c.timer.Reset(linger)
	}
	return nil
}

func (c *cutter) dispatch() {
	if c.current != nil {
		c.inside = c.current.unfinished
		c.ordered <- c.current
		c.work <- c.current
		c.current = nil
	}
}
