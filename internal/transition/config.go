package transition

// stackFloor entries lie under the words on the stack, so that its top three
// items always exist.
const stackFloor = 3

// A Config is a parser's state: a stack, a buffer and the arcs made so far. It
// is ready after Reset. A sentence of n words takes exactly 2n moves.
type Config struct {
	system System
	stack  []int
	next   int // the first word in the buffer
	heads  Tree
}

// Reset starts a sentence of n words.
func (c *Config) Reset(system System, n int) {
	c.system, c.next = system, 1
	c.stack = append(c.stack[:0], None, None, None)
	if system == ArcStandard {
		c.stack[stackFloor-1] = Root
	}
	c.heads = append(c.heads[:0], make(Tree, n+1)...)
}

// Tree returns the finished tree, valid until the next Reset.
func (c *Config) Tree() Tree { return c.heads }

// Focus returns the positions that the next move depends on.
func (c *Config) Focus() Focus {
	top := c.stack[len(c.stack)-3:]
	b0 := c.next
	if b0 == len(c.heads) {
		b0 = Root
		if c.system == ArcStandard {
			b0 = None
		}
	}
	return Focus{S2: top[0], S1: top[1], S0: top[2], B0: b0}
}

// Legal returns the possible moves: none once the tree is finished. Root takes
// a dependent only when that is the last word left.
func (c *Config) Legal() Moves {
	const shift, left, right Moves = 1 << Shift, 1 << Left, 1 << Right
	depth, hybrid := len(c.stack)-stackFloor, c.system == ArcHybrid
	if c.next < len(c.heads) {
		switch {
		case depth > 1:
			return shift | left | right
		case depth == 1 && hybrid:
			return shift | left
		}
		return shift
	}
	switch {
	case depth == 0:
		return 0
	case depth == 1 && hybrid:
		return left
	case depth == 1 || hybrid:
		return right
	}
	return left | right
}

// Arc returns the arc that a legal Left or Right would make.
func (c *Config) Arc(m Move) (head, dependent int) {
	s1, s0 := c.stack[len(c.stack)-2], c.stack[len(c.stack)-1]
	switch {
	case m == Right:
		return s1, s0
	case c.system == ArcStandard:
		return s0, s1
	case c.next == len(c.heads):
		return Root, s0
	}
	return c.next, s0
}

// Apply makes a legal move.
func (c *Config) Apply(m Move) {
	if m == Shift {
		c.stack = append(c.stack, c.next)
		c.next++
		return
	}
	head, dependent := c.Arc(m)
	c.heads[dependent] = head
	top := len(c.stack) - 1
	if c.stack[top] == head {
		c.stack[top-1] = head
	}
	c.stack = c.stack[:top]
}
