package lemma

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// compoundMarks join the parts of a compound's lemma in Dutch, and in Finnish and Estonian.
const compoundMarks = "_#"

// compoundMarkOf returns the mark that many rules put between letters, or "".
func compoundMarkOf(suffixes []rule) string {
	for _, mark := range strings.Split(compoundMarks, "") {
		marked := 0
		for i := range suffixes {
			marked += int(one(suffixes[i].forms > 0 && strings.Contains(suffixes[i].add, mark)))
		}
		if marked >= commonRule && marked > len(suffixes)/10 {
			return mark
		}
	}
	return ""
}

// A joint is the letters between a compound's two parts, which its lemma drops.
type joint struct{ start, end int }

// offerJoints lists leaving a lemma whole, and each cut beside a known part.
func (l *Lemmatiser) offerJoints(lemma string) {
	const shortestPart, longestJoint = 3, 2
	l.clear()
	l.joints = append(l.joints[:0], joint{})
	l.add(kind(40, uint64(l.class)), l.standing(lemma))
	l.add(kind(41, uint64(min(len(lemma), 16))), 0)
	l.endCandidate()
	if strings.Contains(lemma, l.compoundMark) {
		return
	}
	for end := shortestPart; end <= len(lemma)-shortestPart; end++ {
		if r, _ := utf8.DecodeRuneInString(lemma[end:]); !unicode.IsLetter(r) {
			continue
		}
		last := lemma[end:]
		lastStanding := l.standing(last)
		for start := end; start >= max(shortestPart-1, end-longestJoint); start-- {
			first, link := lemma[:start], hash(lemma[start:end])
			firstStanding := l.standing(first)
			if !utf8.RuneStart(lemma[start]) || firstStanding+lastStanding == 0 && lemma[start:end] != "-" {
				continue
			}
			l.joints = append(l.joints, joint{start, end})
			l.add(kind(42, firstStanding<<2|lastStanding), uint64(l.class))
			l.add(kind(43, firstStanding), link)
			l.add(kind(44, firstStanding), uint64(min(len(first), 7)))
			l.add(kind(45, lastStanding), uint64(min(len(last), 7)))
			l.add(kind(46, hash(tail(first, 2))), link)
			l.add(kind(47, hash(first)), link)
			l.add(kind(48, hash(last)), 0)
			l.add(kind(49, hash(head(last, 2))), 0)
			l.add(kind(50, hash(tail(lemma[:end], 1))), hash(head(last, 2)))
			l.endCandidate()
		}
	}
}

func (l *Lemmatiser) cut(lemma []byte, j joint) []byte {
	if j == (joint{}) {
		return lemma
	}
	return slices.Replace(lemma, j.start, j.end, l.compoundMark[0])
}

// divideCompound marks the joint in the lemma, if it seems to have one.
func (l *Lemmatiser) divideCompound() {
	// Places in the lemma hold for its lower case only if the two are as long.
	if l.result, _ = l.fold(l.result[:0], nocopy.String(l.lemma), false); len(l.result) == len(l.lemma) {
		l.offerJoints(nocopy.String(l.result))
		l.lemma = l.cut(l.lemma, l.joints[l.best()])
	}
}

// joinsTo reports whether a candidate is the lemma, or could be once a joint is marked.
func (m *Model) joinsTo(candidate, lemma string) bool {
	first, last, _ := strings.Cut(lemma, m.compoundMark)
	extra := len(candidate) - len(first) - len(last)
	return candidate == lemma || last != "" && 0 <= extra && extra <= 2 && strings.HasPrefix(candidate, first) && strings.HasSuffix(candidate, last) && !strings.Contains(candidate, m.compoundMark)
}
