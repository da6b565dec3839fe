// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ko adds the built-in model "ko" (Korean) to a program that imports it.
package ko

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ko.model
var file []byte

func init() { builtin.Add("ko", file) }
