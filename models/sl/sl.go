// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package sl adds the built-in model "sl" (Slovenian) to a program that imports it.
package sl

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed sl.model
var file []byte

func init() { builtin.Add("sl", file) }
