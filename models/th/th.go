// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package th adds the built-in model "th" (Thai) to a program that imports it.
package th

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed th.model
var file []byte

func init() { builtin.Add("th", file) }
