package segment

import "github.com/conllu-parse/conllu-parse/internal/text/linear"

// A decision is taken if its score, which is in log odds, is positive. A prior is the
// hand-written part of a score, and so decides what the treebank has no example of.
const (
	likely = 2 * linear.Unit
	// A prior of this size is a rule: the weights are neither asked nor taught.
	certain = 20 * linear.Unit
)

func isCertain(prior int) bool { return prior <= -certain || prior >= certain }

// bit is 1 for true and 0 for false.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
