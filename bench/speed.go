package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// A trial is the timings of one model on one set of kernels.
type trial struct{ tokenised, raw *timing }

func (t trial) with(change func(*timing) *timing) trial {
	return trial{change(t.tokenised), change(t.raw)}
}

// trials are those of one model. Where AVX2 is the best that the CPU has, or it has none,
// the two are the same.
type trials struct{ native, avx2 trial }

func newTrials(native trial) trials {
	if kernel.Rounding() != "amd64" || kernel.Name() == "avx2" {
		return trials{native, native}
	}
	return trials{native, native.with((*timing).onAVX2)}
}

func (t trials) timings() []*timing {
	if t.avx2 == t.native {
		return []*timing{t.native.tokenised, t.native.raw}
	}
	return []*timing{t.native.tokenised, t.native.raw, t.avx2.tokenised, t.avx2.raw}
}

// peerRates are in words per CPU second, and 0 for a peer that is not installed.
type peerRates struct{ udpipeParser, udpipe, spacy, client float64 }

// speed times the whole command beside its last release and its peers.
func speed(l *runner) {
	raw, tokenised := l.keptOut()
	oldBinary := l.baselineBinary()
	en := newTrials(trial{timed(tokenised, 7, "-j 1"), timed(raw, 7, "-j 1")})
	old := newTrials(en.native.with(func(t *timing) *timing { return t.of(oldBinary) }))
	large := newTrials(trial{timed(tokenised, 2, "-j 1 -m en-large"), timed(raw, 2, "-j 1 -m en-large")})
	l.timeAll(slices.Concat(en.timings(), old.timings(), large.timings())...)
	peers := peerRates{l.udpipeRate(tokenised, 3), l.udpipeRate(raw, 1), l.spacyRate(raw), l.clientRate(raw)}

	t := newTable("Words per CPU second", "CoNLL-U in", "× UDPipe", "Raw text in", "× UDPipe", "× spaCy", "LAS from raw text", "First sentence, ms")
	row := func(title string, runs trial, las, first string) {
		t.row(title, hundreds(runs.tokenised.rate()), ratio(runs.tokenised.rate(), peers.udpipeParser),
			hundreds(runs.raw.rate()), ratio(runs.raw.rate(), peers.udpipe), ratio(runs.raw.rate(), peers.spacy), las, first)
	}
	points := series{style: "using 1:2:3 with labels point pt 7 offset 0,1"}
	gold := l.split(english, "test")
	for _, m := range []struct {
		name, binary string
		flags        []string
		trials
	}{{"en", l.binary, nil, en}, {"en-large", l.binary, []string{"-m", "en-large"}, large}, {"en at " + baseline, oldBinary, nil, old}} {
		if !bytes.Equal(m.native.raw.output, m.avx2.raw.output) {
			log.Fatalf("bench: %s gives other bytes on AVX2", m.name)
		}
		args := append([]string{"--from", "text"}, m.flags...)
		parse := exec.Command(m.binary, args...)
		parse.Stdin = bytes.NewReader(rawText(gold))
		las := l.eval(gold, must(parse.Output())).LAS
		row(m.name, m.native, percent(las), fmt.Sprint(firstSentence(m.binary, args).Milliseconds()))
		if m.avx2 != m.native {
			row(m.name+", held to AVX2", m.avx2, "", "")
		}
		points.add(m.native.raw.rate(), las, m.name)
	}
	if client := peers.client; client > 0 {
		t.row("en through Python's `pipe`, both processes", "", "", hundreds(client), ratio(client, peers.udpipe), ratio(client, peers.spacy), "", "")
	}
	if peers.udpipe > 0 {
		t.row("UDPipe 1, greedy", hundreds(peers.udpipeParser), "", hundreds(peers.udpipe), "", "", "", "")
	}
	if peers.spacy > 0 {
		t.row("spaCy `en_core_web_sm`, no NER", "", "", hundreds(peers.spacy), "", "", "", "")
	}
	fmt.Fprintf(&t.Builder, "\n%d words on %s (family %d, %d cores), %s kernels, %s. At that speed, en takes %.1f CPU hours for a billion words of raw text.\n",
		raw.words, cpuid.CPU.BrandName, cpuid.CPU.Family, runtime.NumCPU(), kernel.Name(), runtime.Version(), 1e9/en.native.raw.rate()/time.Hour.Seconds())
	l.publish(benchmarksPage, "speed", t)
	l.publish(benchmarksPage, "ratios", l.ratios(en, old, peers))

	if peers.udpipe > 0 {
		points.add(peers.udpipe, udpipe1English.las, "UDPipe 1")
	}
	l.plot("accuracy-by-speed", "set logscale x; set xrange [1000:500000]; set yrange [75:92]\n"+
		"set xlabel 'Words per CPU second, from raw text'; set ylabel 'LAS on EWT test, from raw text'\n"+
		speedMarker(peers.spacy, "spaCy (labels not UD)")+scoreMarker(stanzaLAS, "Stanza (not timed)")+
		scoreMarker(udpipe2English.las, "UDPipe 2 (not timed)"), points)
}

