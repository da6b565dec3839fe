// Command identifier trains the table of internal/text/langid. Run it through
// `make identifier`.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/conllu-parse/conllu-parse/internal/text/langid"
	"github.com/conllu-parse/conllu-parse/internal/train/identifier/sources"
)

func main() {
	log.SetFlags(0)
	text := flag.String("text", "", "the folder of unlabelled prose")
	treebanks := flag.String("treebanks", "", "the folder of treebanks")
	output := flag.String("o", "", "the file to write")
	flag.Parse()
	if err := train(*text, *treebanks, *output); err != nil {
		log.Fatal("identifier: ", err)
	}
}

func train(text, treebanks, output string) error {
	corpora, err := sources.Training(text, treebanks)
	if err != nil {
		return err
	}
	file, err := langid.Train(corpora)
	if err != nil {
		return err
	}
	return os.WriteFile(output, file, 0o666)
}
