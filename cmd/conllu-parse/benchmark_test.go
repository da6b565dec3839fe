//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/toy/prosemodel"
)

// peakMiB runs the command on copies of a text. It asks /proc, since a child's
// rusage starts from the peak of its parent.
func peakMiB(b *testing.B, text string, copies int, args ...string) (peak float64) {
	cmd, stderr := exec.Command("conllu-parse", args...), &bytes.Buffer{}
	readers := make([]io.Reader, copies)
	for i := range readers {
		readers[i] = strings.NewReader(text)
	}
	cmd.Stdin, cmd.Stderr = io.MultiReader(readers...), stderr
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for highWater := regexp.MustCompile(`VmHWM:\s*(\d+)`); len(done) == 0; time.Sleep(10 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		if match := highWater.FindSubmatch(status); match != nil {
			kib, _ := strconv.Atoi(string(match[1]))
			peak = float64(kib) / 1024
		}
	}
	if err := <-done; err != nil {
		b.Fatalf("%v: %s", err, stderr)
	}
	return peak
}

// The worst inputs within the limits must stay under 512 MiB plus 16 MiB a worker.
func BenchmarkPeakMemory(b *testing.B) {
	sentence := func(words int) string {
		var lines strings.Builder
		for i := range words {
			fmt.Fprintf(&lines, "%d\tgoat\t_\t_\t_\t_\t_\t_\t_\t_\n", i+1)
		}
		return lines.String() + "\n"
	}
	raw, comments := prosemodel.File(b), strings.Repeat("#\n", 16<<20-100)+sentence(1)
	for _, c := range []struct {
		name, text      string
		copies, workers int
		args            []string
	}{
		{"comments", comments, 4, 2, nil},
		{"controls-to-jsonl", strings.ReplaceAll(sentence(4), "goat", strings.Repeat("\x1b", 1<<20-100)), 6, 2, []string{"--to", "jsonl"}},
		{"long-sentences", sentence(9999), 40, 64, nil},
		{"long-sentences-large", sentence(9999), 3, 2, []string{"-m", "en-large"}},
		{"middling-sentences", sentence(500), 1200, 64, nil},
		{"blank-lines", sentence(1) + strings.Repeat(strings.Repeat(" ", 1000)+"\n", 250), 4000, 2, nil},
		{"dense-text", "a!", 1 << 19, 32, []string{"-m", raw, "--from", "text", "--to", "jsonl", "--offsets"}},
		{"wide-table", "text" + strings.Repeat(",x", 10_000) + strings.Repeat("\na", 1500), 1, 2, []string{"-m", raw, "--from", "csv", "--to", "jsonl"}},
		{"wide-vertical", "a" + strings.Repeat("\t", 255) + "\n" + strings.Repeat("a\n", 400) + "\n", 200, 2, []string{"-m", raw, "--from", "vertical", "--to", "vertical"}},
		{"dense-records", `{"text":"` + strings.Repeat("a!", 1<<19) + "\"}\n", 1, 2, []string{"-m", raw, "--from", "jsonl", "--to", "jsonl"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				peak := peakMiB(b, c.text, c.copies, append(c.args, "-j", strconv.Itoa(c.workers))...)
				b.ReportMetric(peak, "peak-MiB")
				if peak > float64(512+16*c.workers) {
					b.Errorf("%.0f MiB with %d workers", peak, c.workers)
				}
			}
		})
	}
}

// Cores should be busy, and the time for each file flat, however small the files are.
func BenchmarkTinyFiles(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			in, out := b.TempDir(), b.TempDir()
			for i := range n {
				if err := writeToy(filepath.Join(in, strconv.Itoa(i)), uint64(i), 5); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				cmd, start := exec.Command("conllu-parse", in, "--output-dir", out), time.Now()
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				b.ReportMetric(float64(cpu.Microseconds())/float64(n), "cpu-µs/file")
				b.ReportMetric(cpu.Seconds()/time.Since(start).Seconds(), "cores")
			}
		})
	}
}
