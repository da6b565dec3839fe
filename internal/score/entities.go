package score

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// CompareEntities counts named entities where both sides have the same words. An entity
// is correct only if its first word, its last word and its type all are.
func CompareEntities(gold, system [][]conllu.Word) (c Counts) {
	for s := range gold {
		want, got := entitiesOf(gold[s]), entitiesOf(system[s])
		c.Gold += len(want)
		c.System += len(got)
		for _, e := range got {
			i, found := slices.BinarySearchFunc(want, e, func(a, b entity) int { return a.first - b.first })
			c.Correct += oneIf(found && want[i] == e)
		}
	}
	return c
}

type entity struct {
	first, last int
	kind        string
}

// entitiesOf lets an I that continues nothing start an entity, as the CoNLL scorer does.
func entitiesOf(words []conllu.Word) []entity {
	var found []entity
	for i := range words {
		place, kind, _ := strings.Cut(words[i].Entity, "-")
		switch n := len(found); {
		case place == "":
		case place == "I" && n > 0 && found[n-1].last == i-1 && found[n-1].kind == kind:
			found[n-1].last = i
		default:
			found = append(found, entity{i, i, kind})
		}
	}
	return found
}
