package spelling

import (
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
)

// ForLanguage returns the rules of a new model for a language, which is a tag such as
// "sr" or "pt-BR", or "" if it is not known.
func ForLanguage(tag string) Rules {
	r := Current()
	if l := languages.Find(tag); l.Tag != "" {
		r.Language, r.Folds = l.Tag, foldsOfLanguage(l)
	}
	return r
}

func foldsOfLanguage(l *languages.Language) Folds {
	folds := generalFolds
	for _, name := range l.Folds {
		folds |= foldNamed(name)
	}
	return folds
}

// Adapted returns the rules by which to read for a model that was trained with these.
// If it was trained for no language, they have the one that its commonest words show, and
// every fold of that language that changes none of those words, and so does no harm.
// The words are keys, commonest first.
func (r Rules) Adapted(words *keys.Table) Rules {
	const markerRank, commonRank = 300, 1000
	if r.Version == 1 || r.Language != "" {
		return r
	}
	l := languages.Guess(func(word string) bool {
		rank := words.Find(Plain(word))
		return 0 <= rank && rank < markerRank
	})
	r.Language, r.Folds = l.Tag, foldsOfLanguage(l)
	for rank := range min(words.Len(), commonRank) {
		word := words.Key(rank)
		if r.Read(word) == word {
			continue
		}
		// A stray Latin letter is common in any corpus, and was never learned as a word.
		for fold := range (r.Folds &^ (cyrillicLookAlikes | greekLookAlikes)).each() {
			if Plain(fold.Apply(word)) != word {
				r.Folds &^= fold
			}
		}
	}
	return r
}

// OftenUnaccented reports whether people often write the language without its diacritics.
func (r Rules) OftenUnaccented() bool { return languages.Find(r.Language).Unaccented }
