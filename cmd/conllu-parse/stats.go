package main

import (
	"slices"
	"time"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/cli/files"
	"github.com/conllu-parse/conllu-parse/internal/cli/filter"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// runStats is what --stats writes. The counts include the work of the runs that
// this one resumed.
type runStats struct {
	Complete      bool                   `json:"complete"` // first, for files.Request.RetractStats
	Sentences     int                    `json:"sentences"`
	Words         int                    `json:"words"`
	Languages     map[string]int         `json:"words_by_language"`
	Unparsed      int                    `json:"unparsed_sentences"`
	SkippedFiles  int                    `json:"skipped_files"`
	ForeignWords  int                    `json:"foreign_words"`
	UnknownUPOS   int                    `json:"unknown_upos_words"`
	Agreement     *agreement             `json:"agreement,omitempty"`
	ModelChecksum string                 `json:"model_sha256"`
	Decoder       bidirectional.Settings `json:"decoder"`
	Version       string                 `json:"version"`
	Kernels       string                 `json:"kernels"`
	Workers       int                    `json:"workers"`
	Seconds       float64                `json:"seconds"`
	Skipped       []files.Skip           `json:"skipped,omitempty"`
}

// agreement holds shares between 0 and 1.
type agreement struct {
	Heads     float64 `json:"heads"`
	Sentences float64 `json:"sentences"`
	Converged float64 `json:"sentences_after_decoding"`
}

// writeStats describes the model that parsed the most words.
func (f *filterFlags) writeStats(job *filter.Job, complete bool, elapsed time.Duration) error {
	t := job.Files.Totals
	busiest := slices.MaxFunc(job.Models.Members, func(a, b *builtin.Member) int { return t.Languages[a.Language] - t.Languages[b.Language] })
	model, err := busiest.Load()
	if err != nil {
		return nil // the job has failed with this, before it began
	}
	options, _ := f.parserOptions(model.Decoder(f.method())) // check has tried the flags
	stats := runStats{
		Complete: complete, Sentences: t.Sentences, Words: t.Words, Languages: t.Languages, Unparsed: t.Passed,
		SkippedFiles: len(job.Files.Skipped), Skipped: job.Files.Skipped,
		ForeignWords: t.ForeignWords, UnknownUPOS: t.UnknownUPOS,
		ModelChecksum: model.Checksum(), Decoder: options.Decoder,
		Version: versionName(), Kernels: kernel.Name(), Workers: job.Stream.Workers, Seconds: elapsed.Seconds(),
	}
	if m := stats.Decoder.Method; t.Words > 0 && !f.formats.tokenizeOnly && m != bidirectional.L2R && m != bidirectional.R2L {
		stats.Agreement = &agreement{
			Heads:     float64(t.AgreedHeads) / float64(t.Words),
			Sentences: float64(t.AgreedSentences) / float64(t.Sentences),
			Converged: float64(t.Converged) / float64(t.Sentences),
		}
	}
	text, err := indentedJSON(&stats)
	if err != nil {
		return err
	}
	return job.Files.WriteStats(text)
}
