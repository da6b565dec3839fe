package builtin

import (
	"os"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/text/langid"
)

func TestNamesResolve(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"en", "pt", "Dutch"} {
		if err := os.WriteFile(file, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir("da", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"sv": "sv", "SV": "sv", "swedish": "sv", "English": "en", "Scottish Gaelic": "gd", "zh_Hant": "zh-hant", "BOKMÅL": "nb",
		"en": "en", "da": "da", "pt": "", "Dutch": "", "sv.model": "", "./sv": "",
		"pt-BR": "pt", "en_US": "en", "zh-TW": "zh-hant", "zh_HK": "zh-hant", "zh-CN": "zh", "zh-Hans-TW": "zh", "sr-Latn": "sr", "no-NO": "nb",
		"deu": "de", "ger": "de", "deu_Latn": "de", "iw": "he", "cmn-Hant": "zh-hant", "nob": "nb", "hu": "", "de-news": "", "und": "",
	} {
		if got, _ := resolve(name); got.Name != want {
			t.Errorf("%q means %q, want %q", name, got.Name, want)
		}
	}
}

func TestAMissingModelSaysWhatToDo(t *testing.T) {
	for name, want := range map[string]string{
		"Sweedish": "did you mean sv, for Swedish?", "en-lrage": "did you mean en-large", "hu": "there is no model for Hungarian", "some/where/else.model": "(the built-in models are",
		"Traditional Chinese": `import _ "github.com/conllu-parse/conllu-parse/models/zhhant"`,
	} {
		if _, err := Load(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", name, err, want)
		}
	}
}

func TestTheIdentifierKnowsEveryModelsLanguage(t *testing.T) {
	for _, entry := range Catalogue {
		if !langid.Builtin().Knows(entry.Code()) {
			t.Errorf("it does not know %s; run make identifier", entry.Language)
		}
	}
}
