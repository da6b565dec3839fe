package manifest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../.."

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := Generate(root)
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for path, want := range files {
		got, _ := os.ReadFile(filepath.Join(root, path))
		if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
			t.Errorf("%s is out of date; run make generate", path)
		}
	}
}

const welsh = `
[[model]]
name = "cy"
language = "Welsh"
vectors = "teacher"
text = [{ file = "cy-news", words = 1000 }]
[[model.treebank]]
folder = "cy_a"
repository = "UD_Welsh-A"
release = "2.16"
split = "part"
licence = "CC BY-SA 3.0"
annotators = "its makers' #1 team"

[[model]]
name = "cy-large"
variant_of = "cy"
flags = "--preset large"
`

// module makes a module with a manifest and some empty files.
func module(t *testing.T, manifest string, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, path := range append(files, Path) {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(manifest), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestOneEntryAddsALanguage(t *testing.T) {
	files, err := Generate(module(t, welsh, "models/cylarge/cy-large.model"))
	if err != nil {
		t.Fatal(err)
	}
	for path, wanted := range map[string][]string{
		"internal/builtin/entries.go": {`Name: "cy-large", Language: "Welsh"`},
		"models/cylarge/cylarge.go":   {"//go:embed cy-large.model"},
		"models/all/all.go":           {"models/cylarge"},
		"models/LICENSE":              {"cy-large (Welsh): CC BY-SA 3.0", "UD Welsh A 2.16"},
		"docs/sources.md":             {"| `cy` | `cy_a` | UD_Welsh-A | 2.16 | part |"},
		"models/manifest.mk": {
			"cy-large.language = cy\n", "cy-large.treebanks = cy_a\n", "cy-large.flags = --valid --preset large\n",
			"cy-large.text = cy-news\n", "text.cy-news.model = cy\ntext.cy-news.words = 1000\n",
			"cy-large.vectors = teacher\n", "derived from XLM-RoBERTa",
			`makers'\'' \#1 team`, "nine tenths of the official dev set", "labelled by a model",
		},
	} {
		for _, want := range wanted {
			if !bytes.Contains(files[path], []byte(want)) {
				t.Errorf("%s lacks %q:\n%s", path, want, files[path])
			}
		}
	}
	if files["models/cy/cy.go"] != nil || bytes.Contains(files["internal/builtin/entries.go"], []byte(`"cy"`)) {
		t.Error("a model without a file was built in")
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for _, c := range []struct{ right, wrong, message string }{
		{"annotators", "anotators", "unknown key model.treebank.anotators"},
		{`"teacher"`, `"word2vec"`, `vectors is "word2vec"`},
		{`"part"`, `"half"`, `unknown split "half"`},
		{`release = "2.16"`, "", "cy_a needs"},
		{`variant_of = "cy"`, `variant_of = "br"`, "no model br"},
		{`language = "Welsh"`, `lexicon = ["geiriadur"]`, "lexicon_credits lacks geiriadur"},
		{`language = "Welsh"`, "", "needs a language"},
	} {
		_, err := Read(module(t, strings.Replace(welsh, c.right, c.wrong, 1)))
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("with %q: %v", c.wrong, err)
		}
	}
}