func ratio(rate, peer float64) string {
	if peer == 0 {
		return "skipped"
	}
	return fmt.Sprintf("%.1f", rate/peer)
}

// ratios sets the speeds against their targets.
func (l *runner) ratios(en, old trials, peers peerRates) *table {
	t := newTable("Speed of", "Against", "Ratio", "Target")
	row := func(what, against string, rate, other, target float64) {
		result := "skipped"
		if rate > 0 && other > 0 {
			result = fmt.Sprintf("%.2f", rate/other)
			if rate/other < target {
				result += ", missed"
			}
		}
		t.row(what, against, result, fmt.Sprint(target))
	}
	row("`en` on raw text, language choice included", baseline, en.native.raw.rate(), old.native.raw.rate(), 1.3)
	if kernel.Rounding() == "amd64" {
		row("The same, both held to AVX2", baseline, en.avx2.raw.rate(), old.avx2.raw.rate(), 1.3)
		row("`en` on CoNLL-U, held to AVX2", "UDPipe 1's greedy parser", en.avx2.tokenised.rate(), peers.udpipeParser, 4)
	}
	row("Python's `pipe`, both processes", "The command", peers.client, en.native.raw.rate(), 0.7)
	const repeats = 7
	long := l.lengthened(en.native.raw.corpus)
	plain, tokens := timed(long, repeats, "-j 1"), timed(long, repeats, "-j 1 --tokenize-only")
	entities, enhanced := timed(long, repeats, "-j 1 --entities"), timed(long, repeats, "-j 1 --deps enhanced")
	l.timeAll(plain, tokens, entities, enhanced)
	row("`--tokenize-only`", "No flags", tokens.rate(), plain.rate(), 8)
	row("`--entities`", "No flags", entities.rate(), plain.rate(), 0.95)
	row("`--deps enhanced`", "No flags", enhanced.rate(), plain.rate(), 0.95)
	others := l.otherModels()
	slowest, median := others[0], others[len(others)/2]
	row("The slowest other model, "+code(slowest.name), "`en`", slowest.share, 1, 0.75)
	row("The median one, "+code(median.name), "`en`", median.share, 1, 0.75)
	return t
}

// A modelSpeed is a model's words per CPU second, as a share of en's.
type modelSpeed struct {
	name  string
	share float64
}

// otherModels times each other language's model on its own test text, and returns the slowest first.
func (l *runner) otherModels() []modelSpeed {
	var speeds []modelSpeed
	englishText := l.repeatedText(english)
	for _, set := range testSets() {
		name := set.model.Name
		if set.Folder != english && set.Folder == set.model.Treebanks[0].Folder {
			speeds = append(speeds, modelSpeed{name, l.speedBesideEnglish(set, englishText)})
		}
	}
	slices.SortFunc(speeds, func(a, b modelSpeed) int { return cmp.Compare(a.share, b.share) })
	return speeds
}

// repeatedText repeats a treebank's test text to make 100,000 words or so.
func (l *runner) repeatedText(treebank string) corpus {
	gold := l.split(treebank, "test")
	words := len(wordsOf(text(gold)))
	copies := 100_000/words + 1
	return l.save("repeated-"+treebank, "text", copies*words, bytes.Repeat(append(rawText(gold), "\n\n"...), copies))
}

// speedBesideEnglish times en anew each time, so that the two take turns.
func (l *runner) speedBesideEnglish(set testSet, englishText corpus) float64 {
	const repeats = 3
	own, en := timed(l.repeatedText(set.Folder), repeats, "-j 1 -m "+set.model.Name), timed(englishText, repeats, "-j 1 -m en")
	l.timeAll(own, en)
	return own.rate() / en.rate()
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

// firstSentence returns the median time from the start to the first parsed
// sentence, while the input stays open.
func firstSentence(binary string, args []string) time.Duration {
	times := make([]time.Duration, 9)
	for i := range times {
		cmd := exec.Command(binary, args...)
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
