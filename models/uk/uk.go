// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package uk adds the built-in model "uk" (Ukrainian) to a program that imports it.
package uk

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed uk.model
var file []byte

func init() { builtin.Add("uk", file) }
