package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// Auto stands for all the models in the program, one for each language.
const Auto = "auto"

// A Selection is the models that a value of --model names: one model, Auto, or a list
// with commas. In a list, LANGUAGE=NAME says which language a model is for.
type Selection struct {
	Members []*Member // the first is the fallback
	// Complete says that Auto was named. Text in any other language is then refused,
	// where otherwise it goes to the fallback.
	Complete bool
}

// A Member is one model of a Selection.
type Member struct {
	Name     string // as Load takes it
	Language string // its code; empty for a file that is named without one
	IsFile   bool
	Named    bool // by the user, and not through Auto
	// Load opens the model on its first call.
	Load func() (*spagomodel.Model, error)
}

// IsSingle reports whether there is nothing to choose.
func (s *Selection) IsSingle() bool { return len(s.Members) == 1 && !s.Complete }

// Files returns the paths of the members that are not built in.
func (s *Selection) Files() (paths []string) {
	for _, m := range s.Members {
		if m.IsFile {
			paths = append(paths, m.Name)
		}
	}
	return paths
}

// Select reads a value of --model. It opens no model.
func Select(value string) (*Selection, error) {
	items := strings.Split(value, ",")
	if value != Auto && isFile(value) { // whose name may have a comma
		items = []string{value}
	}
	s := &Selection{}
	autoAt := 0
	for _, item := range items {
		if len(items) > 1 {
			item = strings.TrimSpace(item)
		}
		if strings.EqualFold(item, Auto) {
			s.Complete, autoAt = true, len(s.Members)
			continue
		}
		m, err := newMember(item)
		switch {
		case err != nil:
			return nil, err
		case m.Language == "" && len(items) > 1 && isFile(item):
			return nil, fmt.Errorf("in a list of models, a file needs its language before it, as in de=%s", item)
		case m.Language == "" && len(items) > 1:
			_, err := m.Load() // which suggests a name
			return nil, err
		case s.has(m.Language):
			return nil, fmt.Errorf("the list of models has two for %s", LanguageName(m.Language))
		}
		s.Members = append(s.Members, m)
	}
	if s.Complete {
		s.addTheRest(autoAt == 0)
	}
	return s, nil
}

func newMember(item string) (*Member, error) {
	m := &Member{Name: item, Named: true}
	if tag, name, paired := strings.Cut(item, "="); paired && !isFile(item) {
		if code, ok := ParseLanguage(tag); ok {
			m.Language, m.Name = code, name
		}
	}
	if m.Name == "" {
		return nil, errors.New("the name of a model is empty")
	}
	entry, found := resolve(m.Name)
	m.IsFile = !found
	if found && m.Language == "" {
		m.Language = entry.Code()
	}
	m.Load = sync.OnceValues(func() (*spagomodel.Model, error) { return Load(m.Name) })
	return m, nil
}

func (s *Selection) has(code string) bool {
	return slices.ContainsFunc(s.Members, func(m *Member) bool { return m.Language == code })
}

// addTheRest adds a model for each language that has none yet.
func (s *Selection) addTheRest(defaultFirst bool) {
	for _, entry := range Catalogue {
		if files[entry.Name] != nil && !s.has(entry.Code()) {
			load := sync.OnceValues(entry.load)
			s.Members = append(s.Members, &Member{Name: entry.Name, Language: entry.Code(), Load: load})
		}
	}
	i := slices.IndexFunc(s.Members, func(m *Member) bool { return m.Language == Default })
	if defaultFirst && i > 0 {
		s.Members[0], s.Members[i] = s.Members[i], s.Members[0]
	}
}
