package main

import (
	"fmt"
	"slices"
	"strings"
)

const papersPage = "papers.md"

// renSun rebuilds Ren and Sun's Table 3 and Figure 2.
func renSun(l *runner) {
	t := newTable("Oracle", "Dev UAS", "Dev LAS", "Dev UEM", "Test UAS", "Test LAS", "Test UEM")
	var curves []series
	for _, row := range []struct{ oracle, paper string }{
		{"standard", "81.38 77.68 22.00 82.82 79.27 25.40"},
		{"hybrid", "81.91 78.14 22.60 83.65 80.19 27.20"},
	} {
		models, cells := l.seeds(chinese, "--preset", "ren-sun", "--oracle", row.oracle, "--set", "one_direction=true"), []string{row.oracle}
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

// yuanEnglish rebuilds the English column of Yuan, Jiang and Tu's Table 4, and their Figure 2.
func yuanEnglish(l *runner) {
	paper := map[string]string{"l2r": "88.87", "r2l": "89.13", "vanilla": "90.20", "dd": "90.23", "do": "90.56"}
	models := l.compareDecoders("yuan-en", englishOfYuan, paper, "--embeddings", l.vectors)
	l.plotRounds(models, l.split(englishOfYuan, "dev"))
}

func yuanChinese(l *runner) {
	l.compareDecoders("yuan-zh", chinese, map[string]string{"l2r": "85.16", "r2l": "86.01"})
}

// compareDecoders publishes a table beside the paper's UAS, and returns the models of the preset yuan.
func (l *runner) compareDecoders(tableName, treebank string, paper map[string]string, flags ...string) []trained {
	const small = "--preset fast --set shared_trunk=false --set max_rounds=0 --tags upos,xpos --hide-tags 0.15 --epochs 20"
	theirs := l.seeds(treebank, append([]string{"--preset", "yuan"}, flags...)...)
	ours := l.seeds(treebank, append(strings.Fields(small), flags...)...)
	t := newTable("Decoder", "Paper's UAS", "`yuan` UAS", "`yuan` LAS", "`fast` UAS", "`fast` LAS")
	for _, decoder := range decoders {
		cells := []string{code(decoder), paper[decoder]}
		for _, models := range [][]trained{theirs, ours} {
			runs := each(models, func(m trained) scores { return l.score(m.Path, l.split(treebank, "test"), "--decoder", decoder) })
			cells = append(cells, spread(runs, uas), spread(runs, las))
		}
		t.row(cells...)
	}
	persisting := slices.DeleteFunc(slices.Clone(theirs), func(m trained) bool { return !l.info(m.Path).persists() })
	fmt.Fprintf(&t.Builder, "\nOf the %d `yuan` models, %d did better on dev when `do` went on past a repeated pair.\n", len(theirs), len(persisting))
	l.publish(papersPage, tableName, t)
	return theirs
}

// departures changes one thing at a time in the preset yuan, to show what each is worth on Chinese.
func departures(l *runner) {
	t := newTable("Change to `yuan`", "Best epoch", "Train UAS", "Dev UAS")
	for _, row := range [][2]string{
		{"None", ""},
		{"Mini-batches of 400 words, at a falling rate", "--set one_direction=true --batch-words 400 --rate 0.003 --set steady_rate=false"},
		{"Dropout of 0.3 on inputs and layers", "--set one_direction=true --dropout 0.3 --set input_dropout=0.3"},
	} {
		m := l.train(chinese, 1, strings.Fields("--preset yuan "+row[1])...)
		t.row(append([]string{row[0], fmt.Sprint(l.info(m.Path).BestEpochs[0])}, each([]string{"train", "dev"}, func(split string) string {
			return percent(l.score(m.Path, l.split(chinese, split), "--decoder", "l2r").UAS)
		})...)...)
	}
	l.publish(papersPage, "departures", t)
}

func (l *runner) plotRounds(models []trained, gold string) {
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
func methods(l *runner) {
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
func languages(l *runner) {
	t := newTable(slices.Concat([]string{"From raw text", "CPU minutes"}, measures, []string{"UDPipe 1's LAS", "LAS given all tags", "Crossing arcs: recall / precision"})...)
	for _, treebank := range []string{"pt_bosque-2.16", "zh_gsd-2.6", "ja_gsd-2.9", "hu_szeged-2.18"} {
		m, gold, peer := l.train(treebank, 1), l.split(treebank, "test"), ""
		if i := slices.IndexFunc(testSets(), func(s testSet) bool { return s.Folder == treebank && !s.Changed }); i >= 0 {
			peer = figure(testSets()[i].udpipe1().las)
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
