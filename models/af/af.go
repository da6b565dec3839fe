// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package af adds the built-in model "af" (Afrikaans) to a program that imports it.
package af

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed af.model
var file []byte

func init() { builtin.Add("af", file) }
