// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package pt adds the built-in model "pt" (Portuguese) to a program that imports it.
package pt

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed pt.model
var file []byte

func init() { builtin.Add("pt", file) }
