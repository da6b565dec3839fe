package enhanced

import (
	"iter"
	"strconv"
	"strings"
)

// An Arc is one item of a DEPS cell.
type Arc struct {
	Head  int // counted from 1; 0 for the root
	Label string
}

// Arcs yields the arcs of a DEPS cell. Like the official scorer, it leaves out those
// whose head is an empty node. It also leaves out an item that is not an arc.
func Arcs(deps string) iter.Seq[Arc] {
	return func(yield func(Arc) bool) {
		if deps == "" {
			return
		}
		for item := range strings.SplitSeq(deps, "|") {
			number, label, found := strings.Cut(item, ":")
			head, err := strconv.Atoi(number)
			if found && err == nil && head >= 0 && !yield(Arc{head, label}) {
				return
			}
		}
	}
}
