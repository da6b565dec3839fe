// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package es adds the built-in model "es" (Spanish) to a program that imports it.
package es

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed es.model
var file []byte

func init() { builtin.Add("es", file) }
