// Command bench measures a built conllu-parse and rewrites the tables and plots
// in docs. Run it from the module's root, through the Makefile.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
)

var experiments = map[string]func(*runner){
	"speed":        speed,
	"parts":        parts,
	"memory":       memory,
	"accuracy":     accuracy,
	"enhanced":     enhancedGraphs,
	"entities":     namedEntities,
	"validity":     validity,
	"ren-sun":      renSun,
	"yuan-en":      yuanEnglish,
	"yuan-zh":      yuanChinese,
	"departures":   departures,
	"languages":    languages,
	"models":       modelTable,
	"hard-words":   hardWords,
	"spacy":        besideSpacy,
	"three-models": threeModels,
	"genres":       otherGenres,
	"choice":       choice,
	"choice-speed": choiceSpeed,
	"tuning":       tuning,
	"test-text":    func(l *runner) { must(os.Stdout.Write(rawText(l.split(english, "test")))) },
	"shapes":       shapes,
	"methods":      methods,
}

func main() {
	log.SetFlags(0)
	l := &runner{}
	flag.StringVar(&l.binary, "binary", "./conllu-parse", "the command to measure")
	flag.StringVar(&l.treebanks, "treebanks", "", "the folder of treebanks; see docs/development.md")
	flag.StringVar(&l.text, "text", "", "the folder of unlabelled prose")
	flag.StringVar(&l.entities, "entities", "", "the folder of test sets with named entities")
	flag.StringVar(&l.vectors, "vectors", "build/work/glove-100d.txt", "English word vectors")
	flag.StringVar(&l.udpipe, "udpipe", "", "a UDPipe 1 model for English")
	flag.StringVar(&l.work, "work", "build/work", "where corpora and trained models are kept and reused")
	flag.StringVar(&l.docs, "docs", "docs", "the pages to rewrite; empty to print only")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bench -treebanks DIR EXPERIMENT...\nexperiments:", slices.Sorted(maps.Keys(experiments)))
		flag.PrintDefaults()
	}
	flag.Parse()
	unknown := func(name string) bool { return experiments[name] == nil }
	if l.treebanks == "" || flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), unknown) {
		flag.Usage()
		os.Exit(2)
	}
	check(os.MkdirAll(l.work, 0o777))
	for _, name := range flag.Args() {
		experiments[name](l)
	}
	if l.missed {
		os.Exit(1)
	}
}

// A measurement that fails leaves nothing worth reporting, so errors are fatal.
func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
