// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package fi adds the built-in model "fi" (Finnish) to a program that imports it.
package fi

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed fi.model
var file []byte

func init() { builtin.Add("fi", file) }
