// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package fa adds the built-in model "fa" (Persian) to a program that imports it.
package fa

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed fa.model
var file []byte

func init() { builtin.Add("fa", file) }
