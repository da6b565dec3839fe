// Package progress tells the user how far a run has come.
package progress

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
)

// A Style is a way of reporting.
type Style int

// The styles.
const (
	Silent Style = iota
	Bar          // one line, redrawn, for a terminal
	Lines        // a plain line now and then, for a log
)

var intervals = map[Style]time.Duration{Bar: 250 * time.Millisecond, Lines: 5 * time.Second}

// A Reporter owns the error stream while a run lasts. Its methods may be called
// from any goroutine.
type Reporter struct {
	out   io.Writer
	style Style
	size  int64 // of the input in bytes, or 0 if that is unknown
	read  atomic.Int64
	stop  chan struct{}

	mutex            sync.Mutex
	bar              *progressbar.ProgressBar
	start            time.Time
	sentences, words int
	// What an earlier run did counts towards the total but not the speed.
	earlierWords int
	earlierBytes int64
}

// Start begins reporting on an input of size bytes, 0 if unknown.
func Start(out io.Writer, style Style, size int64) *Reporter {
	r := &Reporter{out: out, style: style, size: size, start: time.Now(), stop: make(chan struct{})}
	if style != Silent {
		go r.tick(intervals[style])
	}
	return r
}

func (r *Reporter) tick(interval time.Duration) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			r.report()
		case <-r.stop:
			return
		}
	}
}

// Write counts input bytes, so that a Reporter can be teed from a reader.
func (r *Reporter) Write(p []byte) (int, error) {
	r.Advance(int64(len(p)))
	return len(p), nil
}

// Advance counts input bytes that need not be read.
func (r *Reporter) Advance(n int64) { r.read.Add(n) }

// Update sets the totals so far.
func (r *Reporter) Update(sentences, words int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.sentences, r.words = sentences, words
}

// RestartClock measures speed and time left from now on, so that work which an
// earlier run did makes neither look better.
func (r *Reporter) RestartClock() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.start = time.Now()
	r.earlierWords = r.words
	r.earlierBytes = r.read.Load()
}

// Println writes a message on a line of its own.
func (r *Reporter) Println(message string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clear()
	_, _ = fmt.Fprintln(r.out, message)
}

// Finish ends the reports. With summary, or if a bar was shown, the totals follow.
func (r *Reporter) Finish(summary bool) {
	close(r.stop)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clear()
	if r.style == Lines || r.style == Bar && (summary || r.bar != nil) {
		_, _ = fmt.Fprintf(r.out, "%s, %s\n", r.counts(), time.Since(r.start).Round(100*time.Millisecond))
	}
	r.style = Silent
}

func (r *Reporter) clear() {
	if r.bar != nil {
		_ = r.bar.Clear() // a broken error stream must not stop the job
	}
}

func (r *Reporter) counts() string {
	speed := float64(r.words-r.earlierWords) / max(time.Since(r.start), time.Millisecond).Seconds()
	return fmt.Sprintf("%s sentences, %s words, %s words/s",
		humanize.Comma(int64(r.sentences)), humanize.Comma(int64(r.words)), humanize.Comma(int64(speed)))
}

func (r *Reporter) report() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	text := r.counts()
	// A bar that is full ends itself. The input is all read before it is all parsed,
	// so the last byte is never counted.
	read := min(r.read.Load(), r.size-1)
	if done := read - r.earlierBytes; done > 0 {
		left := time.Duration(float64(time.Since(r.start)) * float64(r.size-read) / float64(done))
		text += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	switch {
	case r.style == Lines && r.size > 0:
		_, _ = fmt.Fprintf(r.out, "%d%%: %s\n", 100*read/r.size, text)
	case r.style == Lines:
		_, _ = fmt.Fprintln(r.out, text)
	case r.style == Bar:
		if r.bar == nil {
			r.bar = newBar(r.out, r.size)
		}
		_ = r.bar.Set64(max(read, 0))
		r.bar.Describe(text)
	}
}

func newBar(out io.Writer, size int64) *progressbar.ProgressBar {
	const (
		spinner = -1 // the size for which the library draws one
		width   = 8  // in characters, which leaves the line to the counts
	)
	if size == 0 {
		size = spinner
	}
	return progressbar.NewOptions64(size, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(width),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionShowDescriptionAtLineEnd())
}
