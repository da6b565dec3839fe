package fullforms

import (
	"fmt"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

func read(text string) (string, error) {
	var rows []string
	err := Read(strings.NewReader(text), "list", func(w conllu.Word) {
		rows = append(rows, strings.TrimRight(strings.Join([]string{w.Form, w.Lemma, w.UPOS, w.XPOS, w.Feats}, "/"), "/"))
	})
	return strings.Join(rows, " "), err
}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	for name, text := range map[string]string{
		"plain":            "geese\tgoose\nsaw\tsee\tVERB\n",
		"Windows":          "\ufeffgeese\tgoose\t\r\n\t\t\r\nsaw\tsee\tVERB",
		"Macintosh":        "geese\tgoose\rsaw\tsee\tVERB\r",
		"padding":          "# birds, mostly\n\n geese \tgoose\t_\nsaw\tsee\tverb\n",
		"commas":           "geese, goose\n,,\n\"saw\", \"see\",VERB\n",
		"spaces":           "geese   goose\nsaw see VERB\n",
		"frequencies":      "geese\tgoose\t120\nsaw\tsee\t0.5\tVERB\n",
		"title and header": "My words;;\n;;\nLemma;Note;Form;POS\ngoose;\"a; b\";geese;\nsee;;saw;VERB\n",
		"two files joined": "form\tlemma\tupos\ngeese\tgoose\n\ufeffform\tlemma\tupos\nsaw\tsee\tVERB\n",
		"write.csv":        "\"\",\"form\",\"lemma\",\"upos\"\n\"1\",\"geese\",\"goose\",NA\n\"2\",\"saw\",\"see\",\"VERB\"\n",
		"write.table":      "\"form\" \"lemma\" \"upos\"\n\"1\" \"geese\" \"goose\" NA\n\"2\" \"saw\" \"see\" \"VERB\"\n",
	} {
		if got, err := read(text); got != "geese/goose saw/see/VERB" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOddCells(t *testing.T) {
	got, err := read("\"\t\"\n\"\"\"\"\t\"\"\"\"\n#\t#\n,\t,\nNew York\tNew York\nXs\tX\nsaw\tsee\tVERB\tVBD\tTense=Past\nsaw\tsaw\tNN\n")
	if want := `"/" "/" #/# ,/, New York/New York Xs/X saw/see/VERB/VBD/Tense=Past saw/saw//NN`; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsAreNamedWithTheirLine(t *testing.T) {
	numbered := func(format string) string {
		var text strings.Builder
		for i := range fewestJudged {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for text, want := range map[string]string{
		"":                                     "list:1: the lexicon has no rows",
		"a\ta\n\ngeese goose\n":                `list:3: "geese goose" has no lemma`,
		"a\ta\n\tgoose\n":                      "list:2: the row has no form",
		"a\ta\ncaf\xe9s\tcaf\xe9\n":            "list:2: not UTF-8",
		"a,a\n\"b,b\n":                         "list:2: extraneous or missing \"",
		"saw\tVERB\tsee\n":                     "list:1: the tag VERB stands where the lemma is due",
		"a\ta\n" + strings.Repeat("a", 70_000): "list:2: line is too long",
		numbered("go\tgo%d\n"):                 "list:1: the lemmas seem to stand before the forms",
		numbered("goes\t%d\n"):                 "list:1: the second column does not seem to hold lemmas",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := read(numbered("go%d\t_\n")); err != nil {
		t.Errorf("forms alone: %v", err)
	}
	if _, err := read("lemma\tform\n" + numbered("go\tgo%d\n")); err != nil {
		t.Errorf("with a header: %v", err)
	}
}
