package routing

import (
	"errors"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// A guide is a cutter whose units have their Language, or have been refused.
type guide struct {
	models *Models
	survey *Survey // nil if no one is to be warned
	units  format.Cutter

	identifier *langid.Document
	forms      []byte
	records    int               // so far
	declared   map[string]string // the language of each value that the field has had

	// These describe the current document.
	decision decision
	isFixed  bool // by its field, or by all of its text
	refused  bool // some part of it was

	unread int // tokens that were skipped since the identifier last read

	// Units that were read ahead wait here, and then the error that ended them.
	queue []format.Unit
	err   error
}

// Guide returns a function for stream.Options.Guide. The survey may be nil.
func (m *Models) Guide(survey *Survey) func(format.Cutter) format.Cutter {
	return func(units format.Cutter) format.Cutter {
		if m.selection.IsSingle() && survey == nil {
			return InLanguage(m.fallback(), units)
		}
		return &guide{models: m, survey: survey, units: units, identifier: m.chooser.NewDocument(), declared: map[string]string{}}
	}
}

// InLanguage gives all the units of a cutter one language.
func InLanguage(language string, units format.Cutter) format.Cutter { return fixed{language, units} }

type fixed struct {
	language string
	units    format.Cutter
}

func (f fixed) Next(u *format.Unit) error {
	err := f.units.Next(u)
	u.Language = f.language
	return err
}

func (g *guide) Next(u *format.Unit) error {
	if len(g.queue) > 0 {
		*u, g.queue[0] = g.queue[0], format.Unit{}
		g.queue = g.queue[1:]
	} else if err := g.read(u); err != nil {
		return err
	}
	if u.Language != "" || !g.follow(u) { // the first is for a unit that lookAhead has settled
		return nil
	}
	if g.decision.fault != nil && !g.isFixed && !g.refused && u.From.Stored {
		g.lookAhead(u)
	}
	if g.decision.fault == nil {
		u.Language = g.decision.language
		return nil
	}
	return g.refuse(u)
}

func (g *guide) read(u *format.Unit) error {
	if g.err == nil {
		g.err = g.units.Next(u)
	}
	return g.err
}

// hasWords is false of markup alone, and of what has failed or is going to.
func hasWords(u *format.Unit) bool {
	if _, isTokenised := u.Source.(format.Previewer); isTokenised {
		return u.Tokens > 0 && !u.Unparsed && !u.Unfinished
	}
	return u.Source != nil && !u.Unparsed
}

// follow brings the decision up to date with a unit, and reports whether that needs a model.
func (g *guide) follow(u *format.Unit) bool {
	starts := u.OpensDocument()
	if starts {
		g.identifier.Reset()
		g.isFixed, g.refused = false, false
		if u.Record == nil {
			g.unread = 0
		} else {
			g.records++
		}
	}
	if g.models.options.Field != "" && !u.Unparsed && (starts || u.Record == nil) {
		g.believe(u)
	}
	if !hasWords(u) {
		return false
	}
	g.unread += u.Tokens
	seen := g.decision.seen
	switch {
	case g.isFixed:
	case u.Record != nil && g.skipsRecord():
		g.decision = decision{language: g.models.fallback()}
		return true
	case u.Record != nil:
		g.decision, g.isFixed = g.models.decide(g.identifier.Read(u.Record.Text), ""), true
		seen = g.decision.seen
	case g.identifier.Skip():
		return true
	default:
		verdict := g.identifier.Read(g.textOf(u))
		g.decision = g.models.decide(verdict, "")
		seen = g.decision.seen
		if verdict.Stray != "" {
			seen = verdict.Stray
		}
	}
	if g.survey != nil && g.decision.fault == nil {
		g.survey.add(u, g.unread, seen, g.decision)
	}
	g.unread = 0
	return true
}

// skipsRecord reports whether the current record need not be read. With one model only
// the survey is served, for which a sample is enough.
func (g *guide) skipsRecord() bool {
	const alwaysRead, oneIn = 200, 17 // a prime, in case languages take turns
	return g.models.selection.IsSingle() && g.records > alwaysRead && g.records%oneIn != 0
}

// textOf returns a unit's text, which lasts until the next call.
func (g *guide) textOf(u *format.Unit) string {
	preview, isTokenised := u.Source.(format.Previewer)
	if !isTokenised {
		return u.Text
	}
	g.forms = preview.AppendForms(g.forms[:0], u)
	return nocopy.String(g.forms)
}

// lookAhead keeps an epigraph from having a whole file refused. It reads on from u, the
// start of the text in question, and if the document soon proves to have a model, gives
// all those units that model. A pipe cannot be treated so, for its writer may be waiting.
func (g *guide) lookAhead(u *format.Unit) {
	const mostTokens, mostUnits = 1000, 200
	identifier := g.identifier.Clone()
	for tokens, i := u.Tokens, 0; tokens < mostTokens && i < mostUnits; i++ {
		if i == len(g.queue) {
			var next format.Unit
			if g.read(&next) != nil {
				return
			}
			g.queue = append(g.queue, next)
		}
		next := &g.queue[i]
		if next.OpensDocument() {
			return
		}
		if !hasWords(next) {
			continue
		}
		tokens += next.Tokens
		if later := g.models.decide(identifier.Read(g.textOf(next)), ""); later.fault == nil {
			g.identifier, g.decision = identifier, later
			for j := range i + 1 {
				g.queue[j].Language = later.language
			}
			return
		}
	}
}

func (g *guide) refuse(u *format.Unit) error {
	cause := g.decision.fault
	if refusal, ok := errors.AsType[*Refusal](cause); ok && g.refused {
		cause = &Refusal{Language: refusal.Language, Field: refusal.Field, Repeated: true}
	}
	g.refused = true
	if u.Record == nil {
		indent := strings.TrimSuffix(u.Text, strings.TrimLeftFunc(u.Text, conllu.IsSpace))
		u.Fail(u.From.ErrorAt(u.Line+u.Newlines.Count(indent), cause))
		return nil
	}
	for rest := *u; rest.Ends == 0; {
		if err := g.read(&rest); err != nil {
			return err
		}
	}
	u.FailRecord(u.From.ErrorAt(u.Line, cause))
	return nil
}
