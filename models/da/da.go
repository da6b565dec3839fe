// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package da adds the built-in model "da" (Danish) to a program that imports it.
package da

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed da.model
var file []byte

func init() { builtin.Add("da", file) }
