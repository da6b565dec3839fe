// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package sv adds the built-in model "sv" (Swedish) to a program that imports it.
package sv

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed sv.model
var file []byte

func init() { builtin.Add("sv", file) }
