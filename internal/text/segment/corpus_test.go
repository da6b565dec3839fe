package segment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/conll"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// treebank turns the tests' notation into CoNLL-U. A line is a sentence; "|" parts
// tokens without a space, "_" is a space inside one, and a token is
// form[=word+word][/UPOS].
func treebank(notation string) string {
	var out strings.Builder
	for line := range strings.Lines(notation) {
		id := 1
		row := func(id, form, tag, misc string) {
			fmt.Fprintf(&out, "%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t%s\n", id, strings.ReplaceAll(form, "_", " "), tag, misc)
		}
		for chunk := range strings.FieldsSeq(line) {
			tokens := strings.Split(chunk, "|")
			for i, token := range tokens {
				token, tag, _ := strings.Cut(token, "/")
				form, expansion, multiword := strings.Cut(token, "=")
				words, misc := []string{form}, "SpaceAfter=No"
				if i == len(tokens)-1 {
					misc = "_"
				}
				if multiword {
					words = strings.Split(expansion, "+")
					row(fmt.Sprintf("%d-%d", id, id+len(words)-1), form, "_", misc)
					misc = "_"
				}
				for _, word := range words {
					row(fmt.Sprint(id), word, tag+"_"[min(len(tag), 1):], misc)
					id++
				}
			}
		}
		out.WriteString("\n")
	}
	return out.String()
}

func add(tb testing.TB, c *Corpus, text string) {
	tb.Helper()
	trees := conll.NewTreeReader(strings.NewReader(text), "treebank", conllu.Limits{})
	for {
		// A sentence without heads is returned with its fault.
		s, fault, err := trees.Next(new(conllu.Builder))
		if errors.Is(err, io.EOF) {
			return
		}
		if s == nil {
			tb.Fatal(fault, err)
		}
		c.Add(s)
	}
}

func read(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func trainOn(tb testing.TB, files ...string) *Model {
	tb.Helper()
	return trainCorpus(tb, &Corpus{}, files...)
}

// trainFor trains for a language, with paragraphs of raw text and rows of "form=lemma".
func trainFor(tb testing.TB, language, notation string, text []string, forms string) *Model {
	tb.Helper()
	c := &Corpus{Spelling: spelling.ForLanguage(language)}
	for _, paragraph := range text {
		c.AddText(paragraph)
	}
	for row := range strings.FieldsSeq(forms) {
		form, lemma, _ := strings.Cut(row, "=")
		c.AddForm(form, lemma)
	}
	return trainCorpus(tb, c, treebank(notation))
}

// speaking returns a model with the lists and folds of a language, whatever it learned from.
func speaking(m *Model, language string) *Model {
	return m.WithSpelling(spelling.ForLanguage(language))
}

func trainCorpus(tb testing.TB, c *Corpus, files ...string) *Model {
	tb.Helper()
	for _, file := range files {
		c.StartFile()
		add(tb, c, file)
	}
	m, err := Train(tb.Context(), c, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func trained(tb testing.TB, languages ...string) *Model {
	tb.Helper()
	var files []string
	for _, language := range languages {
		files = append(files, treebank(read(tb, language+".txt")))
	}
	return trainOn(tb, files...)
}

// show writes tokens with "+" between words, "_" for an inner space and " ¶" between sentences.
func show(text string, tokens []Token) string {
	var parts []string
	for i, t := range tokens {
		form := strings.ReplaceAll(cmp.Or(t.Joined, text[t.Start:t.End]), " ", "_")
		if t.Words != nil {
			form = strings.Join(t.Words, "+")
		}
		parts = append(parts, form)
		if t.EndsSentence && i < len(tokens)-1 {
			parts = append(parts, "¶")
		}
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, m *Model, mode Mode, cases ...string) {
	t.Helper()
	expectOf(t, m.NewSegmenter(), mode, cases...)
}

// expectOf takes each text and then what show must give for it.
func expectOf(t *testing.T, s *Segmenter, mode Mode, cases ...string) {
	t.Helper()
	for i := 0; i < len(cases); i += 2 {
		if got := show(cases[i], s.Append(nil, cases[i], mode, 0)); got != cases[i+1] {
			t.Errorf("%q\n got %s\nwant %s", cases[i], got, cases[i+1])
		}
	}
}

func TestSpacesComeFromTheTextOnlyIfItAgrees(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "a b,c ",
		"# text = ab, c\n":   "ab, c ",
		"# text =ab , c\n":   "ab , c ",
		"# text = ab, d\n":   "a b,c ",
		"# text = ab, c!\n":  "a b,c ",
		"# text = a b , c\n": "a b,c ",
	} {
		var c Corpus
		add(t, &c, text+treebank("a b|,|c"))
		if got := writePassage(c.sentences, asGiven, false, nil).text; got != want {
			t.Errorf("with %q the text is %q, not %q", text, got, want)
		}
	}
}

func TestALargeCorpusIsSampledEvenly(t *testing.T) {
	const sentences = 640
	var c Corpus
	add(t, &c, strings.Repeat(treebank(strings.Repeat("x", 3*mostBytes/sentences)), sentences))
	if first, last := c.sentences[0].run, c.sentences[len(c.sentences)-1].run; c.bytes > mostBytes || c.bytes < mostBytes/3 || first != 0 || last*runLength < sentences*3/4 {
		t.Errorf("kept %d bytes, from run %d to run %d", c.bytes, first, last)
	}
}
