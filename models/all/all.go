// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package all adds every built-in model to a program that imports it.
package all

import (
	// Each package adds its model when it is initialised.
	_ "github.com/conllu-parse/conllu-parse/models/af"
	_ "github.com/conllu-parse/conllu-parse/models/da"
	_ "github.com/conllu-parse/conllu-parse/models/de"
	_ "github.com/conllu-parse/conllu-parse/models/en"
	_ "github.com/conllu-parse/conllu-parse/models/enlarge"
	_ "github.com/conllu-parse/conllu-parse/models/es"
	_ "github.com/conllu-parse/conllu-parse/models/fr"
	_ "github.com/conllu-parse/conllu-parse/models/ga"
	_ "github.com/conllu-parse/conllu-parse/models/gd"
	_ "github.com/conllu-parse/conllu-parse/models/he"
	_ "github.com/conllu-parse/conllu-parse/models/is"
	_ "github.com/conllu-parse/conllu-parse/models/it"
	_ "github.com/conllu-parse/conllu-parse/models/ja"
	_ "github.com/conllu-parse/conllu-parse/models/ko"
	_ "github.com/conllu-parse/conllu-parse/models/lv"
	_ "github.com/conllu-parse/conllu-parse/models/nb"
	_ "github.com/conllu-parse/conllu-parse/models/nl"
	_ "github.com/conllu-parse/conllu-parse/models/nn"
	_ "github.com/conllu-parse/conllu-parse/models/pl"
	_ "github.com/conllu-parse/conllu-parse/models/pt"
	_ "github.com/conllu-parse/conllu-parse/models/ro"
	_ "github.com/conllu-parse/conllu-parse/models/ru"
	_ "github.com/conllu-parse/conllu-parse/models/sr"
	_ "github.com/conllu-parse/conllu-parse/models/sv"
	_ "github.com/conllu-parse/conllu-parse/models/th"
	_ "github.com/conllu-parse/conllu-parse/models/tr"
	_ "github.com/conllu-parse/conllu-parse/models/uk"
	_ "github.com/conllu-parse/conllu-parse/models/vi"
	_ "github.com/conllu-parse/conllu-parse/models/zh"
	_ "github.com/conllu-parse/conllu-parse/models/zhhant"
)
