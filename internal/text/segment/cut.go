package segment

import (
	"math"
	"unicode/utf8"
)

// Lookahead is how many bytes Cut reads after its starting point.
const Lookahead = 4096

const (
	// lookbehind is how many bytes Cut reads before its starting point.
	lookbehind = 512
	// Cut trusts no decision in the last bytes that it reads, where the text seems to end.
	unsettled = 512
)

// Cut returns a place in [from, from+Lookahead) at which to divide a paragraph. In order of
// preference, that is the start of the first block there, of the first sentence, or of the
// token that is likeliest to start a sentence, or else a place in white space.
// It reads only text[from-512 : from+Lookahead],
// which need not be valid UTF-8, and never returns 0 for a text that long.
func (s *Segmenter) Cut(text string, from int) int {
	from = min(max(from, 1), len(text))
	start, end := runeStart(text, max(from-lookbehind, 0)), min(from+Lookahead, len(text))
	window := text[start:end]
	s.findLines(window)
	for first := 0; first < len(s.lines); first = s.blockEnd(first) {
		if at := start + s.lines[first].start; first > 0 && at >= from && at < from+Lookahead-unsettled {
			return at
		}
	}
	s.inHeading = false
	s.joinLines(window, s.lines, 0)
	s.segment(window, Running, 0)
	best, bestScore := -1, int32(math.MinInt32)
	for u := unitMargin; u < len(s.units)-unitMargin; u++ {
		firstCell, _ := s.cellsOf(&s.units[u])
		at := start + s.sourceAt(firstCell)
		score := s.rankAsEnd(u - 1)
		if at >= from+Lookahead-unsettled {
			break
		}
		if at >= from && score > bestScore {
			best, bestScore = at, score
			if score > 0 { // a sentence starts here
				break
			}
		}
	}
	if best >= 0 {
		return best
	}
	// No token starts in the stretch, and none is long enough to fill it, so its later part is white space.
	at := runeStart(text, min(from+Lookahead-2*unsettled, len(text)))
	if at < len(text) && text[at-1:at+1] == "\r\n" {
		at++
	}
	return at
}

// runeStart moves forward to the start of a character, if one is near.
func runeStart(text string, i int) int {
	for end := min(i+utf8.UTFMax-1, len(text)); i < end && !utf8.RuneStart(text[i]); {
		i++
	}
	return i
}
