// Package builtin finds a model by name: one that a package under models/ has put
// into the program, or a file.
package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// Default is the model of short or unclear text, unless another is named.
const Default = "en"

// The operating system reads a model's pages only when they are touched, so one
// that is not used costs nothing.
var files = map[string][]byte{}

// Add must be called while packages are initialised.
func Add(name string, file []byte) { files[name] = file }

// File returns the bytes of the model with exactly that name, or nil.
func File(name string) []byte { return files[name] }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// resolve returns the catalogue's model that a name or a language tag means, if it means
// no file. A file comes before every built-in model but the first release's two.
func resolve(name string) (Entry, bool) {
	if name != Default && name != "en-large" && isFile(name) {
		return Entry{}, false
	}
	if entry, found := entryCalled(name); found {
		return entry, true
	}
	code, _ := ParseLanguage(name)
	return entryFor(code)
}

// Has reports whether name means a built-in model, and not a file.
func Has(name string) bool {
	_, found := resolve(name)
	return found
}

func (e *Entry) load() (*spagomodel.Model, error) {
	if files[e.Name] == nil {
		return nil, fmt.Errorf("the model %s is not in this program; %s", e.Name, importAdvice(e.Name))
	}
	return modelfile.Load(files[e.Name])
}

func importAdvice(name string) string {
	return fmt.Sprintf("import _ %q", "github.com/conllu-parse/conllu-parse/models/"+strings.ReplaceAll(name, "-", ""))
}

// Load opens a built-in model by its name or its language, or else the file at that path.
func Load(name string) (*spagomodel.Model, error) {
	if entry, found := resolve(name); found {
		return entry.load()
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w (%s)", err, suggestion(name))
	}
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	m, err := modelfile.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func suggestion(name string) string {
	const list = "the built-in models are en, en-large and the others that `conllu-parse models` lists"
	if code, isTag := ParseLanguage(name); isTag && LanguageName(code) != code {
		return fmt.Sprintf("there is no model for %s; %s", LanguageName(code), list)
	}
	if entry, distance := nearest(name); distance <= max(1, len(name)/2) {
		return fmt.Sprintf("did you mean %s, for %s? %s", entry.Name, entry.Language, list)
	}
	return list
}
