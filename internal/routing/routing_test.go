package routing_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/routing"
	_ "github.com/conllu-parse/conllu-parse/models/de"
	_ "github.com/conllu-parse/conllu-parse/models/en"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/stream"
)

const (
	english   = "The committee met on Tuesday and agreed that the old bridge should be repaired before winter."
	german    = "Die Kinder spielen heute im Garten, weil das Wetter endlich wieder schön geworden ist."
	french    = "Nous avons passé toute la journée au bord de la mer avec nos enfants et leurs amis."
	hungarian = "A gyerekek ma a kertben játszanak, mert végre újra szép lett az idő."
)

// A job only tokenises, which is quick and still shows each document's model.
type job struct {
	stream.Options
	survey *routing.Survey
	opened []string
}

func newJob(t *testing.T, models string, from format.Format) *job {
	t.Helper()
	selection, err := builtin.Select(models)
	if err != nil {
		t.Fatal(err)
	}
	j := &job{}
	m, err := routing.New(selection, routing.Options{Configure: func(member *builtin.Member, _ *spagomodel.Model) (annotate.Options, error) {
		j.opened = append(j.opened, member.Name)
		return annotate.Options{TokenizeOnly: true}, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	j.survey = m.NewSurvey()
	j.Options = stream.Options{NewAnnotator: m.NewAnnotator, Guide: m.Guide(j.survey), Formats: format.Options{From: from}, Workers: 1}
	return j
}

func inputOf(r io.Reader) []stream.Input {
	return []stream.Input{{Name: "in", Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}
}

func (j *job) run(t *testing.T, text string) (string, error) {
	var out strings.Builder
	err := stream.Run(t.Context(), &out, inputOf(strings.NewReader(text)), j.Options)
	return out.String(), err
}

func records(texts ...string) (lines string) {
	for _, text := range texts {
		lines += fmt.Sprintf("{\"text\":%q}\n", text)
	}
	return lines
}

func TestWorkersAndResumingChangeNothing(t *testing.T) {
	// Alone, each of the short paragraphs would be English.
	text := german + "\n\n" + strings.Repeat("Ja, gut.\n\n", 4000) + strings.Repeat(english+"\n\n", 300)
	var whole bytes.Buffer
	stops := map[int]stream.Position{}
	j := newJob(t, "auto", format.Text)
	j.WholeWindows = true
	j.OnWritten = func(at stream.Position) error {
		stops[whole.Len()] = at
		return nil
	}
	if err := stream.Run(t.Context(), &whole, inputOf(strings.NewReader(text)), j.Options); err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(whole.String(), "# lang = de"); n < 4001 || n > 4200 || len(stops) < 3 {
		t.Fatalf("%d German sentences in %d writes", n, len(stops))
	}
	stops[0] = stream.Position{}
	for written, at := range stops {
		j := newJob(t, "auto", format.Text)
		j.Workers, j.From = 3, at
		if rest, err := j.run(t, text); err != nil || rest != whole.String()[written:] {
			t.Errorf("the output from %+v differs: %v", at, err)
		}
	}
}

func TestAPipeIsAnsweredAtOnce(t *testing.T) {
	input, toInput := io.Pipe()
	fromOutput, output := io.Pipe()
	j := newJob(t, "auto", format.Text)
	j.Formats.To, j.OnError = format.JSONL, func(error) {}
	done := make(chan error)
	go func() { done <- stream.Run(t.Context(), output, inputOf(input), j.Options) }()
	answers := bufio.NewReader(fromOutput)
	for _, c := range [][2]string{{"Hallo!", `"lang":"en"`}, {hungarian, "looks like Hungarian"}, {english + " Nobody knew who would pay for all of that work.", `"lang":"en"`}} {
		_, _ = io.WriteString(toInput, c[0]+"\n\n")
		if answer, err := answers.ReadString('\n'); !strings.Contains(answer, c[1]) {
			t.Errorf("%.20s: got %.200s, %v; want %s", c[0], answer, err, c[1])
		}
	}
	if err := errors.Join(toInput.Close(), <-done); err != nil {
		t.Error(err)
	}
}

func TestModelsOpenWhenNeededAndAMissingOneIsNamed(t *testing.T) {
	j := newJob(t, "auto", format.JSONL)
	out, err := j.run(t, records(german, german, french))
	if !slices.Equal(j.opened, []string{"de"}) || strings.Count(out, "# lang = de") != 2 {
		t.Errorf("opened %v, and wrote\n%s", j.opened, out)
	}
	if refusal, ok := errors.AsType[*routing.Refusal](err); !ok || refusal.Language != "fr" || !strings.Contains(err.Error(), `/models/fr"`) {
		t.Errorf("got %v", err)
	}
}

func TestAHugeParagraphIsCutAsByItsOwnModel(t *testing.T) {
	text := strings.Repeat("Die Kinder spielen z. B. am 3. Mai in der Hauptstr. 5 bzw. im Garten. ", 1500)
	want, _ := newJob(t, "de", format.Text).run(t, text)
	j := newJob(t, "auto", format.Text)
	if got, err := j.run(t, text); err != nil || got != want || !slices.Equal(j.opened, []string{"de"}) {
		t.Errorf("the output differs, or %v were opened: %v", j.opened, err)
	}
}

func TestTheSurveyWarnsOnceOfMuchForeignText(t *testing.T) {
	for _, c := range []struct {
		models     string
		from       format.Format
		text, want string
	}{
		{"en", format.JSONL, strings.Repeat(records(english, english, german), 200), "looks like German, but is parsed as English"},
		{"en", format.JSONL, strings.Repeat(records(english), 1000) + strings.Repeat(records(german), 600), "looks like German"},
		{"en", format.JSONL, strings.Repeat(records(german)+strings.Repeat(records(english), 9), 60), ""},
		{"de", format.Text, english, "looks like English, but is parsed as German; its model is -m en"},
		{"de", format.Text, german, ""},
		{"auto", format.Lines, strings.Repeat(english+"\n"+english+"\n"+german+"\n", 300), "inside documents that are parsed as English"},
		{"auto", format.Lines, english + "\n" + german + "\n", ""},
	} {
		j := newJob(t, c.models, c.from)
		var warnings []error
		j.OnWarning = func(err error) { warnings = append(warnings, err) }
		if _, err := j.run(t, c.text); err != nil {
			t.Fatal(err)
		}
		if last := j.survey.Finish(); last != nil {
			warnings = append(warnings, last)
		}
		if len(warnings) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(warnings), c.want) {
			t.Errorf("-m %s on %.60q: %v, want %q", c.models, c.text, warnings, c.want)
		}
	}
}
