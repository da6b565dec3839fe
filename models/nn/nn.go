// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package nn adds the built-in model "nn" (Norwegian Nynorsk) to a program that imports it.
package nn

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed nn.model
var file []byte

func init() { builtin.Add("nn", file) }
