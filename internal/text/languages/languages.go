// Package languages holds what is listed, rather than learned, about the writing of
// each language: abbreviations, contractions, clitics, variant spellings and irregular
// plurals. A language is one file in the folder data; docs/tokens.md describes the format.
package languages

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A Language is the lists of one file. Their words are in lower case, but see Contraction.
type Language struct {
	Tag     string   // "" for a language with no file
	Markers []string // words that are all among its commonest, and together in no other language

	Folds      []string // the names of its spelling.Folds
	Unaccented bool     // people often leave its diacritics out

	// Abbreviations, without their last full stop. A leading one stands before what it
	// belongs to, and a trailing one after. A closing one ends a sentence before any capital.
	Leading, Trailing, Closing []string
	CompoundEnds               []string // trailing ones of three letters that also end compounds
	DottedOrdinals             bool     // ordinals are written as in "3. Mai" and "Wilhelm II."

	ArticledTitles bool // a title before a name takes an article, as in "el Dr. Vega"
	OpenCompounds  bool // any two words may be joined by a hyphen
	Postpositions  bool // a phrase commonly ends with an adposition
	RunInHeadings  bool // a sentence with no final punctuation often ends before a name

	Whole     []string // tokens that hold punctuation
	Endings   []string // a mark and letters that continue a word; a mark alone allows any short ending
	Genitives []string // the letters after which an apostrophe alone makes a genitive
	Detached  []string // tokens that start with a hyphen or an apostrophe

	Contractions []Contraction
	Clitics      []Clitics
	// A lemma is a verb if it has many forms and the ending of an infinitive. A form that
	// is listed under a noun is a verb's too if it becomes one with a plural's ending.
	Infinitives, VerbPlurals []string
	Reflexives               []string // endings of a lemma that is an infinitive with its clitic
	Inflections              []string // endings that look like a clitic, and are none in a word that a lexicon has
	Infixes                  []string // marks that stand inside a word, and are a word of their own after it

	Singulars map[string]string // of nouns with an irregular plural, by that plural

	Terminals   []string // marks that end a sentence in this language only
	Particles   []string // characters beside which no heading ends, in a script without spaces
	Quotatives  []string // words that carry a sentence on after a quotation
	SpeechVerbs []string // words that show a short clause after a quotation to name its speaker
}

// A Contraction is a form that is several words. One with a capital holds only where it
// opens a sentence.
type Contraction struct {
	Form  string
	Words []string
}

// Clitics are words that are written onto the end of a host.
type Clitics struct {
	Hosts     []HostEnding  // nil if any word may be the host
	Sequences []Contraction // of one clitic or more
	// Tails are the endings of a host that stand after its clitics, as in Portuguese
	// "enviar-lhe-ei". Each is written after a hyphen.
	Tails       []string
	NeedsAccent bool // they hold only for a token with an acute accent
}

// A HostEnding is the end of a verb as it is written before a clitic, as it is in the
// word that is split off, and as it is in a lexicon.
type HostEnding struct{ Written, Word, Listed string }

//go:embed data/*.txt
var files embed.FS

const (
	folder    = "data/"
	extension = ".txt"
	// everyLanguage names the file whose lists are added to all others.
	everyLanguage = "all"
)

// loaded holds the function that reads each file, once.
var loaded = sync.OnceValue(func() map[string]func() *Language {
	loaders := map[string]func() *Language{}
	names, _ := fs.Glob(files, folder+"*"+extension) // only a bad pattern fails
	for _, name := range names {
		tag := strings.TrimSuffix(strings.TrimPrefix(name, folder), extension)
		loaders[tag] = sync.OnceValue(func() *Language { return load(tag) })
	}
	return loaders
})

// Find returns the lists for a tag such as "pt" or "pt-BR". A language with no file
// gets only those that every language has. The result must not be changed.
func Find(tag string) *Language {
	tag, _, _ = strings.Cut(strings.ReplaceAll(unicode.Lower(tag), "_", "-"), "-")
	if loader, found := loaded()[tag]; found {
		return loader()
	}
	return loaded()[everyLanguage]()
}

