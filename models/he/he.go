// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package he adds the built-in model "he" (Hebrew) to a program that imports it.
package he

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed he.model
var file []byte

func init() { builtin.Add("he", file) }
