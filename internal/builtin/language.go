package builtin

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Code returns the code of the entry's language.
func (e *Entry) Code() string { return strings.TrimSuffix(e.Name, "-large") }

// ParseLanguage returns the code of the language that a name or a tag stands for, such
// as Swedish, pt-BR, en_US or deu. The language need not have a model.
func ParseLanguage(name string) (code string, ok bool) {
	if entry, found := entryCalled(name); found {
		return entry.Code(), true
	}
	tag, err := language.All.Parse(name)
	base, confidence := tag.Base()
	if err != nil || confidence != language.Exact {
		return "", false
	}
	switch code := base.String(); code {
	case "mis", "mul", "zxx": // uncoded, several, and no language
		return "", false
	case "no":
		return "nb", true
	case "zh":
		if script, _ := tag.Script(); script.String() == "Hant" {
			return "zh-hant", true
		}
	}
	return base.String(), true
}

// LanguageName returns the English name of a language's code.
func LanguageName(code string) string {
	if entry, found := entryFor(code); found {
		return entry.Language
	}
	if name := display.English.Languages().Name(language.Make(code)); name != "" {
		return name
	}
	return code
}

// entryFor returns the usual model of a language.
func entryFor(code string) (Entry, bool) {
	return findEntry(func(e Entry) bool { return e.Name == code })
}

func findEntry(matches func(Entry) bool) (Entry, bool) {
	i := slices.IndexFunc(Catalogue, matches)
	if i < 0 {
		return Entry{}, false
	}
	return Catalogue[i], true
}

// Remedy says how to have a language parsed, to a user who is not getting its model.
func Remedy(code string) string {
	_, exists := entryFor(code)
	switch {
	case files[code] != nil:
		return "its model is -m " + code
	case exists:
		return "its model is not in this program; " + importAdvice(code)
	}
	return "there is no model for it"
}
