// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package vi adds the built-in model "vi" (Vietnamese) to a program that imports it.
package vi

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed vi.model
var file []byte

func init() { builtin.Add("vi", file) }
