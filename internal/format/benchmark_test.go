//go:build unix

package format_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
	"github.com/conllu-parse/conllu-parse/stream"
)

type sample struct {
	name string
	from format.Format
	text string
}

func samples(sentences int) []sample {
	texts := prose.Sentences(1, sentences)
	var paragraphs []string
	for group := range slices.Chunk(texts, 5) {
		paragraphs = append(paragraphs, strings.Join(group, " "))
	}
	treebank := prose.Treebank(1, sentences)
	return []sample{
		{"conllu", format.CoNLLU, treebank},
		{"text", format.Text, strings.Join(paragraphs, "\n\n")},
		{"one-paragraph", format.Text, strings.Join(texts, "\n")},
		{"lines", format.Lines, strings.Join(texts, "\n")},
		{"jsonl", format.JSONL, `{"id":1,"text":"` + strings.Join(paragraphs, "\"}\n"+`{"id":1,"text":"`) + `"}`},
		{"vertical", format.Vertical, formattest.Convert(strings.NewReader(treebank), formattest.Options{To: format.Vertical}).Output},
	}
}

// run passes the sample through one worker, and returns the number of its words.
func (s sample) run(t testing.TB, to format.Format) (words int) {
	o := formattest.Options{From: s.from, To: to, Offsets: true, Annotate: func(s *conllu.Sentence) { words += len(s.Words) }}
	if err := stream.Run(t.Context(), io.Discard, inputOf([]byte(s.text)), o.Stream()); err != nil {
		t.Fatal(err)
	}
	return words
}

func inputOf(data []byte) []stream.Input {
	return []stream.Input{{Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}}
}

func TestNothingIsAllocatedForEachWord(t *testing.T) {
	for _, s := range samples(400) {
		for _, to := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical} {
			words := s.run(t, to)
			if n := testing.AllocsPerRun(1, func() { s.run(t, to) }); n > float64(words)/2 {
				t.Errorf("%s to %s: %v allocations for %d words", s.name, format.Names[to], n, words)
			}
		}
	}
}

// perWord reports CPU time, which a busy machine does not inflate.
func perWord(b *testing.B, words int, run func()) {
	spent := func() int64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	before := spent()
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(spent()-before)/float64(b.N*words), "cpu-ns/word")
}

// To feed 32 workers of 200,000 words a second, the serial part has 156 ns a word.
func BenchmarkDecompressAndCut(b *testing.B) {
	for _, s := range samples(20_000) {
		b.Run(s.name, func(b *testing.B) {
			compressed, err := compression.ForName(".zst")()(nil, []byte(s.text))
			if err != nil {
				b.Fatal(err)
			}
			o := formattest.Options{From: s.from}.Stream()
			o.Guide = func(units format.Cutter) format.Cutter {
				return cutterFunc(func(u *format.Unit) error {
					for {
						if err := units.Next(u); err != nil {
							return err
						}
					}
				})
			}
			perWord(b, s.run(b, format.CoNLLU), func() {
				if err := stream.Run(b.Context(), io.Discard, inputOf(compressed), o); err != nil {
					b.Fatal(err)
				}
			})
		})
	}
}

// All that a run does but parse.
func BenchmarkReadAndWrite(b *testing.B) {
	for _, s := range samples(20_000) {
		for _, to := range []format.Format{format.CoNLLU, format.JSONL, format.Vertical} {
			b.Run(s.name+"-to-"+format.Names[to], func(b *testing.B) {
				b.ReportAllocs()
				perWord(b, s.run(b, to), func() { s.run(b, to) })
			})
		}
	}
}
