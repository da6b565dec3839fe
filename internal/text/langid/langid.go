// Package langid tells the language of a document from its raw text.
//
// Each language has a model of how its words are spelled, made of character n-grams
// and a list of common words. Every word of a text gives credit to the languages that
// explain it well, and a [Chooser] weighs that credit. All arithmetic is in integers,
// so that every CPU makes the same choice.
package langid

import (
	_ "embed"
	"sync"
)

// Language codes are BCP 47 tags in lower case, as the models' names are.
const (
	English = "en"
	Unknown = "und" // a language that was not learned
)

//go:embed languages.bin
var file []byte

// Builtin returns the identifier that is part of the program.
var Builtin = sync.OnceValue(func() *Identifier { return Open(file) })
