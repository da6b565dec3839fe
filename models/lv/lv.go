// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package lv adds the built-in model "lv" (Latvian) to a program that imports it.
package lv

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed lv.model
var file []byte

func init() { builtin.Add("lv", file) }
