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
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/format/treebank"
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
func stripped(path string, columns given) []byte { return strippedText(text(path), columns) }

func strippedText(text []byte, columns given) []byte {
	return editWords(text, func(fields []string) {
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

// rawText returns a treebank's sentences as running text.
func rawText(path string) []byte {
	var out bytes.Buffer
	check(treebank.NewReader(bytes.NewReader(text(path)), path, treebank.Limits{}).WriteText(&out))
	return out.Bytes()
}

// A corpus is a zstd file that no built-in model was trained on.
type corpus struct {
	path, format string
	words        int
}

func (l *runner) save(name, format string, words int, content []byte) corpus {
	c := corpus{filepath.Join(l.work, name+"."+format+".zst"), format, words}
	check(os.WriteFile(c.path, must(zstd.NewWriter(nil)).EncodeAll(content, nil), 0o666))
	return c
}

var genres = []string{"academic", "encyclopedia", "fiction", "government", "informal", "news"}

// keptOut returns the English paragraphs that models/models.mk keeps out of
// training: as text, and as en's tokens with their UPOS.
func (l *runner) keptOut() (raw, tokenised corpus) {
	var prose []byte
	for _, genre := range genres {
		for i, paragraph := range bytes.SplitAfter(text(filepath.Join(l.text, "en-"+genre+".txt.zst")), []byte("\n\n")) {
			if (i+1)%80 <= 1 {
				prose = append(prose, paragraph...)
			}
		}
	}
	parsed := l.run(prose, "--from", "text")
	words := len(wordsOf(parsed))
	return l.save("kept-out", "text", words, prose), l.save("kept-out", "conllu", words, strippedText(parsed, formAndUPOS))
}

// lengthened repeats a corpus, for timings that start-up would distort.
func (l *runner) lengthened(c corpus) corpus {
	const copies = 5
	return l.save("long", c.format, copies*c.words, bytes.Repeat(text(c.path), copies))
}

// newCorpus repeats dev and test. Every nth word gets an ending that occurs
// nowhere else, so that no cache can profit from the repeats.
func (l *runner) newCorpus(copies, nth int) corpus {
	once := append(stripped(l.split(english, "dev"), formAndUPOS), stripped(l.split(english, "test"), formAndUPOS)...)
	c := corpus{format: "conllu", path: filepath.Join(l.work, fmt.Sprintf("corpus-%d-%d.conllu.zst", copies, nth))}
	file := must(os.Create(c.path))
	w := must(zstd.NewWriter(file))
	for range copies {
		must(w.Write(editWords(once, func(fields []string) {
			c.words++
			if c.words%nth == 0 {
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
