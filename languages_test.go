package conlluparse_test

import (
	"errors"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/conllu"
	_ "github.com/conllu-parse/conllu-parse/models/de"
)

func TestAProgramChoosesAmongTheModelsThatItImports(t *testing.T) {
	p, err := conlluparse.Load("", conlluparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sentences, err := p.ParseText("Hallo!\n\nDie Kinder spielen heute im Garten.")
	if err != nil || sentences[0].Lang != "de" || sentences[1].Words[4].Token != "im" {
		t.Errorf("got %+v, %v", sentences, err)
	}

	const icelandic = "Börnin leika sér í garðinum í dag , því að veðrið er loksins orðið gott"
	_, err = p.ParseText(icelandic)
	if _, ok := errors.AsType[*conllu.Error](err); !ok || !strings.Contains(err.Error(), `/models/is"`) {
		t.Errorf("got %v", err)
	}

	var tokenised [][]conlluparse.Word
	for _, text := range []string{"Die Kinder spielen heute nicht", "The children are playing", icelandic} {
		var words []conlluparse.Word
		for form := range strings.FieldsSeq(text) {
			words = append(words, conlluparse.Word{Form: form})
		}
		tokenised = append(tokenised, words)
	}
	parsed := p.ParseAll(tokenised)
	if parsed[0][0].UPOS != "DET" || parsed[0][2].Deprel != "root" || parsed[1][3].Deprel != "root" || parsed[2][0].Deprel == "" {
		t.Errorf("got %+v", parsed)
	}
}
