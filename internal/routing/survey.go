package routing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
)

// A Survey counts the text of a run that is plainly not in its model's language, and
// warns once if that is much. It is safe for use by many goroutines.
type Survey struct {
	models *Models

	mutex      sync.Mutex
	tokens     int
	byLanguage map[string]int // tokens, by the language that they seem to be in
	misfits    map[misfit]int
	inMisfits  int // tokens of whole documents
	inStrays   int // tokens of passages that differ from their document
	warned     bool
}

// A misfit is a language that is parsed as another.
type misfit struct{ seen, parsedAs string }

// NewSurvey returns one for a run.
func (m *Models) NewSurvey() *Survey {
	return &Survey{models: m, byLanguage: map[string]int{}, misfits: map[misfit]int{}}
}

// add counts tokens that end with a unit, and gives the unit the warning if that is due.
func (s *Survey) add(u *format.Unit, tokens int, seen string, d decision) {
	const enoughTokens = 2000 // to warn before the input ends
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tokens += tokens
	s.byLanguage[seen] += tokens
	if seen == d.language || !langid.Builtin().Knows(d.language) {
		return
	}
	s.misfits[misfit{seen, d.language}] += tokens
	if d.seen == d.language {
		s.inStrays += tokens
	} else {
		s.inMisfits += tokens
	}
	if s.tokens >= enoughTokens && u.Warning == nil {
		if warning := s.warning(); warning != nil {
			u.Warning = u.From.ErrorAt(u.Line, warning)
		}
	}
}

// Finish returns the warning, if it is due and no unit has carried it.
func (s *Survey) Finish() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.warning()
}

func (s *Survey) warning() error {
	const oneIn, fewestStrays = 5, 500 // a few quotations are no cause
	wholeDocuments := oneIn*s.inMisfits > s.tokens
	if s.warned || !wholeDocuments && (s.inStrays < fewestStrays || oneIn*(s.inMisfits+s.inStrays) <= s.tokens) {
		return nil
	}
	s.warned = true
	worst := slices.MaxFunc(slices.Collect(maps.Keys(s.misfits)), func(a, b misfit) int {
		return cmp.Or(cmp.Compare(s.misfits[a], s.misfits[b]), cmp.Compare(b.seen, a.seen), cmp.Compare(b.parsedAs, a.parsedAs))
	})
	parsedAs := builtin.LanguageName(worst.parsedAs)
	switch {
	case !wholeDocuments:
		return fmt.Errorf("much of the text looks like %s, inside documents that are parsed as %s; "+
			"a document gets one model, so give each language its own file, record or `# newdoc`", describe(worst.seen), parsedAs)
	case worst.seen == langid.Unknown:
		return fmt.Errorf("much of the text looks like %s, but is parsed as %s", describe(worst.seen), parsedAs)
	}
	return fmt.Errorf("much of the text looks like %s, but is parsed as %s; %s", describe(worst.seen), parsedAs, builtin.Remedy(worst.seen))
}

func describe(language string) string {
	if language == langid.Unknown {
		return "a language that has no model"
	}
	return builtin.LanguageName(language)
}

// Commonest returns the language that most of the text so far seems to be in, or "".
func (s *Survey) Commonest() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for language, tokens := range s.byLanguage {
		if 2*tokens > s.tokens && language != langid.Unknown {
			return language
		}
	}
	return ""
}
