// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package zh adds the built-in model "zh" (Simplified Chinese) to a program that imports it.
package zh

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed zh.model
var file []byte

func init() { builtin.Add("zh", file) }
