// Package routing gives each document the model of its language.
//
// A Guide sees the units of an input in order, and sets the Language of each. An
// Annotator then hands every unit to the model of that language.
package routing

import (
	"fmt"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/annotate"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// Options say how the models of a selection are chosen and run.
type Options struct {
	// Field names the field, comment or attribute that gives a document's language. Without
	// one, or where it has no value, the text decides.
	Field string
	// Configure returns the options of a model that has been opened.
	Configure func(*builtin.Member, *spagomodel.Model) (annotate.Options, error)
	// OnWritten, if set, is given the counts of each language in a batch, once that has
	// been written.
	OnWritten func(language string, stats spagomodel.Stats)
}

// Models are the members of a selection, each opened when it is first needed. They are
// safe for use by many goroutines.
type Models struct {
	selection *builtin.Selection
	options   Options
	pipelines map[string]func() (*annotate.Pipeline, error) // by language
	chooser   *langid.Chooser
}

// New opens the models that the user named, so that a fault in one is reported at once.
func New(s *builtin.Selection, o Options) (*Models, error) {
	m := &Models{selection: s, options: o, pipelines: map[string]func() (*annotate.Pipeline, error){}}
	identifier := langid.Builtin()
	var candidates []string
	for i, member := range s.Members {
		open := sync.OnceValues(func() (*annotate.Pipeline, error) { return m.open(member) })
		m.pipelines[member.Language] = open
		if member.Named {
			if _, err := open(); err != nil {
				return nil, err
			}
		}
		switch {
		case identifier.Knows(member.Language):
			candidates = append(candidates, member.Language)
		case s.IsSingle():
			candidates = append(candidates, langid.English) // only to say what the text looks like
		case i == 0 || o.Field == "":
			return nil, fmt.Errorf("%s cannot be recognised from text; its model must be named alone, or after the first in a list with --lang-field",
				builtin.LanguageName(member.Language))
		}
	}
	m.chooser = identifier.NewChooser(candidates)
	return m, nil
}

func (m *Models) open(member *builtin.Member) (*annotate.Pipeline, error) {
	model, err := member.Load()
	if err != nil {
		return nil, err
	}
	o, err := m.options.Configure(member, model)
	if err != nil {
		return nil, err
	}
	if !o.Parser.Stock && !o.TokenizeOnly {
		model.KeepOnlyPacked() // a mixed corpus may open every model
	}
	pipeline, err := annotate.New(model, o)
	if err != nil && !m.selection.IsSingle() {
		return nil, fmt.Errorf("%s: %w", member.Name, err)
	}
	return pipeline, err
}

func (m *Models) fallback() string { return m.selection.Members[0].Language }

// A Refusal is the cause of an error about text that no model fits.
type Refusal struct {
	Language string // langid.Unknown if it was not recognised
	Field    string // that gave the language, if any
	Repeated bool   // an earlier part of the document was refused too
}

func (r *Refusal) Error() string {
	const remedy = "-m chooses a model for all the text, and --on-error pass passes such documents on unparsed"
	switch {
	case r.Language == langid.Unknown:
		return "the text seems to be in a language that has no model, or in many at once; " + remedy
	case r.Field != "":
		return fmt.Sprintf("%q says that the text is %s, and %s; %s", r.Field, builtin.LanguageName(r.Language), builtin.Remedy(r.Language), remedy)
	}
	return fmt.Sprintf("the text looks like %s, and %s; %s", builtin.LanguageName(r.Language), builtin.Remedy(r.Language), remedy)
}

// twins are the languages whose models can stand in for each other, where a list has only one.
var twins = map[string]string{"hr": "sr", "sr": "hr", "nb": "nn", "nn": "nb", "zh": "zh-hant", "zh-hant": "zh"}

// A decision is the model for some text, or the reason why it has none.
type decision struct {
	language string // of the model
	seen     string // the language that the text is taken to be in
	fault    error
}

// decide turns a verdict into a decision, and opens the model that it needs. field is
// the one that gave the verdict, if any.
func (m *Models) decide(v langid.Verdict, field string) decision {
	d := decision{language: v.Candidate, seen: v.Language}
	switch {
	case m.selection.IsSingle():
		d.language = m.fallback()
	case m.selection.Complete && v.Language != v.Candidate:
		d.fault = &Refusal{Language: v.Language, Field: field}
	default:
		if twin := twins[v.Language]; v.Language != v.Candidate && twin != "" && m.pipelines[twin] != nil {
			d.language = twin
		}
		_, d.fault = m.pipelines[d.language]()
	}
	return d
}

// ForText returns the language of the model for a whole document.
func (m *Models) ForText(text string) (string, error) {
	if m.selection.IsSingle() {
		return m.fallback(), nil
	}
	d := m.decide(m.chooser.Identify(text), "")
	return d.language, d.fault
}

// ForWords returns the language of the model for a sentence. It refuses nothing, and so
// OpenFallback must have succeeded.
func (m *Models) ForWords(words []conllu.Word) string {
	if m.selection.IsSingle() {
		return m.fallback()
	}
	var text strings.Builder
	for i := range words {
		text.WriteString(words[i].Form)
		text.WriteByte(' ')
	}
	return m.nearestTo(text.String())
}

// nearestTo is ForText, but gives the fallback where that would fail.
func (m *Models) nearestTo(text string) string {
	if m.selection.IsSingle() {
		return m.fallback()
	}
	language := m.chooser.Identify(text).Candidate
	if _, err := m.pipelines[language](); err != nil {
		return m.fallback()
	}
	return language
}

// OpenFallback opens the first model, and reports whether the options suit it.
func (m *Models) OpenFallback() error {
	_, err := m.pipelines[m.fallback()]()
	return err
}
