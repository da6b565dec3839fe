package manifest

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"path"
	"strings"
	"text/template"

	"github.com/mitchellh/go-wordwrap"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"join":  strings.Join,
	"quote": quoteForMake,
	"wrap":  func(text string) string { return wordwrap.WrapString(text, 88) },
}).ParseFS(templateFiles, "templates/*"))

// quoteForMake makes text one word of a shell command in a make variable.
func quoteForMake(text string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$$", "#", `\#`).Replace(text) + "'"
}

// Generate returns the content of each generated file of the module at dir, by its
// path from there. Only the make rules and the page of sources know of a model that has
// not been trained yet.
func Generate(dir string) (map[string][]byte, error) {
	m, err := Read(dir)
	if err != nil {
		return nil, err
	}
	type job struct {
		template string
		models   []Model
	}
	shipped := m.Shipped(dir)
	jobs := map[string]job{
		"internal/builtin/entries.go": {"entries.go.tmpl", shipped},
		"models/all/all.go":           {"all.go.tmpl", shipped},
		"models/LICENSE":              {"LICENSE.tmpl", shipped},
		"models/manifest.mk":          {"manifest.mk.tmpl", m.Models},
		"docs/sources.md":             {"sources.md.tmpl", m.Models},
	}
	for _, model := range shipped {
		jobs[path.Join("models", model.Package(), model.Package()+".go")] = job{"model.go.tmpl", []Model{model}}
	}
	files := map[string][]byte{}
	for name, j := range jobs {
		files[name], err = render(j.template, Manifest{j.models, m.LexiconCredits})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

func render(name string, m Manifest) ([]byte, error) {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name, m); err != nil {
		return nil, err
	}
	if strings.HasSuffix(name, ".go.tmpl") {
		return format.Source(text.Bytes())
	}
	return text.Bytes(), nil
}
