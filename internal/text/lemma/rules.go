package lemma

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A change is the text of a rule.
type change struct{ strip, add string }

// alphabetOf sees whether the lower case of I is ı, as in Turkish.
func alphabetOf(all []*sample) alphabet {
	lead := 0
	for _, s := range all {
		if strings.HasPrefix(s.form, "İ") && strings.HasPrefix(s.lemma, "i") || s.form[0] == 'I' && strings.HasPrefix(s.lemma, "ı") {
			lead++
		} else if s.form[0] == 'I' && s.lemma[0] == 'i' {
			lead--
		}
	}
	return alphabet{dotlessI: lead > 0}
}

// endChange keeps what a form and its lemma start with.
func endChange(form, lemma string) change {
	n := sharedStart(form, lemma)
	return change{form[n:], lemma[n:]}
}

func sharedStart(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// bothChanges keeps the longest stem that starts near the beginning of both.
func bothChanges(form, lemma string) [2]change {
	const longestPrefix = 7
	best, longest := [2]change{1: endChange(form, lemma)}, max(1, sharedStart(form, lemma))
	if strings.Contains(lemma, morphemeMark) {
		return best
	}
	for i := range head(form, longestPrefix) {
		for j := range head(lemma, longestPrefix) {
			if n := sharedStart(form[i:], lemma[j:]); n > longest {
				best, longest = [2]change{{form[:i], lemma[:j]}, {form[i+n:], lemma[j+n:]}}, n
			}
		}
	}
	return best
}

// A ruleSet counts the forms that each change was seen in.
type ruleSet struct {
	rules map[change]*rule
	seen  map[[3]string]bool
}

func newRuleSet(base []rule) *ruleSet {
	set := &ruleSet{map[change]*rule{{}: {forms: 1}}, map[[3]string]bool{}}
	for _, r := range base {
		set.rules[change{r.strip, r.add}] = &r
	}
	return set
}

// add counts a change as general unless it is only good for the lexicon.
func (set *ruleSet) add(c change, s *sample, general bool) {
	r := set.rules[c]
	if r == nil {
		r = &rule{strip: c.strip, add: c.add}
		set.rules[c] = r
	}
	if !general {
		return
	}
	r.classes |= 1 << s.class
	if key := [3]string{c.strip, c.add, s.lower}; r.forms < math.MaxUint8 && !set.seen[key] {
		set.seen[key] = true
		r.forms++
	}
}

// numbered returns the commonest rules, the empty one first, and then by order.
func (set *ruleSet) numbered(most int, order func(a, b *rule) int) ([]rule, map[change]int) {
	all := slices.SortedFunc(maps.Values(set.rules), func(a, b *rule) int {
		return cmp.Or(cmp.Compare(one(a.strip+a.add != ""), one(b.strip+b.add != "")), cmp.Compare(b.forms, a.forms),
			strings.Compare(a.strip, b.strip), strings.Compare(a.add, b.add))
	})
	all = all[:min(len(all), most)]
	slices.SortStableFunc(all, order)
	rules, numbers := make([]rule, len(all)), map[change]int{}
	for i, r := range all {
		rules[i], numbers[change{r.strip, r.add}] = *r, i
	}
	return rules, numbers
}

// learnRules finds the rules of the gold samples and each sample's entry. It drops
// the samples that no rules explain, so a model's labels cannot bring in an edit.
func (t *trainer) learnRules() {
	const fewestForms = 3 // for a change of the beginning, which else is part of the end's
	prefixes, suffixes := newRuleSet(t.base.prefixes), newRuleSet(t.base.suffixes)
	for _, s := range t.samples {
		lower, shape := t.fold(nil, s.form, s.first)
		s.lower = string(lower)
		s.entry = entry{key: fingerprint(s.lower), shape: shape, class: classOf(s.upos), detail: detailOf(s.xpos, s.feats)}
		if s.rules = bothChanges(s.lower, t.folded(s.lemma)); s.isRegular() {
			prefixes.add(s.rules[0], s, true)
		}
	}
	maps.DeleteFunc(prefixes.rules, func(c change, r *rule) bool {
		return c != change{} && (r.forms < fewestForms || c.strip == "" && r.forms < commonRule)
	})
	t.prefixes, t.prefixNumbers = prefixes.numbered(mostPrefixes, func(_, _ *rule) int { return 0 })
	for _, s := range t.samples {
		if _, ok := t.prefixNumbers[s.rules[0]]; !ok {
			s.rules = [2]change{1: endChange(s.lower, t.folded(s.lemma))}
		}
		regular := t.findCasing(s)
		if !regular {
			s.rules, s.casing = [2]change{1: {s.lower, s.lemma}}, inLower
		}
		if s.gold {
			suffixes.add(s.rules[1], s, regular && s.isRegular() && len(s.rules[1].strip) < len(s.lower))
		}
	}
	t.suffixes, t.suffixNumbers = suffixes.numbered(mostSuffixes, func(a, b *rule) int { return strings.Compare(a.strip, b.strip) })
	t.samples = slices.DeleteFunc(t.samples, func(s *sample) bool {
		var ok bool
		s.edit, ok = t.editOf(s.rules)
		return !ok
	})
}

// isRegular reports whether other words can learn from the sample. A misspelling
// or an abbreviation would teach them to invent lemmas.
func (s *sample) isRegular() bool {
	return s.gold && !s.respelled && (s.rules == [2]change{} || !strings.Contains(s.feats, "Typo=Yes") && !strings.Contains(s.feats, "Abbr=Yes"))
}

func (t *trainer) editOf(changes [2]change) (edit, bool) {
	prefix, hasPrefix := t.prefixNumbers[changes[0]]
	suffix, hasSuffix := t.suffixNumbers[changes[1]]
	return edit{uint8(prefix), uint16(suffix)}, hasPrefix && hasSuffix
}

func (t *trainer) findCasing(s *sample) bool {
	for _, s.casing = range []casing{inLower, inTitle, inUpper, asInForm} {
		if t.gives(s, s.casing) {
			return true
		}
	}
	return false
}

func (t *trainer) gives(s *sample, c casing) bool {
	prefix, suffix := rule{strip: s.rules[0].strip, add: s.rules[0].add}, rule{strip: s.rules[1].strip, add: s.rules[1].add}
	return string(t.spell(nil, s.form, s.lower, &prefix, &suffix, c)) == s.lemma
}
