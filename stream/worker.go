package stream

import (
	"context"
	"errors"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A worker does all the work on a window, in memory that it reuses for the next.
type worker struct {
	options   *Options
	annotator Annotator
	encode    func(dst, src []byte) ([]byte, error) // nil for plain output

	store     *format.Store
	writer    format.Writer
	documents []*conllu.Document
	plain     []byte
}

func (k *worker) run(ctx context.Context, work <-chan *window) error {
	for {
		w, err := take(ctx, work)
		if w == nil || err != nil {
			return err
		}
		if k.annotator == nil {
			k.start()
		}
		if err := k.process(w); err != nil {
			return err
		}
		w.done <- struct{}{}
	}
}

func (k *worker) start() {
	k.annotator = k.options.NewAnnotator()
	if k.options.NewEncoder != nil {
		k.encode = k.options.NewEncoder()
	}
	k.renewMemory()
}

func (k *worker) renewMemory() {
	formats := &k.options.Formats
	k.store = &format.Store{Options: formats, Tokenise: k.annotator.Tokenise}
	k.writer, k.plain = newWriters[formats.To](formats), nil
}

func (k *worker) process(w *window) (err error) {
	units := k.split(w)
	k.documents = k.documents[:0]
	for i := range units {
		k.documents = append(k.documents, &units[i].Document)
	}
	w.written = k.annotator.Annotate(k.documents)

	whole := len(units)
	for whole > 0 && units[whole-1].Unfinished {
		whole--
	}
	w.output, err = k.appendEncoded(w.output, units[:whole])
	w.whole = len(w.output)
	if err == nil {
		w.output, err = k.appendEncoded(w.output, units[whole:])
	}
	k.store.Reset()
	if w.share > 0 {
		k.renewMemory() // let go of what a huge sentence grew
	}
	return err
}

// split gives the window's units their sentences, and returns those before any fault
// that ends the run.
func (k *worker) split(w *window) []format.Unit {
	for i := range w.units {
		u := &w.units[i]
		for _, fault := range split(u, k.store) {
			format.NameEncoding(fault, u.From.Encoding)
			if _, fatal := errors.AsType[format.Fatal](fault); fatal || k.options.OnError == nil {
				w.fatal = fault
				return w.units[:i]
			}
			w.passed = append(w.passed, fault)
		}
		if u.Warning != nil {
			w.warnings = append(w.warnings, u.Warning)
		}
	}
	return w.units
}

// split gives a unit its sentences, and returns its faults.
func split(u *format.Unit, store *format.Store) []error {
	if u.Source != nil && !u.Unparsed {
		if err := u.Source.Split(u, store); err != nil {
			u.Fail(err)
		}
	}
	if u.Fault != nil {
		return []error{u.Fault}
	}
	return u.Mended
}

func (k *worker) appendEncoded(dst []byte, units []format.Unit) ([]byte, error) {
	if k.encode == nil {
		return k.appendPlain(dst, units), nil
	}
	k.plain = k.appendPlain(k.plain[:0], units)
	if len(k.plain) == 0 {
		return dst, nil
	}
	return k.encode(dst, k.plain)
}

// appendPlain takes the lossless way where a unit stays in a format that has one.
func (k *worker) appendPlain(dst []byte, units []format.Unit) []byte {
	formats := &k.options.Formats
	for i := range units {
		u := &units[i]
		if rewriter, lossless := u.Source.(format.Rewriter); lossless && formats.From == formats.To {
			dst = rewriter.Rewrite(dst, &u.Document, formats)
		} else {
			dst = k.writer.Append(dst, &u.Document)
		}
	}
	return dst
}
