// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package hy adds the built-in model "hy" (Armenian) to a program that imports it.
package hy

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed hy.model
var file []byte

func init() { builtin.Add("hy", file) }
