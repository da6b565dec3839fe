// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

// Package fr adds the built-in model "fr" (French) to a program that imports it.
package fr

import (
	_ "embed"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

//go:embed fr.model
var file []byte

func init() { builtin.Add("fr", file) }
