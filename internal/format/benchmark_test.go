//go:build unix

package format

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/toy/prose"
)

type sample struct {
	name string
	from Format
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
		{"conllu", CoNLLU, treebank},
		{"text", Text, strings.Join(paragraphs, "\n\n")},
		{"one-paragraph", Text, strings.Join(texts, "\n")},
		{"lines", Lines, strings.Join(texts, "\n")},
		{"jsonl", JSONL, `{"id":1,"text":"` + strings.Join(paragraphs, "\"}\n"+`{"id":1,"text":"`) + `"}`},
		{"vertical", Vertical, convert(strings.NewReader(treebank), Options{To: Vertical}).output},
	}
}

func (s sample) cut(t testing.TB, to Format) (units []Unit, o *Options, words int) {
	o = &Options{From: s.from, To: to, Tokeniser: prose.Tokeniser(), Offsets: IsRaw(s.from)}
	if err := o.Prepare(); err != nil {
		t.Fatal(err)
	}
	var u Unit
	for cutter := NewCutter(strings.NewReader(s.text), Input{}, o); cutter.Next(&u) == nil; {
		units = append(units, u)
	}
	for _, sentence := range NewConverter(o).Read(units).Sentences {
		words += len(sentence)
	}
	return units, o, words
}

func TestNothingIsAllocatedForEachWord(t *testing.T) {
	for _, s := range samples(200) {
		for _, to := range []Format{CoNLLU, JSONL, Vertical} {
			units, o, words := s.cut(t, to)
			c, output := NewConverter(o), []byte(nil)
			if n := testing.AllocsPerRun(2, func() { output = c.Append(output[:0], 0, c.Read(units).Units) }); n > float64(words)/2 {
				t.Errorf("%s to %s: %v allocations for %d words", s.name, Names[to], n, words)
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
			_, o, words := s.cut(b, CoNLLU)
			compressed, err := compression.ForName(".zst")()(nil, []byte(s.text))
			if err != nil {
				b.Fatal(err)
			}
			var u Unit
			perWord(b, words, func() {
				for cutter := NewCutter(compression.NewReader(bytes.NewReader(compressed), 0), Input{}, o); cutter.Next(&u) != io.EOF; {
				}
			})
		})
	}
}

// A worker's own share is the time of raw text less that of the tokeniser alone.
func BenchmarkReadAndWrite(b *testing.B) {
	all := samples(400)
	b.Run("tokeniser-alone", func(b *testing.B) {
		units, o, words := all[1].cut(b, CoNLLU)
		segmenter := o.Tokeniser.NewSegmenter()
		var tokens []segment.Token
		perWord(b, words, func() {
			for i := range units {
				tokens = segmenter.Append(tokens[:0], units[i].text, segment.Running, 0)
			}
		})
	})
	for _, s := range all {
		for _, to := range []Format{CoNLLU, JSONL, Vertical} {
			b.Run(s.name+"-to-"+Names[to], func(b *testing.B) {
				units, o, words := s.cut(b, to)
				c, output := NewConverter(o), []byte(nil)
				b.ReportAllocs()
				perWord(b, words, func() {
					batch := c.Read(units)
					chain(batch.Sentences)
					output = c.Append(output[:0], 0, batch.Units)
				})
			})
		}
	}
}
