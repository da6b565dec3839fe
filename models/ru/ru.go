// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package ru adds the built-in model "ru" (Russian) to a program that imports it.
package ru

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed ru.model
var file []byte

func init() { builtin.Add("ru", file) }
