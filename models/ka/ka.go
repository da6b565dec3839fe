// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ka adds the built-in model "ka" (Georgian) to a program that imports it.
package ka

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ka.model
var file []byte

func init() { builtin.Add("ka", file) }
