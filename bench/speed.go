package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/conllu-parse/conllu-parse/internal/corpus/score"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// udpipeLAS is published for UDPipe 1's beam of 5 on EWT 2.5, given gold tags.
const udpipeLAS = 86.2

// A timing is one way to run the command over the corpus.
type timing struct {
	flags   []string
	repeats int
	costs   []cost
	output  []byte
}

func timed(repeats int, flags string) *timing {
	return &timing{flags: strings.Fields(flags), repeats: repeats}
}

// best returns the quickest run: other load on a machine only ever adds time.
func (t *timing) best() cost {
	return slices.MinFunc(t.costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
}

// timeAll takes turns, so that a drift in the machine's speed touches all alike.
func (l *lab) timeAll(c corpus, timings ...*timing) {
	for round := 0; slices.ContainsFunc(timings, func(t *timing) bool { return round < t.repeats }); round++ {
		for _, t := range timings {
			if round < t.repeats {
				var output bytes.Buffer
				cmd := exec.Command(l.binary, append([]string{c.path}, t.flags...)...)
				cmd.Stdout, cmd.Stderr = &output, os.Stderr
				t.costs, t.output = append(t.costs, measure(cmd)), output.Bytes()
			}
		}
	}
}

// speed times the whole command beside its peers.
func speed(l *lab) {
	c := l.newCorpus(4, 20)
	small, large, stock := timed(5, "-j 1"), timed(2, "-j 1 -m en-large"), timed(1, "-j 1 --engine stock")
	l.timeAll(c, small, large)
	greedy, beam, spacy := l.udpipeRate(c, "beam_search=1", 3), l.udpipeRate(c, "default", 1), l.spacyRate(c)
	l.timeAll(c, stock)

	rate := func(t *timing) float64 { return float64(c.words) / t.best().cpu.Seconds() }
	ratio := func(rate, peer float64) string {
		if peer == 0 {
			return "skipped"
		}
		return fmt.Sprintf("%.2f", rate/peer)
	}
	t := newTable("Parser", "Words per CPU second", "× greedy UDPipe", "× UDPipe's beam", "LAS", "Peak MiB", "First sentence, ms")
	points := series{style: "using 1:2:3 with labels point pt 7 offset 0,1"}
	gold := l.split(english, "test")
	for i, own := range []*timing{small, large} {
		name := builtIn[i].name
		accuracy := l.eval(gold, l.run(stripped(gold, formAndUPOS), "-m", name)).LAS
		t.row(code(name), hundreds(rate(own)), ratio(rate(own), greedy), ratio(rate(own), beam), percent(accuracy),
			fmt.Sprintf("%.0f", own.best().peakMiB), fmt.Sprint(l.firstSentence(name).Milliseconds()))
		points.add(rate(own), accuracy, name)
	}
	for _, peer := range []struct {
		name, las string
		rate      float64
	}{
		{"`en --engine stock`", "", rate(stock)},
		{"UDPipe 1, greedy", "", greedy},
		{"UDPipe 1, beam 5", fmt.Sprint(udpipeLAS, " (published)"), beam},
		{"spaCy `en_core_web_sm`", "", spacy},
	} {
		if peer.rate == 0 {
			t.row(peer.name, "skipped", "", "", peer.las, "", "")
		} else {
			t.row(peer.name, hundreds(peer.rate), ratio(peer.rate, greedy), ratio(peer.rate, beam), peer.las, "", "")
		}
	}
	fmt.Fprintf(&t.Builder, "\n%d words on %s (family %d, %d cores), %s kernels, %s.\n",
		c.words, cpuid.CPU.BrandName, cpuid.CPU.Family, runtime.NumCPU(), kernel.Name(), runtime.Version())
	l.publish(benchmarksPage, "speed", t)
	if beam > 0 {
		points.add(beam, udpipeLAS, "UDPipe, beam 5 (published LAS)")
	}
	l.plot("accuracy-by-speed", "set logscale x; set xrange [1000:400000]; set yrange [85:93]; set xlabel 'Words per CPU second'; set ylabel 'LAS given UPOS'\n"+
		marker(greedy, 85.4, "UDPipe, greedy")+marker(spacy, 85.8, "spaCy"), points)

	details := newTable("Measure", "Result")
	details.row("Tuned engine against stock, per core", fmt.Sprintf("%.0f ×", rate(small)/rate(stock)))
	details.row("Arcs on which they agree, head and label", fmt.Sprintf("%.3f%%", agreement(small.output, stock.output)))
	overheads(details, c)
	l.scaling(details)
	inProcess(details, c, rate(small))
	l.publish(benchmarksPage, "details", details)
}

// marker draws the speed of a peer whose accuracy is not comparable.
func marker(rate, height float64, name string) string {
	if rate == 0 {
		return ""
	}
	return fmt.Sprintf("set arrow from %g, graph 0 to %[1]g, graph 1 nohead dt 2; set label %q at %[1]g, %[3]g offset 0.5,0\n", rate, name, height)
}

func agreement(a, b []byte) float64 {
	left, right, same := wordsOf(a), wordsOf(b), 0
	for i, w := range left {
		if w.Head == right[i].Head && w.Deprel == right[i].Deprel {
			same++
		}
	}
	return score.Percent(same, len(left))
}

func (l *lab) scaling(t *table) {
	// Start-up is serial, so scaling needs a longer run.
	scaling := []*timing{timed(3, "-j 1")}
	for workers := 2; workers <= runtime.NumCPU(); workers *= 2 {
		scaling = append(scaling, timed(3, fmt.Sprint("-j ", workers)))
	}
	long := l.newCorpus(20, 20)
	l.timeAll(long, scaling...)
	for _, s := range scaling {
		wall := s.best().wall.Seconds()
		t.row("Words per second of wall time, "+code(s.flags...),
			fmt.Sprintf("%s (%.2f ×)", hundreds(float64(long.words)/wall), scaling[0].best().wall.Seconds()/wall))
	}
}

// firstSentence returns the median time from the start to the first parsed
// sentence, while the input stays open.
func (l *lab) firstSentence(model string) time.Duration {
	times := make([]time.Duration, 9)
	for i := range times {
		cmd := exec.Command(l.binary, "-m", model)
		in, out, start := must(cmd.StdinPipe()), must(cmd.StdoutPipe()), time.Now()
		check(cmd.Start())
		must(io.WriteString(in, "1\tHello\t_\t_\t_\t_\t_\t_\t_\t_\n\n"))
		must(bufio.NewReader(out).ReadString('\n'))
		times[i] = time.Since(start)
		check(in.Close())
		check(cmd.Wait())
	}
	slices.Sort(times)
	return times[len(times)/2]
}
