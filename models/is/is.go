// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package is adds the built-in model "is" (Icelandic) to a program that imports it.
package is

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed is.model
var file []byte

func init() { builtin.Add("is", file) }
