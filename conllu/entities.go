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
		for end := 0; end < len(words); {
			first := end
			end++
			_, name, marked := strings.Cut(words[first].Entity, "-")
			if !marked {
				continue
			}
			for end < len(words) && continuesEntity(words[end].Entity, name) {
				end++
			}
			if !yield(Entity{name, first, end}) {
				return
			}
		}
	}
}

func continuesEntity(mark, entityType string) bool {
	name, inside := strings.CutPrefix(mark, "I-")
	return inside && name == entityType
}
