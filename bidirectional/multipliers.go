package bidirectional

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/transition"
)

// multipliers is dual decomposition's matrix u, kept sparsely as each word's
// list of disputed heads.
type multipliers [][]multiplier

type multiplier struct {
	head  int
	value float32
}

func (u *multipliers) reset(n int) {
	*u = slices.Grow((*u)[:0], n+1)[:n+1]
	for d := range *u {
		(*u)[d] = (*u)[d][:0]
	}
}

// at returns the place of an arc's multiplier, valid until the next call.
func (u multipliers) at(head, dependent int) *float32 {
	i := slices.IndexFunc(u[dependent], func(m multiplier) bool { return m.head == head })
	if i < 0 {
		i = len(u[dependent])
		u[dependent] = append(u[dependent], multiplier{head: head})
	}
	return &u[dependent][i].value
}

// update is u ← u − step·(y − z).
func (u multipliers) update(y, z transition.Tree, step float32) {
	for d := range y {
		if y[d] != z[d] {
			*u.at(y[d], d) -= step
			*u.at(z[d], d) += step
		}
	}
}
