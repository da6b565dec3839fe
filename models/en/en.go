// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package en adds the built-in model "en" (English) to a program that imports it.
package en

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed en.model
var file []byte

func init() { builtin.Add("en", file) }
