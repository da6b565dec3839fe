// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package be adds the built-in model "be" (Belarusian) to a program that imports it.
package be

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed be.model
var file []byte

func init() { builtin.Add("be", file) }
