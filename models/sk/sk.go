// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package sk adds the built-in model "sk" (Slovak) to a program that imports it.
package sk

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed sk.model
var file []byte

func init() { builtin.Add("sk", file) }
