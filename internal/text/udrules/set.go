package udrules

import "math/bits"

// A set holds relations, roles, tags or rules, with one bit for each.
type set[T ~uint8] uint64

func setOf[T ~uint8](members ...T) set[T] {
	var s set[T]
	for _, member := range members {
		s.add(member)
	}
	return s
}

// Masking a shift's count spares the compiler a test of its range.
const shiftMask = 63

func (s set[T]) has(member T) bool { return s>>(member&shiftMask)&1 != 0 }
func (s *set[T]) add(member T)     { *s |= 1 << (member & shiftMask) }
func (s *set[T]) remove(member T)  { *s &^= 1 << (member & shiftMask) }
func (s set[T]) size() int32       { return int32(bits.OnesCount64(uint64(s))) }

// first returns the lowest member of a set that is not empty.
func (s set[T]) first() T { return T(bits.TrailingZeros64(uint64(s))) }
