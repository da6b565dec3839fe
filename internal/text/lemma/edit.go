package lemma

import (
	"strings"
	"unicode/utf8"
)

// A change replaces one end of a form in lower case: "ies" by "y", or "ge" by nothing.
type change struct{ strip, add string }

// A script is an edit script: the changes that turn a form into its lemma.
type script struct{ prefix, suffix change }

// A rule is a change with what training saw of it.
type rule struct {
	change
	// forms is how many forms it was seen in, up to 255. A rule with any is productive: it is
	// tried on new forms. One with none is an exception, such as "was" to "be", and applies
	// only where a table names it.
	forms uint8
	pos   posSet // those that it was seen with

	// These are worked out when a model is opened.
	hash         uint64
	addsMorpheme bool
}

// commonRule is the number of forms from which a rule is so common that it is tried with any pos.
const commonRule = 30

// An edit is a script as the numbers of two rules. The zero edit changes nothing.
type edit struct {
	prefix uint8
	suffix uint16
}

// fits reports whether a form in lower case has the ends that the script strips.
func (s script) fits(lower string) bool {
	return len(s.prefix.strip)+len(s.suffix.strip) <= len(lower) && strings.HasPrefix(lower, s.prefix.strip) && strings.HasSuffix(lower, s.suffix.strip)
}

// appendApplied appends what the script makes of a form in lower case, which it must fit.
func (s script) appendApplied(dst []byte, lower string) []byte {
	dst = append(dst, s.prefix.add...)
	dst = append(dst, lower[len(s.prefix.strip):len(lower)-len(s.suffix.strip)]...)
	return append(dst, s.suffix.add...)
}

// appendLemma is appendApplied with a casing. lower is the form in lower case.
func (a alphabet) appendLemma(dst []byte, form, lower string, s script, c casing) []byte {
	stem := lower[len(s.prefix.strip) : len(lower)-len(s.suffix.strip)]
	if c == caseOfForm {
		stem = form[len(head(form, utf8.RuneCountInString(s.prefix.strip))):]
		stem = stem[:len(stem)-len(tail(stem, utf8.RuneCountInString(s.suffix.strip)))]
	}
	for _, part := range [...]string{s.prefix.add, stem, s.suffix.add} {
		for part != "" && (c == titleCase || c == upperCase) {
			r, size := utf8.DecodeRuneInString(part)
			dst = utf8.AppendRune(dst, a.toUpper(r))
			part = part[size:]
			if c == titleCase {
				c = lowerCase
			}
		}
		dst = append(dst, part...)
	}
	return dst
}

// suffixScript turns a form into a lemma by changing only its end.
func suffixScript(form, lemma string) script {
	n := sharedStart(form, lemma)
	return script{suffix: change{form[n:], lemma[n:]}}
}

// shortestScript keeps the longest stem that starts near the beginning of both the
// form and the lemma.
func shortestScript(form, lemma string) script {
	const longestPrefix = 7
	best := suffixScript(form, lemma)
	longest := max(1, sharedStart(form, lemma)) // a stem of one byte does not justify a prefix rule
	if strings.Contains(lemma, morphemeMark) {
		return best
	}
	for i := range head(form, longestPrefix) {
		for j := range head(lemma, longestPrefix) {
			if n := sharedStart(form[i:], lemma[j:]); n > longest {
				best = script{change{form[:i], lemma[:j]}, change{form[i+n:], lemma[j+n:]}}
				longest = n
			}
		}
	}
	return best
}
