// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package lt adds the built-in model "lt" (Lithuanian) to a program that imports it.
package lt

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed lt.model
var file []byte

func init() { builtin.Add("lt", file) }
