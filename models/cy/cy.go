// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package cy adds the built-in model "cy" (Welsh) to a program that imports it.
package cy

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed cy.model
var file []byte

func init() { builtin.Add("cy", file) }
