// Package sources reads the text that the language identifier is trained and tested on.
package sources

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Texts holds sentences or paragraphs by the code of their language.
type Texts map[string][]string

// A Split is a part of a data set.
type Split string

// The splits, as the treebanks' files name them.
const (
	Train Split = "train"
	Dev   Split = "dev"
	Test  Split = "test"
)

// notForTraining are the treebanks whose licences keep them out of what is shipped, and
// an older copy of another.
var notForTraining = []string{"zh_gsd-1.4", "fr_sequoia-2.16", "hu_szeged-2.18", "en_ewt-2.2"}

const otherLanguagesFile = "other-languages.tsv.zst"

func readLines(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	text, err := io.ReadAll(compression.NewReader(file, 0))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), nil
}

// Treebanks returns the sentences of one split of the treebanks that models are made from.
func Treebanks(folder string, split Split) (Texts, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*"+string(split)+".conllu*"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s has no treebank with a %s file", folder, split)
	}
	texts := Texts{}
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path))
		if slices.Contains(notForTraining, name) {
			continue
		}
		code, _, _ := strings.Cut(name, "_")
		if strings.HasPrefix(name, "zh_gsd-") {
			code = "zh-hant"
		}
		lines, err := readLines(path)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			if sentence, found := strings.CutPrefix(line, "# text ="); found {
				texts[code] = append(texts[code], strings.Clone(strings.TrimSpace(sentence)))
			}
		}
	}
	return texts, nil
}

// OtherLanguages returns one split of the languages that have no treebank. They are
// translations of one text, so each is cut at the same places: the last 60 sentences
// are for testing, and the 60 before those for development.
func OtherLanguages(folder string, split Split) (Texts, error) {
	const heldOut = 60
	lines, err := readLines(filepath.Join(folder, otherLanguagesFile))
	if err != nil {
		return nil, err
	}
	texts := Texts{}
	for _, line := range lines {
		code, sentence, _ := strings.Cut(line, "\t")
		texts[code] = append(texts[code], sentence)
	}
	for code, all := range texts {
		dev, test := max(len(all)-2*heldOut, 0), max(len(all)-heldOut, 0)
		texts[code] = map[Split][]string{Train: all[:dev], Dev: all[dev:test], Test: all[test:]}[split]
	}
	return texts, nil
}

// Training returns all that the identifier learns from: the start of each file of
// prose, whose paragraphs are in random order, and the training splits.
func Training(textFolder, treebankFolder string) ([]langid.Corpus, error) {
	const proseBytes, treebankBytes = 3 << 20, 600 << 10
	texts, err := Treebanks(treebankFolder, Train)
	if err != nil {
		return nil, err
	}
	for code, sentences := range texts {
		if code != langid.English { // whose web text is like no file of prose
			texts[code] = first(sentences, treebankBytes)
		}
	}
	paths, err := filepath.Glob(filepath.Join(textFolder, "*.txt.zst"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		code := strings.TrimSuffix(filepath.Base(path), ".txt.zst")
		if texts[code] == nil {
			code, _, _ = strings.Cut(code, "-") // a genre follows
		}
		paragraphs, err := readLines(path)
		if err != nil {
			return nil, err
		}
		texts[code] = append(texts[code], first(paragraphs, proseBytes)...)
	}
	others, err := OtherLanguages(textFolder, Train)
	if err != nil {
		return nil, err
	}
	for code, sentences := range others {
		texts[code] = append(texts[code], sentences...)
	}

	var corpora []langid.Corpus
	for _, code := range slices.Sorted(maps.Keys(texts)) {
		if code == "sr" {
			corpora = append(corpora, langid.Corpus{Code: code, Text: Respell(texts[code], serbianToLatin)},
				langid.Corpus{Code: code, Text: Respell(texts[code], SerbianToCyrillic)})
		} else {
			corpora = append(corpora, langid.Corpus{Code: code, Text: texts[code]})
		}
	}
	return corpora, nil
}

// first returns copies of the lines that fit in a number of bytes.
func first(lines []string, bytes int) (kept []string) {
	for _, line := range lines {
		bytes -= len(line)
		if bytes < 0 {
			break
		}
		kept = append(kept, strings.Clone(line))
	}
	return kept
}

// Serbian is written in two alphabets, whose letters match one to one.
var (
	serbianLatin    = strings.Fields("lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š")
	serbianCyrillic = strings.Fields("љ њ џ а б в г д ђ е ж з и ј к л м н о п р с т ћ у ф х ц ч ш")

	serbianToLatin = transliterator(serbianCyrillic, serbianLatin)
	// SerbianToCyrillic is for Respell.
	SerbianToCyrillic = transliterator(serbianLatin, serbianCyrillic)
)

func transliterator(from, to []string) *strings.Replacer {
	capitalised := func(letter string) string {
		runes := []rune(letter)
		runes[0] = unicode.ToUpper(runes[0])
		return string(runes)
	}
	var pairs []string
	for i := range from {
		pairs = append(pairs, from[i], to[i], capitalised(from[i]), capitalised(to[i]))
	}
	return strings.NewReplacer(pairs...)
}

// Respell returns lines in another alphabet.
func Respell(lines []string, alphabet *strings.Replacer) []string {
	respelled := make([]string, len(lines))
	for i, line := range lines {
		respelled[i] = alphabet.Replace(line)
	}
	return respelled
}
