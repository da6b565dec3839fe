package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/corpus/compression"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
)

// The places of the columns that the parser may be given.
const (
	formField = 1
	uposField = 3
	miscField = 9
)

type given int

const (
	formOnly given = iota
	formAndUPOS
)

func text(path string) []byte {
	return must(io.ReadAll(compression.NewReader(bytes.NewReader(must(os.ReadFile(path))), 0)))
}

// editWords rewrites the fields of each word. It drops empty nodes.
func editWords(text []byte, edit func(fields []string)) []byte {
	var out []byte
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(line, "\t")
		if _, err := strconv.Atoi(fields[0]); err == nil {
			edit(fields)
		} else if line[0] != '#' && strings.Contains(fields[0], ".") {
			continue
		}
		out = append(out, strings.Join(fields, "\t")...)
	}
	return out
}

// stripped returns a treebank without the annotation that is not given.
func stripped(path string, columns given) []byte {
	return editWords(text(path), func(fields []string) {
		for i := formField + 1; i < miscField; i++ {
			if i != uposField || columns == formOnly {
				fields[i] = "_"
			}
		}
	})
}

// wordsOf returns all words of some parsed text.
func wordsOf(parsed []byte) (words []conllu.Word) {
	for s, err := range treebank.NewReader(bytes.NewReader(parsed), "output", treebank.Limits{}).All() {
		check(err)
		words = append(words, s.Words...)
	}
	return words
}

// A corpus is a zstd file of tagged English that no built-in model was trained on.
type corpus struct {
	path  string
	words int
}

// newCorpus repeats dev and test. Every nth word gets an ending that occurs
// nowhere else, so that no cache can profit from the repeats.
func (l *lab) newCorpus(copies, nth int) corpus {
	once := append(stripped(l.split(english, "dev"), formAndUPOS), stripped(l.split(english, "test"), formAndUPOS)...)
	c := corpus{path: filepath.Join(l.work, fmt.Sprintf("corpus-%d-%d.conllu.zst", copies, nth))}
	file := must(os.Create(c.path))
	w := must(zstd.NewWriter(file))
	for range copies {
		must(w.Write(editWords(once, func(fields []string) {
			if c.words++; c.words%nth == 0 {
				for n := c.words; n > 0; n /= 26 {
					fields[formField] += string(rune('a' + n%26))
				}
			}
		})))
	}
	check(w.Close())
	check(file.Close())
	return c
}
