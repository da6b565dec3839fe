package main

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"time"
	"unicode"
)

// memory shows that the peak does not grow with the input, every word of which
// is distinct, nor behind a consumer that stalls.
func memory(l *runner) {
	t := newTable("Words", "Consumer", "Peak MiB")
	for _, run := range []struct {
		copies   int
		consumer string
		sink     io.Writer
	}{{3, "fast", nil}, {300, "fast", nil}, {12, "1 MB/s", throttle(1e6)}} {
		c := l.newCorpus(run.copies, 1)
		cmd := exec.Command(l.binary, "-j", "2", "-m", "en", c.path)
		cmd.Stdout = run.sink
		t.row(hundreds(float64(c.words)), run.consumer, fmt.Sprintf("%.0f", measure(cmd).peakMiB))
	}
	raw, _ := l.keptOut()
	const copies = 40
	endless := bytes.Repeat(bytes.ToLower(bytes.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return ' '
	}, text(raw.path))), copies)
	c := l.save("endless", "text", len(bytes.Fields(endless)), endless)
	t.row(hundreds(float64(c.words))+", as text with no line end or full stop", "fast",
		fmt.Sprintf("%.0f", measure(exec.Command(l.binary, "-j", "2", "-m", "en", "--from", "text", c.path)).peakMiB))
	l.publish(benchmarksPage, "memory", t)
}

// A throttle discards so many bytes a second.
type throttle float64

func (t throttle) Write(p []byte) (int, error) {
	time.Sleep(time.Duration(float64(len(p)) / float64(t) * float64(time.Second)))
	return len(p), nil
}
