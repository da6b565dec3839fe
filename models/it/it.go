// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package it adds the built-in model "it" (Italian) to a program that imports it.
package it

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed it.model
var file []byte

func init() { builtin.Add("it", file) }
