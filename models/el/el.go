// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package el adds the built-in model "el" (Greek) to a program that imports it.
package el

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed el.model
var file []byte

func init() { builtin.Add("el", file) }
