package stream

import (
	"context"
	"errors"
	"io"
)

// A writer puts windows out in order.
type writer struct {
	queues
	options *Options
	out     io.Writer
	held    spool // the start of a sentence or record whose end has not been read
	warned  map[error]bool
}

func (r *writer) run(ctx context.Context) error {
	defer r.held.close()
	for {
		w, err := take(ctx, r.ordered)
		if w == nil || err != nil {
			return err
		}
		select {
		case <-w.done:
		case <-ctx.Done():
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := r.write(w); err != nil {
			return err
		}
		if err := r.announce(w); err != nil {
			return err
		}
		r.recycle(w)
	}
}

func (r *writer) write(w *window) error {
	if whole := w.output[:w.whole]; len(whole) > 0 {
		if err := r.held.moveTo(r.out); err != nil {
			return err
		}
		if _, err := r.out.Write(whole); err != nil {
			return err
		}
	}
	return r.held.add(w.output[w.whole:])
}

func (r *writer) announce(w *window) error {
	o := r.options
	for _, warning := range w.warnings {
		if cause := errors.Unwrap(warning); o.OnWarning != nil && !r.warned[cause] {
			r.warned[cause] = true
			o.OnWarning(warning)
		}
	}
	for _, err := range w.passed {
		o.OnError(err)
	}
	if w.written != nil {
		w.written()
	}
	if w.fatal != nil {
		return w.fatal
	}
	if o.OnWritten != nil && !w.unfinished {
		if err := o.OnWritten(w.end); err != nil {
			return err
		}
	}
	if w.endsInput {
		return o.OnInputEnd(w.end.Input)
	}
	return nil
}
