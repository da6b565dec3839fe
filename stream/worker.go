package stream

import (
	"context"

	"github.com/conllu-parse/conllu-parse/internal/format"
)

type worker struct {
	options   *Options
	formats   *format.Options
	converter *format.Converter
	parse     ParseFunc
	encode    func(dst, src []byte) ([]byte, error)
	plain     []byte
}

func (k *worker) run(ctx context.Context, work <-chan *window) error {
	for {
		w, err := take(ctx, work)
		if w == nil || err != nil {
			return err
		}
		if err := k.start(); err != nil {
			return err
		}
		if err := k.process(w); err != nil {
			return err
		}
		w.done <- struct{}{}
	}
}

func (k *worker) start() (err error) {
	if k.parse != nil {
		return nil
	}
	if k.options.NewEncoder != nil {
		k.encode = k.options.NewEncoder()
	}
	k.converter = format.NewConverter(k.formats)
	k.parse, err = k.options.NewParser()
	return err
}

func (k *worker) process(w *window) (err error) {
	batch := k.converter.Read(w.units)
	if w.passed, w.warnings = batch.Passed, batch.Warnings; batch.Fatal != nil {
		w.fatal = batch.Fatal
	}
	w.written = k.parse(batch.Sentences)
	whole := batch.Units
	for whole > 0 && w.units[whole-1].Unfinished {
		whole--
	}
	if w.output, err = k.encoded(w.output, 0, whole); err == nil {
		w.whole = len(w.output)
		w.output, err = k.encoded(w.output, whole, batch.Units)
	}
	if k.converter.Reset(); w.share > 0 {
		k.converter, k.plain = format.NewConverter(k.formats), nil // let go of what a huge sentence grew
	}
	return err
}

func (k *worker) encoded(dst []byte, first, end int) ([]byte, error) {
	if k.encode == nil {
		return k.converter.Append(dst, first, end), nil
	}
	if k.plain = k.converter.Append(k.plain[:0], first, end); len(k.plain) == 0 {
		return dst, nil
	}
	return k.encode(dst, k.plain)
}
