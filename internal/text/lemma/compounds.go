package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// compoundMarks join the parts of a compound's lemma: "_" in Dutch, and "#" in
// Finnish and Estonian.
const compoundMarks = "_#"

// compoundMarkOf returns the mark that a tenth of the rules add, or "".
func compoundMarkOf(suffixes []rule) string {
	for mark := range strings.SplitSeq(compoundMarks, "") {
		marked := 0
		for i := range suffixes {
			if suffixes[i].forms > 0 && strings.Contains(suffixes[i].add, mark) {
				marked++
			}
		}
		if marked >= commonRule && marked > len(suffixes)/10 {
			return mark
		}
	}
	return ""
}

// A joint is where a compound is divided. The mark replaces the linking letters from
// start to end, if any: "stadsmolen" has the lemma "stad_molen". The zero joint
// leaves a lemma whole.
type joint struct{ start, end int }

// These are in bytes.
const (
	shortestFirstPart = 2
	shortestLastPart  = 3
	longestLink       = 2
	longCompound      = 16
)

// scoreJoints lists and scores the ways to divide a lemma in lower case: not at all,
// at a hyphen, and wherever one of the two parts is a headword.
func (l *Lemmatiser) scoreJoints(lemma string) {
	l.startChoice()
	l.joints = append(l.joints[:0], joint{})
	l.add(wholeAttested.with(uint64(l.pos)), uint64(l.attestationOf(lemma)))
	l.add(wholeLength.with(uint64(min(len(lemma), longCompound))), 0)
	l.endCandidate()
	if strings.Contains(lemma, l.compoundMark) {
		return
	}
	for end := shortestFirstPart + 1; end <= len(lemma)-shortestLastPart; end++ {
		if r, _ := utf8.DecodeRuneInString(lemma[end:]); !unicode.IsLetter(r) {
			continue
		}
		last := l.attestationOf(lemma[end:])
		for start := end; start >= max(shortestFirstPart, end-longestLink); start-- {
			first := l.attestationOf(lemma[:start])
			if utf8.RuneStart(lemma[start]) && (first != unattested || last != unattested || lemma[start:end] == "-") {
				l.scoreJoint(lemma, joint{start, end}, uint64(first), uint64(last))
			}
		}
	}
}

func (l *Lemmatiser) scoreJoint(lemma string, j joint, firstAttested, lastAttested uint64) {
	first, link, last := lemma[:j.start], hash(lemma[j.start:j.end]), lemma[j.end:]
	l.joints = append(l.joints, j)
	l.add(partsAttested.with(firstAttested<<2|lastAttested), uint64(l.pos))
	l.add(firstPartByLink.with(firstAttested), link)
	l.add(firstPartLength.with(firstAttested), uint64(min(len(first), longPart)))
	l.add(lastPartLength.with(lastAttested), uint64(min(len(last), longPart)))
	l.add(firstPartEnd.with(hash(tail(first, 2))), link)
	l.add(firstPart.with(hash(first)), link)
	l.add(lastPart.with(hash(last)), 0)
	l.add(lastPartStart.with(hash(head(last, 2))), 0)
	l.add(lettersAtJoint.with(hash(tail(lemma[:j.end], 1))), hash(head(last, 2)))
	l.endCandidate()
}

func (m *Model) markJoint(lemma []byte, j joint) []byte {
	if j == (joint{}) {
		return lemma
	}
	return slices.Replace(lemma, j.start, j.end, m.compoundMark[0])
}

// divideCompound marks the joint in the answer, if it seems to have one.
func (l *Lemmatiser) divideCompound() {
	l.candidate, _ = l.appendLower(l.candidate[:0], nocopy.String(l.lemma), false)
	// Places in the lower case hold for the lemma only if the two are as long.
	if len(l.candidate) == len(l.lemma) {
		l.scoreJoints(nocopy.String(l.candidate))
		l.lemma = l.markJoint(l.lemma, l.joints[l.best()])
	}
}

// dividesInto reports whether a candidate is the lemma, or would be with a joint marked.
func (m *Model) dividesInto(candidate, lemma string) bool {
	if candidate == lemma {
		return true
	}
	first, last, _ := strings.Cut(lemma, m.compoundMark)
	link := len(candidate) - len(first) - len(last)
	return last != "" && 0 <= link && link <= longestLink &&
		strings.HasPrefix(candidate, first) && strings.HasSuffix(candidate, last) && !strings.Contains(candidate, m.compoundMark)
}
