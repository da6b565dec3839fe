package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A shape is a network that could be the preset fast.
type shape struct {
	layers, units, ownUnits int
}

var triedShapes = []shape{{4, 64, 0}, {4, 64, 64}, {3, 64, 0}, {3, 64, 32}, {3, 64, 64}, {5, 48, 48}}

func (s shape) String() string {
	if s.ownUnits > 0 {
		return fmt.Sprintf("%d × %d, %d own", s.layers, s.units, s.ownUnits)
	}
	return fmt.Sprintf("%d × %d", s.layers, s.units)
}

// shapes trains small English students briefly, and sets their accuracy against their speed.
func shapes(l *runner) {
	silver, heldOut := l.labelledByEnLarge()
	gold := slices.Concat(editWords(text(l.split(english, "dev")), func([]string) {}), heldOut)
	dev, words := l.save("shapes-dev", "conllu", 0, gold), l.save("shapes-words", "conllu", len(wordsOf(gold)), strippedText(gold, formOnly))
	const joint = "--decoder do --rounds 2 --reward 1"
	models := each(triedShapes, func(s shape) trained {
		flags := fmt.Sprintf(`--preset fast --layers %d --units %d --set own_units=%d --epochs 3 --batch-words 768 `+
			`--set final_epochs=0 --set segments=false --set predicts=["xpos","feats"]`, s.layers, s.units, s.ownUnits)
		return l.train(english, 1, append(strings.Fields(flags), "--silver", silver.path)...)
	})
	timings := each(models, func(m trained) *timing {
		t := timed(words, 7, "-j 1 --fill all "+joint)
		t.flags = append(t.flags, "-m", m.Path)
		return t
	})
	l.timeAll(timings...)

	t := newTable("Layers × units", "`l2r` UAS", "`r2l` UAS", "`do` UAS", "Gain", "`do` LAS", "Words per CPU second")
	points := series{style: "using 1:2:3 with labels point pt 7 offset 0,0.8"}
	for i, s := range triedShapes {
		alone := each([]string{"l2r", "r2l"}, func(decoder string) float64 {
			return l.eval(dev.path, l.run(nil, "-m", models[i].Path, "--decoder", decoder, words.path)).UAS
		})
		together, rate := l.eval(dev.path, timings[i].output), timings[i].rate()
		gain := together.UAS - slices.Max(alone)
		t.row(s.String(), percent(alone[0]), percent(alone[1]), percent(together.UAS), percent(gain), percent(together.LAS), hundreds(rate))
		points.add(rate/1000, together.LAS, s.String())
	}
	t.WriteString("\n![LAS against parsing speed, for each shape](img/shapes.svg)\n")
	l.publish("training.md", "shapes", t)
	l.plot("shapes", "set xlabel 'Thousands of words per CPU second'; set ylabel 'LAS'; set offsets graph 0.1, graph 0.1, graph 0.1, graph 0.1", points)
}

// labelledByEnLarge has en-large label a sample of each genre. It holds out one run of sentences in 16.
func (l *runner) labelledByEnLarge() (silver corpus, heldOut []byte) {
	const everyNthParagraph, wordsOfAGenre, sentencesOfARun, everyNthRun = 7, 130_000, 20, 16
	var prose, kept []byte
	for _, genre := range genres {
		words := 0
		for i, paragraph := range bytes.SplitAfter(text(filepath.Join(l.text, "en-"+genre+".txt.zst")), []byte("\n\n")) {
			if (i+1)%everyNthParagraph == 0 && words < wordsOfAGenre {
				prose = append(prose, paragraph...)
				words += len(bytes.Fields(paragraph))
			}
		}
	}
	for i, sentence := range bytes.SplitAfter(l.run(prose, "-m", "en-large", "--from", "text"), []byte("\n\n")) {
		if (i+1)/sentencesOfARun%everyNthRun == 0 {
			heldOut = append(heldOut, sentence...)
		} else {
			kept = append(kept, sentence...)
		}
	}
	return l.save("shapes-silver", "conllu", 0, kept), heldOut
}
