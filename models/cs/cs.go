// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package cs adds the built-in model "cs" (Czech) to a program that imports it.
package cs

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed cs.model
var file []byte

func init() { builtin.Add("cs", file) }
