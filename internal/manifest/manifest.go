// Package manifest reads models/manifest.toml, the one description of the built-in
// models. The generator and the benchmarks use it; the command does not.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// Path is the manifest's place, from the module's root.
const Path = "models/manifest.toml"

// A Manifest lists the default model first.
type Manifest struct {
	Models []Model `toml:"model"`
	// LexiconCredits has a sentence for each source that a model's Lexicon names.
	LexiconCredits map[string]string `toml:"lexicon_credits"`
}

// A Model says what one built-in model learns from, and how.
type Model struct {
	Name     string   `toml:"name"`     // a BCP 47 tag, unless it is a variant
	Language string   `toml:"language"` // in English
	Aliases  []string `toml:"aliases"`  // other names that -m accepts
	// VariantOf names an earlier model, whose language and data this one shares.
	VariantOf string `toml:"variant_of"`
	// UDLanguage is the code that UD's validator knows, where that is not Name.
	UDLanguage string `toml:"ud_language"`

	// The first treebank sets the conventions that the teacher labels in.
	Treebanks []Treebank `toml:"treebank"`
	// Entities names a Universal NER set that the teacher learns from. If that marks the
	// first treebank's own training set, the model learns from those marks too.
	Entities           string `toml:"entities"`
	EntitiesOnTreebank bool   `toml:"entities_on_treebank"`
	// IgnoreTreebankMarks keeps the teacher and the model from the NER marks in the treebanks' files.
	IgnoreTreebankMarks bool `toml:"ignore_treebank_marks"`

	Text []Text `toml:"text"`
	// Lexicon names the sources of the model's list of forms and lemmas, if it has one.
	Lexicon []string `toml:"lexicon"`
	Vectors Vectors  `toml:"vectors"` // empty if it has none

	Flags string `toml:"flags"` // for train, as a shell reads them

	lexiconCredits []string
}

// Vectors names a source of pretrained word vectors.
type Vectors string

// The sources of vectors.
const (
	GloVe   Vectors = "glove"
	Teacher Vectors = "teacher" // the model's own, through `conllu-teacher vectors`
)

// A Text is a file of prose for the teacher to label.
type Text struct {
	File  string `toml:"file"`  // without .txt.zst; or a set of entities, for its sentences
	Words int    `toml:"words"` // how many are labelled, if it has that many
}

// A Treebank is a Universal Dependencies treebank, and the way it was split.
type Treebank struct {
	Folder     string `toml:"folder"`
	Repository string `toml:"repository"` // under github.com/UniversalDependencies
	Release    string `toml:"release"`
	Split      Split  `toml:"split"`
	Note       string `toml:"note"`
	Licence    string `toml:"licence"`
	Annotators string `toml:"annotators"`

	// UDPipe1 has that parser's published Words, Sentences, UPOS, UFeats, Lemmas and LAS
	// from raw text, on release 2.5. A 0 stands for a figure that it does not give.
	UDPipe1 []float64 `toml:"udpipe1"`
	// UDPipe2 is that parser's published LAS, on our release if it has one for it.
	UDPipe2 struct {
		LAS     float64 `toml:"las"`
		Release string  `toml:"release"`
	} `toml:"udpipe2"`
	// Changed says that the annotation changed much between releases, so that only
	// scores on the same release compare.
	Changed bool `toml:"changed"`
}

// A Split says how a treebank's train and dev sets were made.
type Split string

// The splits.
const (
	Official Split = "official"
	HeldOut  Split = "held-out"
	Part     Split = "part"
	TestOnly Split = "test-only"
	Decoded  Split = "decoded"
	Other    Split = "other" // the treebank's note explains it
)

var splitNotes = map[Split]string{
	Official: "",
	HeldOut:  "A tenth of the official training set served as the dev set.",
	Part:     "The official training set was not used, but nine tenths of the official dev set.",
	TestOnly: "The treebank has only a test set, which was split 80/10/10 by document.",
	Decoded:  "The training set was read back from a public spaCy copy, and has the official one's sentence and word counts.",
	Other:    "",
}

// Read reads the manifest of the module whose root is dir.
func Read(dir string) (*Manifest, error) {
	m := &Manifest{}
	found, err := toml.DecodeFile(filepath.Join(dir, Path), m)
	if err != nil {
		return nil, err
	}
	if unknown := found.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("%s: unknown key %s", Path, unknown[0])
	}
	for i := range m.Models {
		if err := m.Models[i].complete(m.Models[:i], m.LexiconCredits); err != nil {
			return nil, fmt.Errorf("%s: model %s: %w", Path, m.Models[i].Name, err)
		}
	}
	return m, nil
}

// complete fills in what a model leaves to its defaults, and checks the result.
func (m *Model) complete(earlier []Model, lexiconCredits map[string]string) error {
	if m.VariantOf != "" {
		i := slices.IndexFunc(earlier, func(base Model) bool { return base.Name == m.VariantOf })
		if i < 0 {
			return fmt.Errorf("no model %s comes before it", m.VariantOf)
		}
		variant := earlier[i]
		variant.Name = m.Name
		variant.VariantOf = m.VariantOf
		variant.Aliases = m.Aliases
		variant.Flags = m.Flags
		*m = variant
		return nil
	}
	if m.Vectors != "" && m.VectorCredit() == "" {
		return fmt.Errorf("vectors is %q but must be %q or %q", m.Vectors, GloVe, Teacher)
	}
	for _, source := range m.Lexicon {
		if lexiconCredits[source] == "" {
			return fmt.Errorf("lexicon_credits lacks %s", source)
		}
		m.lexiconCredits = append(m.lexiconCredits, lexiconCredits[source])
	}
	m.UDLanguage = cmp.Or(m.UDLanguage, m.Name)
	if m.Language == "" || len(m.Treebanks) == 0 {
		return errors.New("it needs a language and a treebank")
	}
	for _, t := range m.Treebanks {
		if _, known := splitNotes[t.Split]; !known {
			return fmt.Errorf("%s has the unknown split %q", t.Folder, t.Split)
		}
		if t.UDPipe1 != nil && len(t.UDPipe1) != 6 {
			return fmt.Errorf("%s needs six figures for udpipe1", t.Folder)
		}
		if slices.Contains([]string{t.Folder, t.Repository, t.Release, t.Licence, t.Annotators}, "") {
			return fmt.Errorf("%s needs a folder, a repository, a release, a licence and annotators", t.Folder)
		}
	}
	return nil
}

// Shipped returns the models whose file is in the module at dir. The others have
// yet to be trained.
func (m *Manifest) Shipped(dir string) []Model {
	return slices.DeleteFunc(slices.Clone(m.Models), func(model Model) bool {
		_, err := os.Stat(filepath.Join(dir, model.File()))
		return err != nil
	})
}

// IsRecent reports whether the model's first treebank is of release 2.15 or later, and so
// follows the rules of today's validator.
func (m Model) IsRecent() bool {
	minor, err := strconv.Atoi(strings.TrimPrefix(m.Treebanks[0].Release, "2."))
	return err == nil && minor >= 15
}

// Package returns the name of the model's Go package.
func (m Model) Package() string { return strings.ReplaceAll(m.Name, "-", "") }

// File returns the path of the model's file, from the module's root.
func (m Model) File() string { return "models/" + m.Package() + "/" + m.Name + ".model" }
