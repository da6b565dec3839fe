package conlluparse_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/conllu-parse/conllu-parse"

// layers is the table of docs/architecture.md. A name covers the packages below it.
var layers = [][]string{
	{"conllu", "internal/portable", "internal/manifest"},
	{"internal/nn", "internal/transition"},
	{"oracle", "bidirectional"},
	{"internal/text"},
	{"internal/format"},
	{"spagomodel"},
	{"internal/annotate"},
	{"internal/train", "internal/score"},
	{"stream"},
	{"internal/builtin", "internal/routing", "models", "."},
	{"internal/cli"},
	{"cmd", "bench"},
}

// strangers lists what some packages must not know, though it is above them.
var strangers = map[string][]string{
	"internal/nn":       {"conllu", "internal/transition"},
	"oracle":            {"internal/nn"},
	"bidirectional":     {"internal/nn"},
	"internal/text":     {"internal/nn"},
	"spagomodel/recipe": {"internal/nn"},
	"stream":            {"internal/nn", "internal/text/segment", "internal/text/tokenise", "internal/annotate", "internal/train", "spagomodel"},
	"internal/format":   {"internal/nn", "internal/text/segment", "internal/text/tokenise"},
}

func under(path string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return path == name || strings.HasPrefix(path, name+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(names []string) bool { return under(path, names...) })
	}
	checked := 0
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); dir != "." && (strings.ContainsAny(name[:1], "._") || slices.Contains([]string{"build", "dist", "testdata"}, name)) {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		dir = filepath.ToSlash(dir)
		for _, path := range pkg.Imports {
			imported, ours := strings.CutPrefix(path+"/", module+"/")
			imported = filepath.ToSlash(filepath.Clean(imported))
			if !ours {
				continue
			}
			checked++
			if under(dir, "internal/toy") {
				continue // only tests use it
			}
			if layerOf(imported) > layerOf(dir) || layerOf(imported) < 0 {
				t.Errorf("%s imports %s", dir, imported)
			}
			for name, unknown := range strangers {
				if under(dir, name) && under(imported, unknown...) {
					t.Errorf("%s must not know %s", dir, imported)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("%d imports checked: %v", checked, err)
	}
}
