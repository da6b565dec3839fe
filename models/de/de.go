// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package de adds the built-in model "de" (German) to a program that imports it.
package de

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed de.model
var file []byte

func init() { builtin.Add("de", file) }
