// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package enlarge adds the built-in model "en-large" (English) to a program that imports it.
package enlarge

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed en-large.model
var file []byte

func init() { builtin.Add("en-large", file) }
