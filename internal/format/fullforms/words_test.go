package fullforms

import (
	"strings"
	"testing"
)

func readWords(text string) (string, error) {
	words, err := ReadWords(strings.NewReader(text), "list")
	var rows []string
	for _, w := range words {
		rows = append(rows, strings.TrimRight(w.Form+"/"+w.Lemma+"/"+w.UPOS, "/"))
	}
	return strings.Join(rows, "|"), err
}

func TestEveryWayOfSavingGivesTheSameWords(t *testing.T) {
	for name, text := range map[string]string{
		"plain":      "C++\nNew York\t\tPROPN\napprox.\tabout\n",
		"Windows":    "\ufeffC++\t\t\r\n\t\t\r\nNew York\t_\tpropn\r\napprox.\tabout\t",
		"repeated":   "# mine\nC++\nC++\n New York \t\tPROPN\napprox.\tabout\n",
		"semicolons": "C++;;\nNew York;;PROPN\napprox.;about;\n",
		"commas":     "C++\n\"New York\",,PROPN\napprox.,about\n",
		"header":     "My words,,\nPOS,Word,Lemma,Note\n,C++,,x\nPROPN,New York,,\n,approx.,about,\n",
		"write.csv":  "\"\",\"form\",\"lemma\",\"upos\"\n\"1\",\"C++\",NA,NA\n\"2\",\"New York\",NA,\"PROPN\"\n\"3\",\"approx.\",\"about\",NA\n",
	} {
		if got, err := readWords(text); got != "C++|New York//PROPN|approx./about" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFormsAloneMayHoldAnything(t *testing.T) {
	if got, err := readWords("word\n1,2-diol\n#tag\nMalcolm X\n"); got != "word|1,2-diol|#tag|Malcolm X" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCommasPartCellsIfSeveralRowsAllHaveOne(t *testing.T) {
	for text, want := range map[string]string{"geese,goose\nmice,mouse\n": "geese/goose|mice/mouse", "1,2-diol\n": "1,2-diol"} {
		if got, err := readWords(text); got != want || err != nil {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestABadWordNamesItsLine(t *testing.T) {
	for row, want := range map[string]string{
		"b\tb\tNN":          `"NN" is no UPOS`,
		"b\tb\tNOUN\tVERB":  "more than three cells",
		"\tb":               "no form",
		"b\tNOUN":           "the tag NOUN stands where the lemma is due",
		"b b NOUN":          "spaces where tabs are needed",
		"a\tother":          "listed already",
		"b\x01":             "a control character",
		"caf\xe9\tcaf\xe9 ": "not UTF-8",
	} {
		if _, err := readWords("a\n\n" + row + "\n"); err == nil || !strings.HasPrefix(err.Error(), "list:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", row, err)
		}
	}
}