// Tags returns the languages that have a file, in order.
func Tags() []string {
	var tags []string
	for tag := range loaded() {
		if tag != everyLanguage {
			tags = append(tags, tag)
		}
	}
	slices.Sort(tags)
	return tags
}

// Guess returns the language whose markers are all common words, or else Find("").
func Guess(isCommon func(word string) bool) *Language {
	for _, tag := range Tags() {
		firstLine, _, _ := strings.Cut(readFile(tag), "\n")
		markers := strings.Fields(strings.TrimPrefix(firstLine, "markers:"))
		if !slices.ContainsFunc(markers, func(word string) bool { return !isCommon(word) }) {
			return Find(tag)
		}
	}
	return Find("")
}

func readFile(tag string) string {
	data, _ := files.ReadFile(folder + tag + extension) // the tag came from the folder's listing
	return string(data)
}

// load panics on a fault in a file, which is part of the program and is tested.
func load(tag string) *Language {
	l, text := &Language{Singulars: map[string]string{}}, readFile(everyLanguage)
	if tag != everyLanguage {
		l.Tag = tag
		text += readFile(tag)
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, value, _ := strings.Cut(line, ":")
		if err := l.add(key, value); err != nil {
			panic(fmt.Sprintf("%s%s: %v", tag, extension, err))
		}
	}
	return l
}

func (l *Language) add(key, value string) error {
	lists := map[string]*[]string{
		"markers": &l.Markers, "folds": &l.Folds, "leading": &l.Leading, "trailing": &l.Trailing, "closing": &l.Closing,
		"compound-ends": &l.CompoundEnds, "whole": &l.Whole, "endings": &l.Endings, "genitives": &l.Genitives,
		"reflexives": &l.Reflexives, "infinitives": &l.Infinitives, "verb-plurals": &l.VerbPlurals,
		"detached": &l.Detached, "inflections": &l.Inflections, "infixes": &l.Infixes, "terminals": &l.Terminals,
		"particles": &l.Particles, "quotatives": &l.Quotatives, "speech-verbs": &l.SpeechVerbs,
	}
	switch key {
	case "unaccented":
		l.Unaccented = true
	case "articled-titles":
		l.ArticledTitles = true
	case "open-compounds":
		l.OpenCompounds = true
	case "postpositions":
		l.Postpositions = true
	case "run-in-headings":
		l.RunInHeadings = true
	case "dotted-ordinals":
		l.DottedOrdinals = true
	case "contractions":
		l.Contractions = append(l.Contractions, parseContractions(value)...)
	case "irregular-plurals":
		for item := range strings.FieldsSeq(value) {
			plural, singular, _ := strings.Cut(item, "=")
			l.Singulars[plural] = singular
		}
	case "clitics", "accented-clitics":
		l.Clitics = append(l.Clitics, parseClitics(value, key != "clitics"))
	default:
		list := lists[key]
		if list == nil {
			return fmt.Errorf("unknown key %q", key)
		}
		*list = append(*list, strings.Fields(value)...)
	}
	return nil
}

// parseContractions reads items such as "del=de+el". Without "=", the form is its words
// end to end.
func parseContractions(text string) []Contraction {
	var contractions []Contraction
	for item := range strings.FieldsSeq(text) {
		form, words, found := strings.Cut(item, "=")
		if !found {
			form, words = strings.ReplaceAll(item, "+", ""), item
		}
		contractions = append(contractions, Contraction{form, strings.Split(words, "+")})
	}
	return contractions
}

// parseClitics reads "HOSTS | SEQUENCES" and perhaps "| TAILS". A host is
// written[=word[=listed]], where each part that is left out equals the one before.
func parseClitics(text string, needsAccent bool) Clitics {
	hosts, rest, _ := strings.Cut(text, "|")
	sequences, tails, _ := strings.Cut(rest, "|")
	c := Clitics{Sequences: parseContractions(sequences), Tails: strings.Fields(tails), NeedsAccent: needsAccent}
	for host := range strings.FieldsSeq(hosts) {
		parts := strings.Split(host, "=")
		last := len(parts) - 1
		c.Hosts = append(c.Hosts, HostEnding{parts[0], parts[min(1, last)], parts[last]})
	}
	return c
}
