package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/fullforms"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
)

// tokenFlags say how raw text is split.
type tokenFlags struct {
	lineEnds segment.LineEnds
	words    string // the path of the user's list
	checksum string // of that list, once it has been read
}

func newTokenFlags(cmd *cobra.Command) *tokenFlags {
	f := new(tokenFlags)
	cmd.Flags().Var(&f.lineEnds, "line-ends", "what a line end means in running text: auto keeps headings and list items apart and joins broken words")
	cmd.Flags().StringVar(&f.words, "words", "", "keep the forms in `FILE` as one token each, with any lemma and UPOS that it gives")
	// This fails only for a flag that does not exist or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc("line-ends", cobra.FixedCompletions([]string{"auto", "space", "sentence"}, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// options reads the list of words, if there is one. A list that is not UTF-8 is taken to
// be in the input's encoding.
func (f *tokenFlags) options(encoding compression.Encoding) (segment.Options, error) {
	o := segment.Options{LineEnds: f.lineEnds}
	if f.words == "" {
		return o, nil
	}
	file, err := os.ReadFile(f.words)
	if err != nil {
		return o, err
	}
	if utf8.Valid(file) {
		encoding = ""
	}
	words, err := fullforms.ReadWords(compression.NewReaderOf(encoding, bytes.NewReader(file), 0), f.words)
	if err != nil {
		return o, err
	}
	o.Words, f.checksum = segment.NewWordList(words), fmt.Sprintf("%.8x", sha256.Sum256(file))
	return o, nil
}
