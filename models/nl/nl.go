// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package nl adds the built-in model "nl" (Dutch) to a program that imports it.
package nl

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed nl.model
var file []byte

func init() { builtin.Add("nl", file) }
