// Package transition defines the arc-hybrid and arc-standard transition
// systems, both restricted to trees with exactly one root.
//
// Words are numbered from 1 in the order in which the parser reads them.
package transition

import (
	"fmt"
	"slices"
)

// The two positions that are not words.
const (
	Root = 0  // the head of the root word
	None = -1 // an empty place on the stack or in the buffer
)

// A Tree gives the head of word d at index d. Index 0 is not used.
type Tree []int

// Mirror returns t as seen from the other end of the sentence, reusing the
// memory of dst, which must not overlap t.
func (t Tree) Mirror(dst Tree) Tree {
	dst = append(dst[:0], Root)
	for d := len(t) - 1; d > 0; d-- {
		head := t[d]
		if head != Root {
			head = len(t) - head
		}
		dst = append(dst, head)
	}
	return dst
}

// A Move is one transition.
type Move uint8

// Left and Right attach a word to a head on its right and left respectively.
const (
	Shift Move = iota
	Left
	Right
)

// Moves is a set of moves.
type Moves uint8

// Set returns the set that holds m alone.
func (m Move) Set() Moves { return 1 << m }

// Has reports whether m is in the set.
func (s Moves) Has(m Move) bool { return s&m.Set() != 0 }

// Scores holds a score for each move.
type Scores [3]float32

// Best returns the highest-scoring of a non-empty set of moves, and the first
// of them in a tie. It returns a member of the set even if scores are NaN.
func (s *Scores) Best(among Moves) Move {
	best := Shift
	for m := Left; m <= Right; m++ {
		if among.Has(m) && (!among.Has(best) || s[m] > s[best]) {
			best = m
		}
	}
	return best
}

// Focus is what a classifier sees of a configuration: the positions of the top
// three stack items and of the first buffer item. It determines the legal moves.
type Focus struct{ S2, S1, S0, B0 int }

// A Scorer rates the moves in one sentence's configurations. Its answer must
// depend on the focus alone.
type Scorer interface {
	Score(Focus) Scores
}

// A System is a transition system.
type System uint8

const (
	// ArcHybrid has Root last in the buffer. Left attaches s0 to b0, and Right
	// attaches s0 to s1.
	ArcHybrid System = iota
	// ArcStandard has Root at the bottom of the stack. Left attaches s1 to s0,
	// and Right attaches s0 to s1.
	ArcStandard
)

var systemNames = []string{"arc-hybrid", "arc-standard"}

func (s System) String() string { return systemNames[s] }

// MarshalText returns the system's name.
func (s System) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText accepts "arc-hybrid" and "arc-standard".
func (s *System) UnmarshalText(name []byte) error {
	i := slices.Index(systemNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown transition system %q: choose arc-hybrid or arc-standard", name)
	}
	*s = System(i)
	return nil
}
