package routing

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/text/langid"
)

// variants are the languages that a tag for another also covers, in the hands of many
// who label corpora.
var variants = map[string]string{"zh": "zh-hant", "no": "nn"}

// believe fixes the decision if the unit says what its language is.
func (g *guide) believe(u *format.Unit) {
	field := g.models.options.Field
	value, found := valueOf(u, field)
	if !found {
		if u.Record != nil && u.Warning == nil && hasWords(u) {
			u.Warning = u.From.ErrorAt(u.Line, fmt.Errorf("a record has no field %q, so its text decides its language", field))
		}
		return
	}
	language := g.languageOf(value)
	if language == "" {
		return
	}
	if variant := variants[value]; variant != "" && u.Record != nil && g.identifier.Read(u.Record.Text).Language == variant {
		language = variant
	}
	verdict := langid.Verdict{Language: language, Candidate: language}
	if g.models.pipelines[language] == nil {
		verdict.Candidate = g.models.fallback()
	}
	g.decision, g.isFixed = g.models.decide(verdict, field), true
}

// languageOf returns "" for a value that names no language.
func (g *guide) languageOf(value string) string {
	const mostRemembered, longestTag = 1000, 64
	language, known := g.declared[value]
	if known || len(value) > longestTag {
		return language
	}
	// fastText's labels have this prefix, and the names of locales an encoding.
	tag, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(value), "__label__"), ".")
	language, _ = builtin.ParseLanguage(tag)
	if len(g.declared) < mostRemembered {
		g.declared[strings.Clone(value)] = language
	}
	return language
}

func valueOf(u *format.Unit, field string) (value string, found bool) {
	if preview, isTokenised := u.Source.(format.Previewer); isTokenised {
		return preview.Attribute(u, field)
	}
	if u.Record != nil {
		for _, f := range u.Record.Fields {
			if f.Name == field {
				return f.Value, true
			}
			if path, isNested := strings.CutPrefix(field, f.Name+"."); isNested {
				value, found = memberOf(f.Value, path)
			}
		}
	}
	return value, found
}

// memberOf returns the string that a path with dots reaches in a JSON object.
func memberOf(object, path string) (value string, found bool) {
	member := jsontext.Value(object)
	for name := range strings.SplitSeq(path, ".") {
		var members map[string]jsontext.Value
		if json.Unmarshal(member, &members) != nil || members[name] == nil {
			return "", false
		}
		member = members[name]
	}
	_ = json.Unmarshal(member, &value) // any other kind of value names no language
	return value, true
}
