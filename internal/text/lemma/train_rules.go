package lemma

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// alphabetOf sees whether the lower case of I is ı, as in Turkish.
func alphabetOf(all []*sample) alphabet {
	votes := 0
	for _, s := range all {
		if strings.HasPrefix(s.form, "İ") && strings.HasPrefix(s.lemma, "i") || s.form[0] == 'I' && strings.HasPrefix(s.lemma, "ı") {
			votes++
		} else if s.form[0] == 'I' && s.lemma[0] == 'i' {
			votes--
		}
	}
	return alphabet{dotlessI: votes > 0}
}

// A ruleCounter counts the forms that each change was seen in.
type ruleCounter struct {
	rules map[change]*rule
	seen  map[formChange]bool
}

type formChange struct {
	lower string
	change
}

// newRuleCounter starts from the rule that changes nothing, and a base model's rules.
func newRuleCounter(base []rule) *ruleCounter {
	counter := &ruleCounter{rules: map[change]*rule{}, seen: map[formChange]bool{}}
	counter.rules[change{}] = &rule{forms: 1}
	for _, r := range base {
		counter.rules[r.change] = &r
	}
	return counter
}

// addException makes a rule that tables can name, but that is tried on no other form.
func (counter *ruleCounter) addException(c change) *rule {
	if counter.rules[c] == nil {
		counter.rules[c] = &rule{change: c}
	}
	return counter.rules[c]
}

// add counts a sample as evidence for a productive rule.
func (counter *ruleCounter) add(c change, s *sample) {
	r := counter.addException(c)
	r.pos.add(s.pos)
	key := formChange{s.lower, c}
	if r.forms < math.MaxUint8 && !counter.seen[key] {
		counter.seen[key] = true
		r.forms++
	}
}

// commonest returns at most so many rules: the one that changes nothing, and then the commonest.
func (counter *ruleCounter) commonest(most int) []rule {
	var all []rule
	for _, r := range counter.rules {
		all = append(all, *r)
	}
	slices.SortFunc(all, func(a, b rule) int {
		return cmp.Or(cmp.Compare(bit(a.change != change{}), bit(b.change != change{})), cmp.Compare(b.forms, a.forms),
			strings.Compare(a.strip, b.strip), strings.Compare(a.add, b.add))
	})
	return all[:min(len(all), most)]
}

func numbersOf(rules []rule) map[change]int {
	numbers := make(map[change]int, len(rules))
	for i, r := range rules {
		numbers[r.change] = i
	}
	return numbers
}

// describe works out all of a sample that does not depend on the rules.
func (t *trainer) describe(s *sample) {
	lower, shape := t.appendLower(nil, s.form, s.first)
	s.lower = string(lower)
	s.entry = entry{key: fingerprint(s.lower), shape: shape, pos: posOf(s.upos), tags: hashTags(s.xpos, s.feats)}
	s.shortest = shortestScript(s.lower, t.lowered(s.lemma))
	s.script = s.shortest
}

// learnRules finds the rules and each sample's edit. It drops the samples that no
// rules explain, so a model's unchecked labels cannot bring in an edit.
func (t *trainer) learnRules() {
	t.learnPrefixes()
	t.learnSuffixes()
	t.samples = slices.DeleteFunc(t.samples, func(s *sample) bool {
		var ok bool
		s.edit, ok = t.editOf(s.script)
		return !ok
	})
}

// learnPrefixes keeps the changes of a form's beginning that recur. Any other becomes
// part of a longer change of its end.
func (t *trainer) learnPrefixes() {
	const fewestForms = 3
	counter := newRuleCounter(t.base.prefixes)
	for _, s := range t.samples {
		if s.isRegular() {
			counter.add(s.shortest.prefix, s)
		}
	}
	// A rule that strips nothing fits every word, so it needs more evidence.
	maps.DeleteFunc(counter.rules, func(c change, r *rule) bool {
		return c != change{} && (r.forms < fewestForms || c.strip == "" && r.forms < commonRule)
	})
	t.prefixes = counter.commonest(mostPrefixes)
	t.prefixNumbers = numbersOf(t.prefixes)
}

func (t *trainer) learnSuffixes() {
	counter := newRuleCounter(t.base.suffixes)
	for _, s := range t.samples {
		if t.settleScript(s) && s.isRegular() {
			counter.add(s.script.suffix, s)
		} else if s.source != fromModel {
			counter.addException(s.script.suffix)
		}
	}
	t.countListedRules(counter)
	t.suffixes = counter.commonest(mostSuffixes)
	slices.SortStableFunc(t.suffixes, func(a, b rule) int { return strings.Compare(a.strip, b.strip) })
	t.suffixNumbers = numbersOf(t.suffixes)
}

// settleScript sets a sample's script and casing, given the prefix rules. It reports
// whether the script keeps a stem, and so could serve other forms.
func (t *trainer) settleScript(s *sample) bool {
	s.script = s.shortest
	if _, ok := t.prefixNumbers[s.script.prefix]; !ok {
		s.script = suffixScript(s.lower, t.lowered(s.lemma))
	}
	if !t.findCasing(s) { // as for "iphones" with the lemma "iPhone"
		s.script, s.casing = script{suffix: change{s.lower, s.lemma}}, lowerCase
	}
	return len(s.script.suffix.strip) < len(s.lower)
}

// isRegular reports whether other words can learn from the sample. A misspelling
// or an abbreviation would teach them to invent lemmas.
func (s *sample) isRegular() bool {
	isOdd := strings.Contains(s.feats, "Typo=Yes") || strings.Contains(s.feats, "Abbr=Yes")
	return (s.isGold() || s.source == fromCheckedModel) && !s.verbatim && (s.shortest == script{} || !isOdd)
}

func (t *trainer) editOf(s script) (edit, bool) {
	prefix, hasPrefix := t.prefixNumbers[s.prefix]
	suffix, hasSuffix := t.suffixNumbers[s.suffix]
	return edit{uint8(prefix), uint16(suffix)}, hasPrefix && hasSuffix
}

// findCasing sets the casing with which a sample's script gives its lemma, if there is one.
func (t *trainer) findCasing(s *sample) bool {
	for _, c := range []casing{lowerCase, titleCase, upperCase, caseOfForm} {
		if t.givesLemma(s, c) {
			s.casing = c
			return true
		}
	}
	return false
}

func (t *trainer) givesLemma(s *sample, c casing) bool {
	return string(t.appendLemma(nil, s.form, s.lower, s.script, c)) == s.lemma
}
