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

// Default is the model used unless another is named.
const Default = "en"

// The operating system reads a model's pages only when they are touched, so one
// that is not used costs nothing.
var files = map[string][]byte{}

// Add must be called while packages are initialised.
func Add(name string, file []byte) { files[name] = file }

// File returns the bytes of the model with exactly that name, or nil.
func File(name string) []byte { return files[name] }

// resolve returns the catalogue's name for a model, or "" if it means a file. A
// file comes before every built-in model but the first release's two.
func resolve(name string) string {
	if name == Default || name == "en-large" {
		return name
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return ""
	}
	if entry, distance := nearest(name); distance == 0 {
		return entry.Name
	}
	return ""
}

// Has reports whether name means a built-in model, and not a file.
func Has(name string) bool { return resolve(name) != "" }

// Load opens a built-in model by its code or its language, or else the file at that path.
func Load(name string) (*spagomodel.Model, error) {
	if code := resolve(name); files[code] != nil {
		return modelfile.Load(files[code])
	} else if code != "" {
		return nil, fmt.Errorf("the model %s is not in this program; import _ %q", code,
			"github.com/conllu-parse/conllu-parse/models/"+strings.ReplaceAll(code, "-", ""))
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
	if entry, distance := nearest(name); distance <= max(1, len(name)/2) {
		return fmt.Sprintf("did you mean %s, for %s? %s", entry.Name, entry.Language, list)
	}
	return list
}
