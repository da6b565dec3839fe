package train

import (
	"strings"

	"github.com/nlpodyssey/spago/mat"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// outsideBias starts the entity tagger knowing that most words are in no entity. The large
// gradients of learning that first would slow Adam down for many steps.
const outsideBias = 4

// A markEntry describes one value of Word.Entity.
type markEntry struct {
	entityType int32 // none outside any entity
	begins     bool
}

// splitMark returns the type in a value of Word.Entity, and whether the word begins the entity.
func splitMark(mark string) (entityType string, begins bool) {
	place, entityType, _ := strings.Cut(mark, "-")
	return entityType, place == "B"
}

// entityClass returns the entity tagger's class for a word of a sentence, or none if its file
// has no marks. An entity may also start with an I, as in the older IOB scheme.
func (l *lookup) entityClass(tokens []token, word int) int32 {
	if tokens[word].entity == none {
		return none
	}
	own := l.marks[tokens[word].entity]
	if own.entityType == none {
		return spagomodel.OutsideEntities
	}
	hasType := func(i int) bool {
		return i >= 0 && i < len(tokens) && tokens[i].entity != none && l.marks[tokens[i].entity].entityType == own.entityType
	}
	first := own.begins || !hasType(word-1)
	last := !hasType(word+1) || l.marks[tokens[word+1].entity].begins
	return int32(spagomodel.EntityClass(int(own.entityType), first, last))
}

// An entityBranch is the part of a shard's graph that leads from the embeddings and the trunk
// to the entities' loss.
type entityBranch struct {
	input      ops.ConcatOp
	projection ops.ProjectionOp
	loss       ops.LossOp
	task       ops.Task
}

func newEntityBranch(s *shard) *entityBranch {
	// The backward pass runs this branch and the other at once, so they cannot share a workspace.
	work, packed := &ops.Workspace{Precision: s.projection.Work.Precision}, &s.packed.Entities
	b := &entityBranch{projection: ops.ProjectionOp{Params: s.net.Entities.Projection, Packed: &packed.Projection, Work: work}}
	classes, weight := spagomodel.EntityClasses(len(s.model.Card.Classes.Entities)), float32(s.recipe.EntityWeight)
	b.task = ops.Task{Head: s.net.Entities.Head, Packed: &packed.Head, Criterion: func(example int, scores, gradient []float32) float32 {
		want := s.targets[b.task.Examples[example][0]].entity
		loss := ops.CrossEntropy(scores[:classes], gradient, int(want))
		for class := range classes {
			gradient[class] *= weight
		}
		return weight * loss
	}}
	b.loss = ops.LossOp{Tasks: []*ops.Task{&b.task}, Work: work, Dropout: s.loss.Dropout}
	return b
}

// apply adds the branch to the graph, and returns the loss of the words that have a target.
func (b *entityBranch) apply(embedded, trunk mat.Tensor, targets []target) mat.Tensor {
	b.task.Examples = b.task.Examples[:0]
	for row := range targets {
		if targets[row].entity != none {
			b.task.Examples = append(b.task.Examples, ops.Example{int32(row)})
		}
	}
	return b.loss.Apply(b.projection.Apply(b.input.Apply(embedded, trunk)))
}
