// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package zhhant adds the built-in model "zh-hant" (Traditional Chinese) to a program that imports it.
package zhhant

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed zh-hant.model
var file []byte

func init() { builtin.Add("zh-hant", file) }
