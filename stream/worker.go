package stream

import (
	"context"

	"github.com/conllu-parse/conllu-parse/conllu"
)

type worker struct {
	options *Options
	parse   ParseFunc
	encode  func(dst, src []byte) ([]byte, error)

	sentence  conllu.Sentence
	words     []conllu.Word // of the whole window
	sentences [][]conllu.Word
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
	k.parse, err = k.options.NewParser()
	return err
}

func (k *worker) process(w *window) (err error) {
	blocks := k.check(w)
	w.written = k.parse(k.sentences)
	if k.encode == nil {
		w.output = k.format(w.output, blocks)
	} else if k.plain = k.format(k.plain[:0], blocks); len(k.plain) > 0 {
		w.output, err = k.encode(w.output, k.plain)
	}
	// Stale words would keep old chunks of the input alive.
	clear(k.words)
	return err
}

// check gathers the window's words, and returns the blocks that are to be
// written: those before the first fatal one.
func (k *worker) check(w *window) []conllu.Block {
	if cap(k.words) < w.tokens {
		k.words = make([]conllu.Word, 0, w.tokens+windowTokens/8)
	}
	k.words, k.sentences = k.words[:0], k.sentences[:0]
	for i, block := range w.blocks {
		err := k.sentence.Parse(block)
		if err != nil && k.options.OnError != nil {
			w.passed = append(w.passed, err)
			continue
		}
		if err == nil {
			err = k.sentence.Check(k.options.Format)
		}
		if err != nil {
			w.fatal = err
			return w.blocks[:i]
		}
		if start := len(k.words); len(k.sentence.Words) > 0 {
			k.words = append(k.words, k.sentence.Words...)
			k.sentences = append(k.sentences, k.words[start:])
		}
	}
	return w.blocks
}

// format splits each block again. That costs 1 or 2% of parsing, and saves
// keeping a Sentence for every place in a window, each grown to its longest.
func (k *worker) format(dst []byte, blocks []conllu.Block) []byte {
	parsed := k.words
	for _, block := range blocks {
		_ = k.sentence.Parse(block) // check has dealt with any error
		parsed = parsed[copy(k.sentence.Words, parsed):]
		dst = k.sentence.Append(dst, k.options.Format)
	}
	return dst
}
