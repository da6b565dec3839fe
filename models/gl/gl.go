// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package gl adds the built-in model "gl" (Galician) to a program that imports it.
package gl

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed gl.model
var file []byte

func init() { builtin.Add("gl", file) }
