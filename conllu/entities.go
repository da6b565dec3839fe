package conllu

import (
	"iter"
	"strings"
)

// An Entity is a named entity in a sentence.
type Entity struct {
	Type       string // such as "PER"
	First, End int    // its words are Sentence.Words[First:End]
}

// Entities yields the entities that the words' Entity marks describe, in order. As in
// the CoNLL shared tasks' scorer, an "I-" that continues no entity starts one.
func Entities(words []Word) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for word := 0; word < len(words); {
			e := EntityAt(words, word)
			if e.End > 0 && !yield(e) {
				return
			}
			word = max(e.End, word+1)
		}
	}
}

// EntityAt returns the entity that starts at a word, or the zero Entity if none does.
func EntityAt(words []Word, first int) Entity {
	_, name, marked := strings.Cut(words[first].Entity, "-")
	if !marked {
		return Entity{}
	}
	if first > 0 {
		if _, before, _ := strings.Cut(words[first-1].Entity, "-"); before != "" && continuesEntity(words[first].Entity, before) {
			return Entity{}
		}
	}
	end := first + 1
	for end < len(words) && continuesEntity(words[end].Entity, name) {
		end++
	}
	return Entity{name, first, end}
}

func continuesEntity(mark, entityType string) bool {
	name, inside := strings.CutPrefix(mark, "I-")
	return inside && name == entityType
}
