// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package id adds the built-in model "id" (Indonesian) to a program that imports it.
package id

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed id.model
var file []byte

func init() { builtin.Add("id", file) }
