//go:build unix

package conlluparse_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/stream"
)

// Only tokenising must run at eight times the speed of the whole pipeline, in CPU time. The
// text is the file that $TEXT names, or else the manual. It is repeated to fill a megabyte,
// since on less the cost of starting a run is much of the time of tokenising.
func BenchmarkTokenizeOnly(b *testing.B) {
	paths, err := filepath.Glob(cmp.Or(os.Getenv("TEXT"), "docs/*.md"))
	var text []byte
	for _, path := range paths {
		page, readErr := os.ReadFile(path)
		text, err = append(text, page...), errors.Join(err, readErr)
	}
	if err != nil || len(text) == 0 {
		b.Fatal("no text: ", err)
	}
	text = bytes.Repeat(append(text, "\n\n"...), 1+(1<<20)/len(text))
	timer := func(o conlluparse.Options) func() time.Duration {
		parser, err := conlluparse.Load("en", o)
		if err != nil {
			b.Fatal(err)
		}
		run := func() time.Duration {
			before := cpuTime(b)
			if err := parser.Filter(b.Context(), io.Discard, bytes.NewReader(text)); err != nil {
				b.Fatal(err)
			}
			return cpuTime(b) - before
		}
		run() // the model's pages are read
		return run
	}
	parse, tokenise := timer(conlluparse.Options{From: stream.Text}), timer(conlluparse.Options{From: stream.Text, TokenizeOnly: true})
	var parsing, tokenising time.Duration
	for b.Loop() {
		parsing += parse()
		tokenising += tokenise()
	}
	ratio := parsing.Seconds() / tokenising.Seconds()
	b.ReportMetric(ratio, "times-faster")
	b.ReportMetric(float64(b.N*len(text))/1e6/tokenising.Seconds(), "MB/cpu-s")
	if ratio < 8 {
		b.Errorf("only %.1f times as fast", ratio)
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
