// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ro adds the built-in model "ro" (Romanian) to a program that imports it.
package ro

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ro.model
var file []byte

func init() { builtin.Add("ro", file) }
