package conlluparse_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/conllu"
)

func ExampleParser_Parse() {
	parser, err := conlluparse.Load("en", conlluparse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	words := []conlluparse.Word{{Form: "She"}, {Form: "reads"}, {Form: "old"}, {Form: "books"}}
	for _, w := range parser.Parse(words) {
		fmt.Println(w.Form, w.UPOS, w.Head, w.Deprel)
	}
	// Output:
	// She PRON 2 nsubj
	// reads VERB 0 root
	// old ADJ 4 amod
	// books NOUN 2 obj
}

func ExampleParser_Filter() {
	parser, err := conlluparse.Load("en", conlluparse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	corpus := strings.NewReader("1\tGoats\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\tgraze\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n")
	if err := parser.Filter(context.Background(), os.Stdout, corpus); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1	Goats	_	NOUN	_	_	2	nsubj	_	_
	// 2	graze	_	VERB	_	_	0	root	_	_
}

func ExampleParser_ParseText() {
	parser, err := conlluparse.Load("en", conlluparse.Options{Deps: conllu.DepsEnhanced})
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := parser.ParseText("She came and left.")
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range sentences[0].Words[:2] {
		fmt.Println(w.Form, w.Start, w.End, w.Lemma, w.Deps)
	}
	// Output:
	// She 0 3 she 2:nsubj|4:nsubj
	// came 4 8 come 0:root
}
