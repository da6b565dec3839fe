package stream

import (
	"context"
	"errors"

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
	whole := len(blocks)
	for whole > 0 && blocks[whole-1].Unfinished {
		whole--
	}
	if w.output, err = k.encoded(w.output, blocks[:whole]); err == nil {
		w.whole = len(w.output)
		w.output, err = k.encoded(w.output, blocks[whole:])
	}
	// Stale words would keep old chunks of the input alive.
	clear(k.words)
	if _ = k.sentence.Parse(conllu.Block{}); w.share > 0 {
		k.sentence, k.plain = conllu.Sentence{}, nil
	}
	return err
}

func (k *worker) encoded(dst []byte, blocks []conllu.Block) ([]byte, error) {
	if k.encode == nil {
		return k.format(dst, blocks), nil
	}
	if k.plain = k.format(k.plain[:0], blocks); len(k.plain) == 0 {
		return dst, nil
	}
	return k.encode(dst, k.plain)
}

var errJoined = errors.New("a sentence starts with no blank line before it; if it belongs to the one above, mend the IDs")

// check gathers the window's words, and returns the blocks that are to be
// written: those before the first fatal one.
func (k *worker) check(w *window) []conllu.Block {
	if cap(k.words) < w.tokens {
		k.words = make([]conllu.Word, 0, w.tokens+windowTokens/8)
	}
	k.words, k.sentences = k.words[:0], k.sentences[:0]
	for i, block := range w.units {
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
			return w.units[:i]
		}
		if block.Joined {
			w.warnings = append(w.warnings, k.sentence.ErrorAt(0, errJoined))
		}
		if start := len(k.words); len(k.sentence.Words) > 0 {
			k.words = append(k.words, k.sentence.Words...)
			k.sentences = append(k.sentences, k.words[start:])
		}
	}
	return w.units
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
