package lemma

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// hash is FNV-1a. It and join are part of the file format.
func hash(text string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return h
}

// join hashes a pair. The leading bits of the result are the good ones.
func join(a, b uint64) uint64 { return (a ^ a>>29 + b) * 0x9e3779b97f4a7c15 }

func fingerprint(text string) uint32 { return uint32(join(hash(text), 0) >> 32) }

// A class is a UPOS in five bits: 0 for none, and a hash for a tag that is not UD's.
type class uint8

const classMask = 31

func classOf(upos string) class {
	switch upos {
	case "":
		return 0
	case "ADJ":
		return 1
	case "ADP":
		return 2
	case "ADV":
		return 3
	case "AUX":
		return 4
	case "CCONJ":
		return 5
	case "DET":
		return 6
	case "INTJ":
		return 7
	case "NOUN":
		return 8
	case "NUM":
		return 9
	case "PART":
		return 10
	case "PRON":
		return 11
	case "PROPN":
		return 12
	case "PUNCT":
		return 13
	case "SCONJ":
		return 14
	case "SYM":
		return 15
	case "VERB":
		return 16
	case "X":
		return 17
	}
	return 18 + class(fingerprint(upos)%14)
}

// detailOf tells a word's readings apart by seven bits each of XPOS and FEATS.
func detailOf(xpos, feats string) uint16 {
	return uint16(fingerprint(xpos)>>25<<7 | fingerprint(feats)>>25)
}

const featsDetail = 1<<7 - 1

// A shape says where a form has capitals.
type shape uint8

const (
	noCapitals shape = iota
	capitalised
	capitalisedFirst // in the sentence
	allCapitals
	mixedCapitals
)

// A casing says where a lemma has capitals.
type casing uint8

const (
	inLower casing = iota
	inTitle
	asInForm
	inUpper
	casings
)

// An alphabet changes case one character for one, so that places in a form and
// in its lower case correspond.
type alphabet struct{ dotlessI bool }

func (a alphabet) lower(r rune) rune {
	if r == 'I' && a.dotlessI {
		return 'ı'
	}
	return unicode.ToLower(r)
}

func (a alphabet) upper(r rune) rune {
	if r == 'i' && a.dotlessI {
		return 'İ'
	}
	return unicode.ToUpper(r)
}

// fold appends text in lower case.
func (a alphabet) fold(dst []byte, text string, first bool) ([]byte, shape) {
	capitals, initial, small := 0, false, false
	for i, r := range text {
		if 'a' <= r && r <= 'z' {
			dst, small = append(dst, byte(r)), true
			continue
		}
		lower := a.lower(r)
		if lower != r {
			capitals++
			initial = initial || i == 0
		} else {
			small = small || unicode.IsLower(r)
		}
		dst = utf8.AppendRune(dst, lower)
	}
	switch {
	case capitals == 0:
		return dst, noCapitals
	case capitals == 1 && initial && first:
		return dst, capitalisedFirst
	case capitals == 1 && initial:
		return dst, capitalised
	case !small:
		return dst, allCapitals
	}
	return dst, mixedCapitals
}

func (a alphabet) folded(text string) string {
	lower, _ := a.fold(nil, text, false)
	return string(lower)
}

// spell appends the lemma that two rules and a casing make of a form, which is
// lower in lower case. The rules must fit.
func (a alphabet) spell(dst []byte, form, lower string, prefix, suffix *rule, c casing) []byte {
	stem := lower[len(prefix.strip) : len(lower)-len(suffix.strip)]
	if c == asInForm {
		stem = form[len(head(form, utf8.RuneCountInString(prefix.strip))):]
		stem = stem[:len(stem)-len(tail(stem, utf8.RuneCountInString(suffix.strip)))]
	}
	for _, part := range [...]string{prefix.add, stem, suffix.add} {
		for part != "" && (c == inTitle || c == inUpper) {
			r, size := utf8.DecodeRuneInString(part)
			dst, part = utf8.AppendRune(dst, a.upper(r)), part[size:]
			if c == inTitle {
				c = inLower
			}
		}
		dst = append(dst, part...)
	}
	return dst
}

// head returns the first n characters, or all.
func head(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

// tail returns the last n characters, or all.
func tail(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}

// isAddress reports web and mail addresses, paths, handles and hashtags.
func isAddress(lower string) bool {
	if strings.Contains(lower, "@") || strings.Contains(lower, "://") || strings.HasPrefix(lower, "www.") || lower[0] == '#' || lower[0] == '/' {
		return true
	}
	host, _, hasPath := strings.Cut(lower, "/")
	dot := strings.LastIndexByte(host, '.')
	return dot > 1 && len(host)-dot > 2 && (hasPath || !strings.ContainsFunc(host[dot+1:], func(r rune) bool { return r < 'a' || r > 'z' }))
}

// isTidy reports whether text can stand in a LEMMA column as it is.
func isTidy(text string) bool {
	spaced := true
	for _, r := range text {
		if unicode.IsControl(r) || unicode.IsSpace(r) && spaced {
			return false
		}
		spaced = unicode.IsSpace(r)
	}
	return !spaced && utf8.ValidString(text)
}
