// Command parse links all that parsing needs and nothing of training, for scripts/portable.sh.
package main

import (
	"context"
	"log"
	"os"

	conlluparse "github.com/conllu-parse/conllu-parse"
)

func main() {
	parser, err := conlluparse.Load(os.Args[1], conlluparse.Options{})
	if err == nil {
		err = parser.Filter(context.Background(), os.Stdout, os.Stdin)
	}
	if err != nil {
		log.Fatal(err)
	}
}
