package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

// A timing is one way to run the command over a corpus.
type timing struct {
	corpus
	flags   []string
	env     []string
	repeats int
	costs   []cost
	output  []byte
}

func timed(c corpus, repeats int, flags string) *timing {
	return &timing{corpus: c, flags: strings.Fields(flags), repeats: repeats}
}

// onAVX2 hides the CPU's later instructions from the command.
func (t *timing) onAVX2() *timing {
	plain := *t
	plain.env = []string{"GODEBUG=cpu.avx512f=off"}
	if cpuid.CPU.Has(cpuid.AVXVNNI) {
		plain.env[0] += ",cpu.avxvnni=off"
	}
	return &plain
}

func (t *timing) rate() float64 { return float64(t.words) / t.best().cpu.Seconds() }

// best returns the quickest run: other load on a machine only ever adds time.
func (t *timing) best() cost {
	return slices.MinFunc(t.costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
}

// timeAll takes turns, so that a drift in the machine's speed touches all alike.
func (l *lab) timeAll(timings ...*timing) {
	for round := 0; slices.ContainsFunc(timings, func(t *timing) bool { return round < t.repeats }); round++ {
		for _, t := range timings {
			if round < t.repeats {
				var output bytes.Buffer
				cmd := exec.Command(l.binary, append([]string{t.path, "--from", t.format}, t.flags...)...)
				cmd.Stdout, cmd.Stderr, cmd.Env = &output, os.Stderr, append(os.Environ(), t.env...)
				t.costs, t.output = append(t.costs, measure(cmd)), output.Bytes()
			}
		}
	}
}

// speed times the whole command beside its peers.
func speed(l *lab) {
	raw, tokenised := l.keptOut()
	own := [][2]*timing{
		{timed(tokenised, 7, "-j 1"), timed(raw, 7, "-j 1")},
		{timed(tokenised, 2, "-j 1 -m en-large"), timed(raw, 2, "-j 1 -m en-large")},
	}
	plain := each(own, func(runs [2]*timing) [2]*timing { return [2]*timing{runs[0].onAVX2(), runs[1].onAVX2()} })
	var all []*timing
	for _, runs := range slices.Concat(own, plain) {
		all = append(all, runs[:]...)
	}
	l.timeAll(all...)
	parser, pipeline, spacy := l.udpipeRate(tokenised, 3), l.udpipeRate(raw, 1), l.spacyRate(raw)

	ratio := func(rate, peer float64) string {
		if peer == 0 {
			return "skipped"
		}
		return fmt.Sprintf("%.1f", rate/peer)
	}
	t := newTable("Words per CPU second", "CoNLL-U in", "× UDPipe", "Raw text in", "× UDPipe", "× spaCy", "First sentence, ms")
	points := series{style: "using 1:2:3 with labels point pt 7 offset 0,1"}
	gold := l.split(english, "test")
	row := func(title string, runs [2]*timing, first string) {
		t.row(title, hundreds(runs[0].rate()), ratio(runs[0].rate(), parser),
			hundreds(runs[1].rate()), ratio(runs[1].rate(), pipeline), ratio(runs[1].rate(), spacy), first)
	}
	for i, runs := range own {
		name := builtIn[i].name
		row(code(name), runs, fmt.Sprint(l.firstSentence(name).Milliseconds()))
		if kernel.Rounding() == "amd64" && kernel.Name() != "avx2" {
			row(code(name)+" held to AVX2", plain[i], "")
		}
		if !bytes.Equal(runs[1].output, plain[i][1].output) {
			log.Fatalf("bench: %s gives other bytes on AVX2", name)
		}
		points.add(runs[1].rate(), l.eval(gold, l.run(rawText(gold), "-m", name, "--from", "text")).LAS, name)
	}
	if client := l.clientRate(raw); client > 0 {
		t.row("`en` through Python's `pipe`, both processes", "", "", hundreds(client), ratio(client, pipeline), ratio(client, spacy), "")
	}
	t.row("UDPipe 1, greedy", hundreds(parser), "", hundreds(pipeline), "", "", "")
	t.row("spaCy `en_core_web_sm`, no NER", "", "", hundreds(spacy), "", "", "")
	fmt.Fprintf(&t.Builder, "\n%d words on %s (family %d, %d cores), %s kernels, %s.\n",
		raw.words, cpuid.CPU.BrandName, cpuid.CPU.Family, runtime.NumCPU(), kernel.Name(), runtime.Version())
	l.publish(benchmarksPage, "speed", t)
	if pipeline > 0 {
		points.add(pipeline, udpipe1English.las, "UDPipe 1")
	}
	l.plot("accuracy-by-speed", "set logscale x; set xrange [1000:400000]; set yrange [75:92]\n"+
		"set xlabel 'Words per CPU second, from raw text'; set ylabel 'LAS on EWT test, from raw text'\n"+
		speedMarker(spacy, "spaCy (labels not UD)")+scoreMarker(stanzaLAS, "Stanza (not timed)")+scoreMarker(udpipe2English.las, "UDPipe 2 (not timed)"), points)

	details := newTable("Measure", "Result")
	l.againstStock(details)
	overheads(details, tokenised)
	l.scaling(details, raw)
	for i, c := range []corpus{tokenised, raw} {
		serialPart(details, c, own[0][i].rate())
	}
	l.publish(benchmarksPage, "stages", stages(details, tokenised, raw))
	l.publish(benchmarksPage, "details", details)
}

// speedMarker and scoreMarker draw a peer of which only one figure is comparable.
func speedMarker(rate float64, name string) string {
	if rate == 0 {
		return ""
	}
	return fmt.Sprintf("set arrow from %g, graph 0 to %[1]g, graph 1 nohead dt 2; set label %q at %[1]g, 80 offset 0.5,0\n", rate, name)
}

func scoreMarker(las float64, name string) string {
	return fmt.Sprintf("set arrow from graph 0, first %g to graph 1, first %[1]g nohead dt 3; set label %q at 1100, %[1]g offset 0,0.5\n", las, name)
}

func (l *lab) againstStock(t *table) {
	input := stripped(l.split(english, "dev"), formOnly)
	c := l.save("dev", "conllu", len(wordsOf(l.run(input))), input)
	tuned, stock := timed(c, 3, "-j 1"), timed(c, 1, "-j 1 --engine stock")
	l.timeAll(tuned, stock)
	t.row("Tuned engine against stock, per core", fmt.Sprintf("%.0f ×", tuned.rate()/stock.rate()))
	t.row("Arcs on which they agree, head and label", fmt.Sprintf("%.2f%%", agreement(tuned.output, stock.output)))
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

func (l *lab) scaling(t *table, c corpus) {
	// Start-up is serial, so scaling needs a longer run.
	const copies = 5
	long := l.save("long", c.format, copies*c.words, bytes.Repeat(text(c.path), copies))
	var scaling []*timing
	for workers := 1; workers <= runtime.NumCPU(); workers *= 2 {
		scaling = append(scaling, timed(long, 4, fmt.Sprint("-j ", workers)))
	}
	l.timeAll(scaling...)
	for _, s := range scaling {
		wall := s.best().wall.Seconds()
		t.row("Words of text per second of wall time, "+code(s.flags...),
			fmt.Sprintf("%s (%.2f ×)", hundreds(float64(long.words)/wall), scaling[0].best().wall.Seconds()/wall))
	}
}

// firstSentence returns the median time from the start to the first parsed
// sentence, while the input stays open.
func (l *lab) firstSentence(model string) time.Duration {
	times := make([]time.Duration, 9)
	for i := range times {
		cmd := exec.Command(l.binary, "-m", model, "--from", "text")
		in, out, start := must(cmd.StdinPipe()), must(cmd.StdoutPipe()), time.Now()
		check(cmd.Start())
		must(io.WriteString(in, "Hello there.\n\n"))
		must(bufio.NewReader(out).ReadString('\n'))
		times[i] = time.Since(start)
		check(in.Close())
		check(cmd.Wait())
	}
	slices.Sort(times)
	return times[len(times)/2]
}
