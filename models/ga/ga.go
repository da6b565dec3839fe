// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ga adds the built-in model "ga" (Irish) to a program that imports it.
package ga

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ga.model
var file []byte

func init() { builtin.Add("ga", file) }
