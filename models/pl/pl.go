// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package pl adds the built-in model "pl" (Polish) to a program that imports it.
package pl

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed pl.model
var file []byte

func init() { builtin.Add("pl", file) }
