package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
)

// A trainingLog writes lines to standard error and, on a terminal, a bar below
// them. Elsewhere a line each minute gives the time left.
type trainingLog struct {
	quiet, onTerminal bool
	bar               *progressbar.ProgressBar
	start, reported   time.Time
	earlier           int // the words of the run that this one resumed
}

func newTrainingLog(quiet bool) *trainingLog {
	return &trainingLog{quiet: quiet, onTerminal: terminal.Is(os.Stderr)}
}

func (l *trainingLog) println(line string) {
	if !l.quiet {
		l.close()
		fmt.Fprintln(os.Stderr, terminal.Safe(line))
	}
}

func (l *trainingLog) progress(words, total int) {
	interval := time.Minute
	if l.onTerminal {
		interval = time.Second / 4
	}
	if l.start.IsZero() {
		l.start, l.reported, l.earlier = time.Now(), time.Now(), words
	}
	if l.quiet || time.Since(l.reported) < interval || words == l.earlier {
		return
	}
	l.reported = time.Now()
	speed := float64(words-l.earlier) / time.Since(l.start).Seconds()
	text := fmt.Sprintf("%.0f words/s, %s left", speed, time.Duration(float64(total-words)/speed)*time.Second)
	if !l.onTerminal {
		l.println(fmt.Sprintf("%d%%: %s", 100*words/total, text))
		return
	}
	if l.bar == nil {
		l.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	_ = l.bar.Set(words) // a broken error stream must not stop the job
	l.bar.Describe(text)
}

// close takes the bar off the screen, until the next progress.
func (l *trainingLog) close() {
	if l.bar != nil {
		_ = l.bar.Clear()
	}
}
