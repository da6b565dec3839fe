package spelling

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A script is one of the three alphabets that share letter shapes, or a set of them.
type script uint8

const (
	latin script = 1 << iota
	cyrillic
	greek
)

// scriptOf takes a letter, and returns 0 for one of any other script.
func scriptOf(r rune) script {
	switch {
	case 'A' <= r && r <= 'ɏ' && r != softHyphen, 'Ḁ' <= r && r <= 'ỿ':
		return latin
	case 'Ѐ' <= r && r <= 'ӿ':
		return cyrillic
	case 'Ά' <= r && r <= 'ώ':
		return greek
	}
	return 0
}

// Letters that look alike, paired by position. A Latin vowel with an acute accent is
// often typed to show the stress of a Cyrillic word.
var (
	latinToCyrillic = pairs("aceijopxyABCEHIJKMOPTXYëïáéóýÁÉÓ", "асеіјорхуАВСЕНІЈКМОРТХУёїаеоуАЕО")
	latinToGreek    = pairs("ovóABEZHIKMNOPTYX", "ονόΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")
	otherToLatin    = pairs("асеіјорѕхуАВСЕНІЈКМОРЅТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aceijopsxyABCEHIJKMOPSTXoABEZHIKMNOPTYX")
)

func pairs(from, to string) map[rune]rune {
	table, targets := map[rune]rune{}, []rune(to)
	for i, r := range []rune(from) {
		table[r] = targets[i]
	}
	return table
}

// The Latin letters that alone look like a word of Russian, Ukrainian or Belarusian,
// and of Greek.
const (
	cyrillicLoneLetters = "acioyABCKO"
	greekLoneLetters    = "oOH"
)

// foldLookAlikes puts a word that mixes scripts into one, if every stray letter has a
// look-alike there.
func (f Folds) foldLookAlikes(word []letter, afterSpace bool) {
	var scripts script
	for i := range word {
		scripts |= scriptOf(word[i].base())
	}
	isLone := func(letters string) bool {
		return afterSpace && len(word) == 1 && len(word[0].text) == 1 && strings.Contains(letters, word[0].text)
	}
	if f&cyrillicLookAlikes != 0 && (scripts == latin|cyrillic || isLone(cyrillicLoneLetters)) && convert(word, cyrillic, latinToCyrillic) {
		return
	}
	if f&greekLookAlikes != 0 && (scripts == latin|greek || isLone(greekLoneLetters)) && convert(word, greek, latinToGreek) {
		return
	}
	if f&latinLookAlikes != 0 && scripts&latin != 0 && f&serbianLatin == 0 {
		convert(word, latin, otherToLatin)
	}
}

// convert changes all of a word into one script, or else reports false and changes nothing.
func convert(word []letter, to script, lookAlikes map[rune]rune) bool {
	isStray := func(l letter) bool { return scriptOf(l.base())&^to != 0 }
	if slices.ContainsFunc(word, func(l letter) bool { return isStray(l) && lookAlikes[l.base()] == 0 }) {
		return false
	}
	for i, l := range word {
		if isStray(l) {
			word[i].text = string(lookAlikes[l.base()]) + l.text[utf8.RuneLen(l.base()):]
		}
	}
	return true
}

// The Serbian alphabets, paired by position. The digraphs come first, so that they are
// found before their first letters.
var (
	serbianCyrillicLetters = []rune("љњџабвгдђежзијклмнопрстћуфхцчш")
	serbianLatinLetters    = strings.Fields("lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š")
)

// inSerbianLatin returns a letter in lower case, transliterated if it is Serbian Cyrillic.
func inSerbianLatin(r rune) (spelled string, wasCyrillic bool) {
	small := unicode.ToLower(r)
	if i := slices.Index(serbianCyrillicLetters, small); i >= 0 {
		return serbianLatinLetters[i], true
	}
	return string(small), false
}

// transliterate writes Serbian Cyrillic in Latin letters. Љ is "LJ" among capitals, and
// otherwise "Lj".
func transliterate(word []letter) {
	inCapitals := len(word) > 1 && unicode.IsUpper(word[1].base())
	for i := range word {
		l := &word[i]
		spelled, wasCyrillic := inSerbianLatin(l.base())
		if !wasCyrillic {
			continue
		}
		if unicode.IsUpper(l.base()) {
			end := len(spelled)
			if !inCapitals {
				_, end = utf8.DecodeRuneInString(spelled)
			}
			spelled = unicode.Upper(spelled[:end]) + spelled[end:]
		}
		l.text = spelled + l.text[utf8.RuneLen(l.base()):]
	}
}

// Restore returns the lemma of a folded form in the script of the form as it was
// written: in Cyrillic if that was Serbian Cyrillic, and in Latin if it was a lone
// Latin capital that turned out to be no word, as in "витамин B".
func (f Folds) Restore(lemma, form string) string {
	switch {
	case f&cyrillicLookAlikes != 0 && len(form) == 1 && 'A' <= form[0] && form[0] <= 'Z' && lemma == f.Apply(form):
		return form
	case f&serbianLatin != 0 && strings.ContainsFunc(form, func(r rune) bool { return scriptOf(r) == cyrillic }):
		return inSerbianCyrillic(lemma, (f &^ serbianLatin).Apply(Plain(form)))
	}
	return lemma
}

// inSerbianCyrillic takes its letters from the form for as long as the lemma agrees with
// it. That keeps the two letters of "инјекција", and the Latin ones of "NATO-а".
func inSerbianCyrillic(lemma, form string) string {
	var restored strings.Builder
	// take moves a spelling from the start of the lemma to the result, as r in the same case.
	take := func(spelled string, r rune) bool {
		if len(lemma) < len(spelled) || !unicode.EqualFold(lemma[:len(spelled)], spelled) {
			return false
		}
		if first, _ := utf8.DecodeRuneInString(lemma); unicode.IsUpper(first) {
			r = unicode.ToUpper(r)
		}
		restored.WriteRune(r)
		lemma = lemma[len(spelled):]
		return true
	}
	for _, r := range form {
		if spelled, _ := inSerbianLatin(r); !take(spelled, unicode.ToLower(r)) {
			break
		}
	}
	for lemma != "" {
		i := 0
		for i < len(serbianLatinLetters) && !take(serbianLatinLetters[i], serbianCyrillicLetters[i]) {
			i++
		}
		if i == len(serbianLatinLetters) {
			_, size := utf8.DecodeRuneInString(lemma)
			restored.WriteString(lemma[:size])
			lemma = lemma[size:]
		}
	}
	return restored.String()
}
