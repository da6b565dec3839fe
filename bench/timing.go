package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// A timing is one way to run the command over a corpus.
type timing struct {
	corpus
	binary  string // empty for the one that is measured
	flags   []string
	env     []string
	repeats int
	costs   []cost
	output  []byte
}

func timed(c corpus, repeats int, flags string) *timing {
	return &timing{corpus: c, flags: strings.Fields(flags), repeats: repeats}
}

// onAVX2 returns a timing like t that hides the CPU's later instructions from the command.
func (t *timing) onAVX2() *timing {
	plain := *t
	plain.env = []string{"GODEBUG=cpu.avx512f=off"}
	if cpuid.CPU.Has(cpuid.AVXVNNI) {
		plain.env[0] += ",cpu.avxvnni=off"
	}
	return &plain
}

// of returns a timing like t of another binary.
func (t *timing) of(binary string) *timing {
	other := *t
	other.binary = binary
	return &other
}

// rate returns words per CPU second. Like best, it takes the cheapest run, because other
// load on a machine only ever adds time.
func (t *timing) rate() float64 {
	return float64(t.words) / slices.Min(each(t.costs, func(c cost) float64 { return c.cpu.Seconds() }))
}

// best returns the run that took the least wall time.
func (t *timing) best() cost {
	return slices.MinFunc(t.costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
}

// timeAll takes turns, so that a drift in the machine's speed touches all alike.
func (l *runner) timeAll(timings ...*timing) {
	for round := 0; slices.ContainsFunc(timings, func(t *timing) bool { return round < t.repeats }); round++ {
		for _, t := range timings {
			if round < t.repeats {
				var output bytes.Buffer
				cmd := exec.Command(cmp.Or(t.binary, l.binary), append([]string{t.path, "--from", t.format}, t.flags...)...)
				cmd.Stdout, cmd.Stderr, cmd.Env = &output, os.Stderr, append(os.Environ(), t.env...)
				t.costs = append(t.costs, measure(cmd))
				t.output = output.Bytes()
			}
		}
	}
}
