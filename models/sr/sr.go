// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package sr adds the built-in model "sr" (Serbian) to a program that imports it.
package sr

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed sr.model
var file []byte

func init() { builtin.Add("sr", file) }
