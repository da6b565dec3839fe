// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package tr adds the built-in model "tr" (Turkish) to a program that imports it.
package tr

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed tr.model
var file []byte

func init() { builtin.Add("tr", file) }
