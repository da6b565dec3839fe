package segment

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A ruleLearner derives rules from a corpus's multiword tokens.
type ruleLearner struct {
	expansions []*expansion
	byKey      map[string]*expansion
	forms      map[string]bool // of every token, as the keys of whole affixes
	text       scan.Text
}

// An expansion is a form with the words that the corpus gave it.
type expansion struct {
	form  []scan.Cell
	words []string // in NFC and lower case
	flags byte
	count int
}

// An affixRule is a rule's code with the key of its affix.
type affixRule struct{ affix, code string }

func newRuleLearner() *ruleLearner {
	return &ruleLearner{byKey: map[string]*expansion{}, forms: map[string]bool{}}
}

// add notes a token's cells, and its words if it has several.
func (l *ruleLearner) add(form []scan.Cell, gold *goldUnit) {
	if len(form) > longestForm {
		return
	}
	affix := string(appendAffix(nil, wholeSide, form))
	l.forms[affix] = true
	if gold.words == nil {
		return
	}
	words := make([]string, len(gold.words))
	for i, word := range gold.words {
		words[i] = unicode.Lower(unicode.NFC(word.form))
	}
	flags := byte(bit(gold.wordsAreTokens) * makesTokens)
	key := affix + "\t" + strings.Join(words, "\t") + string(rune(flags))
	if l.byKey[key] == nil {
		l.byKey[key] = &expansion{form: slices.Clone(form), words: words, flags: flags}
		l.expansions = append(l.expansions, l.byKey[key])
	}
	l.byKey[key].count++
}

// commonPrefix returns how many cells a word has in common with the start of form,
// and the rest of the word.
func (l *ruleLearner) commonPrefix(form []scan.Cell, word string) (cells int, rest string) {
	l.text.ReadCells(word)
	for cells < len(form) && form[cells].Rune == l.text.Cells[cells].Rune {
		cells++
	}
	return cells, word[l.text.Cells[cells].Start:]
}

// appendPieces codes the words of an affix, starting at one of its cells. A word is
// coded as cells if it continues where the one before ended, or is last and ends the
// affix. Any other is a literal.
func (l *ruleLearner) appendPieces(code []byte, affix []scan.Cell, words []string, at int) []byte {
	for i, word := range words {
		p := piece{literal: word}
		for first := at; first < len(affix); first++ {
			n, rest := l.commonPrefix(affix[first:], word)
			if rest == "" && (first == at || i == len(words)-1 && first+n == len(affix)) {
				p = piece{first: first, end: first + n}
			}
		}
		code = p.appendTo(code)
		at = max(at, p.end)
	}
	return code
}

// affixRules finds an expansion's stem, and returns the rules for what stands before
// and after it, or nil if the stem is not in the form. The stem is the word that occurs
// in the fewest expansions, since clitics occur in many.
func (l *ruleLearner) affixRules(x *expansion, expansionsWith map[string]int) []affixRule {
	stem := 0
	for i, word := range x.words {
		if expansionsWith[word] < expansionsWith[x.words[stem]] {
			stem = i
		}
	}
	// Find the longest start of the stem that the form has. If the stem is the first word it
	// must start the form, and otherwise it must leave a prefix.
	first, length, ending := 0, 0, ""
	for at := min(stem, 1); at < len(x.form) && (stem > 0 || at == 0); at++ {
		if n, rest := l.commonPrefix(x.form[at:], x.words[stem]); n > length {
			first, length, ending = at, n, rest
		}
	}
	prefix, suffix := x.form[:first], x.form[first+length:]
	needsSuffix := ending != "" || stem < len(x.words)-1
	if length == 0 || ending != "" && length < 2 || needsSuffix && len(suffix) == 0 {
		return nil
	}
	var rules []affixRule
	if len(prefix) > 0 {
		rules = append(rules, l.newRule(prefixSide, prefix, x.words[:stem], x.flags))
	}
	if len(suffix) > 0 {
		rules = append(rules, l.suffixRule(suffix, piece{literal: ending}, x.words[stem+1:], x.flags))
	}
	return rules
}

