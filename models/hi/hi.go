// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package hi adds the built-in model "hi" (Hindi) to a program that imports it.
package hi

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed hi.model
var file []byte

func init() { builtin.Add("hi", file) }
