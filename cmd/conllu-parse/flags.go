package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
)

// choice is a flag with a fixed list of values.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// choiceFlag defines a flag whose default is what value holds already.
func choiceFlag(cmd *cobra.Command, value *string, name, help string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, help)
	// This fails only for a flag that does not exist or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// count is a flag for a positive number.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (c *count) Type() string   { return "N" }

func (c *count) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return errors.New("expected a whole number above 0")
	}
	*c = count(n)
	return nil
}

// size is a flag for a positive number of bytes.
type size int

func (s *size) String() string {
	return strings.NewReplacer(".0", "", " ", "").Replace(humanize.IBytes(uint64(*s)))
}
func (s *size) Type() string { return "SIZE" }

func (s *size) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1 || n > math.MaxInt/4 {
		return errors.New("expected a size such as 65536, 64MiB or 2GiB")
	}
	*s = size(n)
	return nil
}

// limitFlags defines the flags of every command that reads CoNLL-U.
func limitFlags(cmd *cobra.Command) *treebank.Limits {
	limits := &treebank.Limits{Window: compression.DefaultWindow, Limits: conllu.Limits{
		LineBytes: conllu.DefaultLineBytes, SentenceWords: conllu.DefaultSentenceWords, SentenceBytes: conllu.DefaultSentenceBytes,
	}}
	flags := cmd.Flags()
	flags.Var(&limits.Encoding, "encoding", "the input's encoding, such as windows-1252, if it is not UTF-8")
	flags.Var((*size)(&limits.LineBytes), "max-line-bytes", "longest line accepted")
	flags.Var((*count)(&limits.SentenceWords), "max-sentence-words", "most words accepted in a sentence")
	flags.Var((*size)(&limits.SentenceBytes), "max-sentence-bytes", "longest sentence accepted, comments included")
	flags.Var((*size)(&limits.Window), "max-window", "largest zstd or xz window accepted")
	return limits
}
