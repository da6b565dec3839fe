// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ja adds the built-in model "ja" (Japanese) to a program that imports it.
package ja

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ja.model
var file []byte

func init() { builtin.Add("ja", file) }
