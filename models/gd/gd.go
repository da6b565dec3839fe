// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package gd adds the built-in model "gd" (Scottish Gaelic) to a program that imports it.
package gd

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed gd.model
var file []byte

func init() { builtin.Add("gd", file) }
