// Command generate writes everything that follows from models/manifest.toml. Run it
// from the module's root, through `make generate`.
package main

import (
	"log"
	"os"

	"github.com/conllu-parse/conllu-parse/internal/manifest"
)

func main() {
	log.SetFlags(0)
	files, err := manifest.Generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
