// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package nb adds the built-in model "nb" (Norwegian Bokmål) to a program that imports it.
package nb

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed nb.model
var file []byte

func init() { builtin.Add("nb", file) }
