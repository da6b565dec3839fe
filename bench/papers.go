package main

import (
	"fmt"
	"slices"
	"strings"
)

const papersPage = "papers.md"

// renSun rebuilds Ren and Sun's Table 3 and Figure 2.
func renSun(l *lab) {
	t := newTable("Oracle", "Dev UAS", "Dev LAS", "Dev UEM", "Test UAS", "Test LAS", "Test UEM")
	var curves []series
	for _, row := range []struct{ oracle, paper string }{
		{"standard", "81.38 77.68 22.00 82.82 79.27 25.40"},
		{"hybrid", "81.91 78.14 22.60 83.65 80.19 27.20"},
	} {
		models, cells := l.seeds(chinese, "--preset", "ren-sun", "--oracle", row.oracle, "--epochs", "12"), []string{row.oracle}
		for _, split := range []string{"dev", "test"} {
			gold := l.split(chinese, split)
			runs := each(models, func(m trained) scores {
				return l.eval(gold, l.run(nil, "-m", m.Path, "--decoder", "l2r", gold), "--no-punct")
			})
			cells = append(cells, spread(runs, uas), spread(runs, las), spread(runs, uem))
			if split == "dev" {
				curves = append(curves, recallByLength(row.oracle, runs))
			}
		}
		t.row(cells...)
		t.row(append([]string{row.oracle + ", paper"}, strings.Fields(row.paper)...)...)
	}
	l.publish(papersPage, "ren-sun", t)
	l.plot("recall-by-length", "set xlabel 'Arc length (negative: dependent on the left)'; set ylabel 'Recall on dev, %'; set key left", curves...)
}

// recallByLength leaves out the root and lengths with too few arcs to trust.
func recallByLength(title string, runs []scores) series {
	const fewestArcs = 50
	s := series{title: title, style: "using 1:2:xticlabels(3) with linespoints lw 2 pt 7 ps 0.5"}
	place := 0.0
	for _, length := range runs[0].Lengths {
		if length.Name == "root" || length.Gold < fewestArcs {
			continue
		}
		place++
		s.add(place, mean(each(runs, func(r scores) float64 {
			return r.Lengths[slices.IndexFunc(r.Lengths, func(t tally) bool { return t.Name == length.Name })].Recall
		})), length.Name)
	}
	return s
}

var decoders = []string{"l2r", "r2l", "vanilla", "dd", "do", "dd+do"}

// yuan rebuilds the English and Chinese columns of Yuan, Jiang and Tu's Table 4,
// and their Figure 2.
func yuan(l *lab) {
	for _, language := range []struct {
		name, treebank string
		theirs, ours   []string
		paper          map[string]string
	}{
		{
			"en", englishOfYuan, []string{"--epochs", "8", "--embeddings", l.vectors},
			[]string{"--loss", "likelihood", "--tags", "upos,xpos", "--hide-tags", "0", "--epochs", "12", "--embeddings", l.vectors},
			map[string]string{"l2r": "88.87", "r2l": "89.13", "vanilla": "90.20", "dd": "90.23", "do": "90.56"},
		},
		{
			"zh", chinese, []string{"--epochs", "10"},
			strings.Fields("--preset fast --epochs 24 --units 80 --hide-tags 0.15 --dropout 0.4"),
			map[string]string{"l2r": "85.16", "r2l": "86.01"},
		},
	} {
		theirs := l.seeds(language.treebank, append([]string{"--preset", "yuan"}, language.theirs...)...)
		ours := l.seeds(language.treebank, language.ours...)
		t := newTable("Decoder", "Paper's UAS", "`yuan` UAS", "`yuan` LAS", "Our best UAS", "Our best LAS")
		for _, decoder := range decoders {
			cells := []string{code(decoder), language.paper[decoder]}
			for _, models := range [][]trained{theirs, ours} {
				runs := each(models, func(m trained) scores {
					return l.score(m.Path, l.split(language.treebank, "test"), "--decoder", decoder)
				})
				cells = append(cells, spread(runs, uas), spread(runs, las))
			}
			t.row(cells...)
		}
		l.publish(papersPage, "yuan-"+language.name, t)
		if language.name == "en" {
			l.plotRounds(theirs, l.split(language.treebank, "dev"))
		}
	}
}

