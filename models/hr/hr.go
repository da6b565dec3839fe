// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package hr adds the built-in model "hr" (Croatian) to a program that imports it.
package hr

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed hr.model
var file []byte

func init() { builtin.Add("hr", file) }
