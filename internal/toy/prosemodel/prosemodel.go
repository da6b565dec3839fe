// Package prosemodel trains a tiny model for tests, which reads the text of package
// prose and fills every column.
package prosemodel

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
	"github.com/conllu-parse/conllu-parse/internal/train"
	"github.com/conllu-parse/conllu-parse/spagomodel/card"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

var trained = sync.OnceValues(func() ([]byte, error) {
	r, err := recipe.Preset("default")
	if err != nil {
		return nil, err
	}
	r.WordSize, r.TagSize, r.Layers, r.Units, r.MoveHidden, r.LabelHidden, r.TagHidden = 16, 16, 1, 16, 16, 16, 16
	r.Epochs, r.BatchWords, r.Rate = 10, 40, 0.03
	r.InputDropout, r.Dropout, r.WeightDropout, r.HeadDropout, r.Variants = 0.1, 0, 0, 0, 0
	r.SharedTrunk = true
	source := func(seed uint64, n int) train.Source {
		return train.Source{Name: "prose", Reader: strings.NewReader(prose.Treebank(seed, n))}
	}
	ctx := context.Background()
	job := train.Job{Card: card.Card{Recipe: r}, Corpus: train.NewCorpus(&r, spelling.Current()), Workers: 1, Log: func(string) {}}
	if err := errors.Join(job.Corpus.ReadTreebank(ctx, source(1, 80), false), job.Dev.Read(ctx, source(2, 10))); err != nil {
		return nil, err
	}
	return job.Run(ctx)
})

// File returns the path of the model, which is trained once in a process.
func File(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prose.model")
	data, err := trained()
	if err := errors.Join(err, os.WriteFile(path, data, 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}
