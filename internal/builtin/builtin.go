// Package builtin holds the models inside the binary. The Makefile's model
// targets make them, and models/LICENSE has their terms.
package builtin

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/conllu-parse/conllu-parse/internal/model"
	"github.com/conllu-parse/conllu-parse/internal/model/modelfile"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// Default is the model used unless another is named.
const Default = "en"

// The operating system reads a model's pages only when they are touched, so one
// that is not used costs nothing.
var (
	//go:embed models/en.model
	en []byte
	//go:embed models/en-large.model
	enLarge []byte
)

var files = map[string][]byte{Default: en, "en-large": enLarge}

// Has reports whether name is that of a built-in model.
func Has(name string) bool { return files[name] != nil }

// Load opens the built-in model of that name, or else the file at that path.
func Load(name string) (*spagomodel.Model, error) {
	return load(name, spagomodel.Load, spagomodel.Read)
}

// LoadParts is Load for training, which needs a model's insides.
func LoadParts(name string) (*model.Model, error) { return load(name, modelfile.Load, modelfile.Read) }

func load[M spagomodel.Model | model.Model](name string, inMemory func([]byte) (*M, error), read func(io.Reader) (*M, error)) (*M, error) {
	if Has(name) {
		return inMemory(files[name])
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w (the built-in models are en and en-large)", err)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	m, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}
