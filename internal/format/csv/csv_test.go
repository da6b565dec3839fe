package csv_test

import (
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/toy/formattest"
)

var toJSONL = formattest.Options{From: format.CSV, To: format.JSONL}

// fields returns each record of the output as far as its analysis.
func fields(output string) string {
	var records []string
	for line := range strings.Lines(output) {
		start, _, _ := strings.Cut(line, `,"sentences":`)
		records = append(records, start)
	}
	return strings.Join(records, "\n")
}

func TestEveryWayOfSavingGivesTheSameRecords(t *testing.T) {
	const want = `{"id":"1","text":"a, b; \"c\"\nd","n":""` + "\n" + `{"id":"2","text":"e","n":"3"`
	for name, input := range map[string]string{
		"commas":           "id,text,n\n1,\"a, b; \"\"c\"\"\nd\",\n2,e,3\n",
		"Excel in Germany": "id;text;n\r\n1;\"a, b; \"\"c\"\"\nd\";\r\n2;e;3\r\n",
		"tabs":             "id\ttext\tn\n1\t\"a, b; \"\"c\"\"\r\nd\"\t\n2\te\t3",
		"Macintosh":        "id,text,n\r1,\"a, b; \"\"c\"\"\rd\",\r2,e,3\r",
		"typed":            "id, text, n,\n1, \"a, b; \"\"c\"\"\nd\", ,\n2, e, 3,\n",
		"a title":          "Reviews\n,,\nid,text,n\n1,\"a, b; \"\"c\"\"\nd\",\n2,e,3\n",
		"a sep line":       "sep=;\r\nid;text;n\r\n1;\"a, b; \"\"c\"\"\nd\";\r\n2;e;3\r\n",
		"empty rows":       "\n,,\nid, text ,n\n\n1,\"a, b; \"\"c\"\"\nd\"\n,,\n \n2,e,3,,\n\n",
		"R's write.table":  "\"id\"\t\"text\"\t\"n\"\n1\t\"a, b; \\\"c\\\"\nd\"\t\"\"\n2\t\"e\"\t3\n",
		"joined files":     "\ufeffid,text,n\n1,\"a, b; \"\"c\"\"\nd\",\n\ufeffid,text,n\n2,e,3\n\x1a",
	} {
		if got := formattest.Converted(t, input, toJSONL); fields(got.Output) != want || got.Fatal != nil {
			t.Errorf("%s: %s, %v", name, fields(got.Output), got.Fatal)
		} else if (got.Warnings != nil) != (name == "a title") {
			t.Errorf("%s: %v", name, got.Warnings)
		}
	}
}

func TestOtherTables(t *testing.T) {
	for input, want := range map[string]string{
		"text\na, b; c\td\n":                 `{"text":"a, b; c\td"`,
		"n\ttext\n1\tsay \"a\", 5\"\n":       `{"n":"1","text":"say \"a\", 5\""`,
		"\"\",\"text\",\"n\"\n\"1\",NA,NA\n": `{"column_1":"1","text":null,"n":null`,
		"\"text\",\"n\"\n\"1\",\"NA\",2\n":   `{"column_1":"1","text":"NA","n":"2"`,
		"n,text,n,sentences\nNA,a,2,3\n":     `{"n":"NA","text":"a","n_3":"2","input_sentences":"3"`,
		"a, b;text\n1,5;c\n":                 `{"a, b":"1,5","text":"c"`,
		"id,text\n":                          "",
		"":                                   "",
	} {
		if got := formattest.Converted(t, input, toJSONL); fields(got.Output) != want || got.Fatal != nil {
			t.Errorf("%q: %s, %v", input, fields(got.Output), got.Fatal)
		}
	}
}

func TestCellsBecomeComments(t *testing.T) {
	formattest.Expect(t, "ID,author,Body\n\n7,ann,goat\n", formattest.Options{From: format.CSV, TextField: "body"}, `# newdoc id = 7
# ID = 7
# author = ann
# newpar
# sent_id = d-3-1-1
# text = goat
1·goat·_·_·_·_·0·dep·_·SpacesAfter=

`)
}

func TestABadRowNamesItsLineAndCostsOnlyItself(t *testing.T) {
	for bad, want := range map[string]string{
		"2,a, b\n":                            `3 cells where the header has 2; a cell that holds ','`,
		"more\n":                              "a cell that holds a line end",
		"2,\"Hi\" she said\n":                 "not closed",
		"2,\"open\n":                          "not closed",
		"2\",\"open\n":                        "not closed",
		"2,caf\xe9\n":                         "not UTF-8",
		"2," + strings.Repeat("x", 99) + "\n": "line is too long",
	} {
		input, o := "id,text\n1,\"a\nb\"\n"+bad+"3,\"c\"\n", toJSONL
		o.Limits.LineBytes = 50
		if got := formattest.Converted(t, input, o); !formattest.Says(got.Fatal, "in:4: ") || !formattest.Says(got.Fatal, want) || strings.Count(got.Output, "\n") != 1 {
			t.Errorf("%q: wrote %s and said %v", bad, got.Output, got.Fatal)
		}
		o.Pass = true
		got := formattest.Converted(t, input, o)
		if records := formattest.Records(t, got.Output); len(records) != 3 || records[1].Error == "" || records[2].Text != "c" {
			t.Errorf("%q passed as %s", bad, got.Output)
		}
	}
}

func TestABadHeaderEndsTheRun(t *testing.T) {
	o := toJSONL
	o.Pass = true
	for input, want := range map[string]string{
		"id;body\n1;a\n":   `in:1: the first row must be a header with a column "text", but it has "id, body"; name`,
		"\ntext,caf\xe9\n": "in:2: not UTF-8",
	} {
		if got := formattest.Converted(t, input, o); !formattest.Says(got.Fatal, want) {
			t.Errorf("%q: %v", input, got.Fatal)
		}
	}
}

func TestTheExactNameWinsOverAnotherCase(t *testing.T) {
	for _, input := range []string{"text,Text\na,b\n", "Text,text\nb,a\n"} {
		o := toJSONL
		o.TextField = "Text"
		if got := formattest.Converted(t, input, o).Output; !strings.Contains(got, `"form":"b"`) {
			t.Errorf("%q: %s", input, got)
		}
	}
}

func TestTenTitleRowsMayStandAboveTheHeader(t *testing.T) {
	const table = "id,text\n1,a\n"
	got := formattest.Converted(t, strings.Repeat("Reviews\n", 10)+table, toJSONL)
	if got.Fatal != nil || len(got.Warnings) != 1 || !formattest.Says(got.Warnings[0], "in:11: the rows above the header") {
		t.Errorf("ten: %v, %v", got.Fatal, got.Warnings)
	}
	if got := formattest.Converted(t, strings.Repeat("Reviews\n", 11)+table, toJSONL); !formattest.Says(got.Fatal, "in:1: the first row must be a header") {
		t.Errorf("eleven: %v", got.Fatal)
	}
}