// newRule returns a rule for a prefix or for a whole token.
func (l *ruleLearner) newRule(side byte, affix []scan.Cell, words []string, flags byte) affixRule {
	return affixRule{string(appendAffix(nil, side, affix)), string(l.appendPieces([]byte{flags}, affix, words, 0))}
}

func (l *ruleLearner) suffixRule(suffix []scan.Cell, stemEnding piece, words []string, flags byte) affixRule {
	code := l.appendPieces(stemEnding.appendTo([]byte{flags}), suffix, words, stemEnding.end)
	return affixRule{string(appendAffix(nil, suffixSide, suffix)), string(code)}
}

// formsWithAffix returns how many forms of the corpus have the affix of each rule.
func (l *ruleLearner) formsWithAffix(rules map[affixRule]int) map[string]int {
	counts := map[string]int{}
	for r := range rules {
		counts[r.affix] = 0
	}
	for form := range l.forms {
		runes := []rune(form[1:])
		for _, side := range [...]byte{prefixSide, suffixSide} {
			key := []byte{side}
			for _, r := range runes {
				key = utf8.AppendRune(key, r)
				if n, found := counts[string(key)]; found {
					counts[string(key)] = n + 1
				}
			}
			slices.Reverse(runes)
		}
	}
	return counts
}

// rules returns the affix rules that several forms share and that are not nearly always
// wrong, and a rule for the whole token of each expansion that those do not give.
func (l *ruleLearner) rules() []affixRule {
	const (
		leastForms         = 3
		leastReliableForms = 10
		mostMisfires       = 100 // forms with the affix, for each form that the rule is right for
	)
	expansionsWith := map[string]int{}
	for _, x := range l.expansions {
		for _, word := range x.words {
			expansionsWith[word]++
		}
	}
	candidates, support := make([][]affixRule, len(l.expansions)), map[affixRule]int{}
	for i, x := range l.expansions {
		candidates[i] = l.affixRules(x, expansionsWith)
		for _, r := range candidates[i] {
			support[r]++
		}
	}
	forms := l.formsWithAffix(support)
	isRare := func(r affixRule) bool { return support[r] < leastForms || forms[r.affix] > mostMisfires*support[r] }
	var rules []affixRule
	for i, x := range l.expansions {
		if candidates[i] == nil || slices.ContainsFunc(candidates[i], isRare) {
			if x.flags&makesTokens == 0 || x.count > 1 { // a single cut inside a word is mostly a typo
				rules = append(rules, l.newRule(wholeSide, x.form, x.words, x.flags))
			}
			continue
		}
		for _, r := range candidates[i] {
			isNearlyAlwaysRight := 10*support[r] >= 9*forms[r.affix] // for 90% of the forms
			if r.affix[0] == suffixSide && support[r] >= leastReliableForms && isNearlyAlwaysRight {
				r.code = string(r.code[0]|reliable) + r.code[1:]
			}
			rules = append(rules, r)
		}
	}
	return rules
}

// ruleTables lays rules out as a model holds them. Past a limit on their size, it
// drops the rules for whole tokens.
func ruleTables(rules []affixRule) (affixes, codes keys.Table) {
	const (
		longestCode     = 255 // its length is saved in a byte
		mostRuleBytes   = 96 << 10
		bytesForEachKey = 20
	)
	lists, seen, size := map[string]string{}, map[affixRule]bool{}, 0
	for _, r := range rules {
		isWhole := r.affix[0] == wholeSide
		if seen[r] || len(r.code) > longestCode || isWhole && size > mostRuleBytes {
			continue
		}
		seen[r] = true
		size += len(r.affix) + len(r.code) + bytesForEachKey
		lists[r.affix] += string([]byte{byte(len(r.code))}) + r.code
		for end := range r.affix {
			if end > 1 && !isWhole {
				lists[r.affix[:end]] += "" // so that a search goes on to the longer affix
			}
		}
	}
	names := slices.Sorted(maps.Keys(lists))
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = lists[name]
	}
	return keys.New(names), keys.New(texts)
}