func (l *lab) plotRounds(models []trained, gold string) {
	var curves []series
	for _, decoder := range []string{"dd", "do", "dd+do"} {
		s := series{title: decoder, style: line}
		for _, rounds := range []int{1, 2, 3, 5, 10, 100} {
			s.add(float64(rounds), mean(each(models, func(m trained) float64 {
				return l.score(m.Path, gold, "--decoder", decoder, "--rounds", fmt.Sprint(rounds)).UAS
			})), "")
		}
		curves = append(curves, s)
	}
	l.plot("accuracy-by-round", "set logscale x; set xtics (1, 2, 3, 5, 10, 100); set key bottom\n"+
		"set xlabel 'Limit on rounds (1 is vanilla)'; set ylabel 'UAS on dev'", curves...)
}

// methods compares the systems, oracles and losses on dev, to choose the default.
func methods(l *lab) {
	t := newTable("System", "Oracle", "Loss", "Chinese `l2r` UAS", "Chinese `do` UAS", "Chinese `do` LAS", "English `do` UAS / LAS")
	leaders := []string{"arc-hybrid dynamic likelihood", "arc-hybrid dynamic hinge", "arc-standard hybrid uniform"}
	others := []string{"arc-hybrid dynamic uniform", "arc-hybrid hybrid uniform", "arc-hybrid static likelihood"}
	for _, method := range slices.Concat(leaders, others) {
		cells, dev := strings.Fields(method), l.split(chinese, "dev")
		flags := []string{"--preset", "fast", "--epochs", "12", "--hide-tags", "0", "--system", cells[0], "--oracle", cells[1], "--loss", cells[2]}
		models, inEnglish := l.seeds(chinese, flags...), ""
		alone := each(models, func(m trained) scores { return l.score(m.Path, dev, "--decoder", "l2r") })
		joint := each(models, func(m trained) scores { return l.score(m.Path, dev) })
		if slices.Contains(leaders, method) {
			inEnglish = both(l.score(l.train(english, 1, flags...).Path, l.split(english, "dev")))
		}
		t.row(append(cells, spread(alone, uas), spread(joint, uas), spread(joint, las), inEnglish)...)
	}
	l.publish(papersPage, "methods", t)
}

// languages trains with no flags at all.
func languages(l *lab) {
	t := newTable(slices.Concat([]string{"From raw text", "CPU minutes"}, measures, []string{"UDPipe 1's LAS", "LAS given all tags", "Crossing arcs: recall / precision"})...)
	for _, treebank := range []string{"pt_bosque-2.16", "zh_gsd-2.6", "ja_gsd-2.9", "hu_szeged-2.18"} {
		m, gold, peer := l.train(treebank, 1), l.split(treebank, "test"), ""
		if i := slices.IndexFunc(testSets, func(s testSet) bool { return s.treebank == treebank }); i >= 0 {
			peer = figure(testSets[i].udpipe1.las)
		}
		tagged, crossing := l.score(m.Path, gold), ""
		if arcs := tagged.NonProjective; arcs.Gold >= 50 {
			crossing = fmt.Sprintf("%.0f / %.0f", arcs.Recall, arcs.Precision)
		}
		fromText := l.eval(gold, l.run(rawText(gold), "-m", m.Path, "--from", "text"))
		t.row(slices.Concat([]string{code(treebank), fmt.Sprintf("%.1f", m.CPU.Minutes())}, fromText.cells(), []string{peer, percent(tagged.LAS), crossing})...)
	}
	l.publish("training.md", "languages", t)
}
