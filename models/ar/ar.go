// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ar adds the built-in model "ar" (Arabic) to a program that imports it.
package ar

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ar.model
var file []byte

func init() { builtin.Add("ar", file) }
