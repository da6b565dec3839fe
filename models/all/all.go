// Package all adds every built-in model to a program that imports it.
package all

import (
	// Each package adds its model when it is initialised.
	_ "github.com/conllu-parse/conllu-parse/models/af"
	_ "github.com/conllu-parse/conllu-parse/models/en"
	_ "github.com/conllu-parse/conllu-parse/models/enlarge"
	_ "github.com/conllu-parse/conllu-parse/models/ja"
	_ "github.com/conllu-parse/conllu-parse/models/pt"
	_ "github.com/conllu-parse/conllu-parse/models/sv"
)
