package segment

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A rulebook derives rules from a corpus's multiword tokens.
type rulebook struct {
	readings []*reading
	bySense  map[string]*reading
	forms    map[string]bool // of every token, as the keys of whole affixes
	text     scan.Text
}

// A reading is one way in which a form was expanded.
type reading struct {
	form  []scan.Cell
	words []string // as literals
	flags byte
	count int
}

// A draft is a rule and its affix's key.
type draft struct{ affix, text string }

func newRulebook() *rulebook {
	return &rulebook{bySense: map[string]*reading{}, forms: map[string]bool{}}
}

// add notes a token's cells, and its words if it has several.
func (b *rulebook) add(form []scan.Cell, words []goldWord, flags byte) {
	if len(form) > longestForm {
		return
	}
	key := string(appendAffix(nil, wholeSide, form))
	if b.forms[key] = true; words == nil {
		return
	}
	literals := make([]string, len(words))
	for i, word := range words {
		literals[i] = asLiteral(word.form)
	}
	sense := key + "\t" + strings.Join(literals, "\t") + string(rune(flags&makesTokens))
	if b.bySense[sense] == nil {
		b.bySense[sense] = &reading{form: slices.Clone(form), words: literals, flags: flags}
		b.readings = append(b.readings, b.bySense[sense])
	}
	b.bySense[sense].count++
}

// shared returns how many cells a word has in common with the start of form, and
// the rest of the word.
func (b *rulebook) shared(form []scan.Cell, word string) (cells int, rest string) {
	b.text.ReadCells(word)
	for cells < len(form) && form[cells].Rune == b.text.Cells[cells].Rune {
		cells++
	}
	return cells, word[b.text.Cells[cells].Start:]
}

// encode writes the words of an affix, each as cells of it where that is possible.
// The first is looked for at the start, and the last at the end.
func (b *rulebook) encode(text []byte, affix []scan.Cell, words []string, at int) []byte {
	for i, word := range words {
		p := piece{literal: word}
		for first := at; first < len(affix); first++ {
			n, rest := b.shared(affix[first:], word)
			if rest == "" && (first == at || i == len(words)-1 && first+n == len(affix)) {
				p = piece{first: first, end: first + n}
			}
		}
		text, at = p.appendTo(text), max(at, p.end)
	}
	return text
}

// divide finds a reading's stem, the word that fewest readings have, and returns
// the rules for what stands before and after it.
func (b *rulebook) divide(r *reading, spread map[string]int) (drafts []draft) {
	stem := 0
	for i, word := range r.words {
		if spread[word] < spread[r.words[stem]] {
			stem = i
		}
	}
	first, length, ending := 0, 0, ""
	for at := min(stem, 1); at < len(r.form) && (stem > 0 || at == 0); at++ {
		if n, rest := b.shared(r.form[at:], r.words[stem]); n > length {
			first, length, ending = at, n, rest
		}
	}
	prefix, suffix := r.form[:first], r.form[first+length:]
	if length == 0 || ending != "" && length < 2 || len(suffix) == 0 && (ending != "" || stem < len(r.words)-1) {
		return nil
	}
	flags := r.flags & makesTokens
	if len(prefix) > 0 {
		drafts = append(drafts, draft{string(appendAffix(nil, prefixSide, prefix)), string(b.encode([]byte{flags}, prefix, r.words[:stem], 0))})
	}
	if len(suffix) > 0 {
		drafts = append(drafts, b.suffixDraft(suffix, piece{literal: ending}, r.words[stem+1:], flags))
	}
	return drafts
}

func (b *rulebook) suffixDraft(suffix []scan.Cell, ending piece, words []string, flags byte) draft {
	return draft{string(appendAffix(nil, suffixSide, suffix)), string(b.encode(ending.appendTo([]byte{flags}), suffix, words, ending.end))}
}

func (b *rulebook) wholeDraft(form []scan.Cell, words []string, flags byte) draft {
	return draft{string(appendAffix(nil, wholeSide, form)), string(b.encode([]byte{flags}, form, words, 0))}
}

// affixCounts returns how many forms have each of the affixes.
func (b *rulebook) affixCounts(support map[draft]int) map[string]int {
	counts := map[string]int{}
	for d := range support {
		counts[d.affix] = 0
	}
	for form := range b.forms {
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

// drafts returns the affix rules that several forms share and that do not mostly
// misfire, and a whole rule for each reading that those do not give.
func (b *rulebook) drafts() (drafts []draft) {
	const leastForms, manyForms, mostMisfires = 3, 10, 100
	spread, support := map[string]int{}, map[draft]int{}
	for _, r := range b.readings {
		for _, word := range r.words {
			spread[word]++
		}
	}
	divisions := make([][]draft, len(b.readings))
	for i, r := range b.readings {
		divisions[i] = b.divide(r, spread)
		for _, d := range divisions[i] {
			support[d]++
		}
	}
	counts := b.affixCounts(support)
	isRare := func(d draft) bool { return support[d] < leastForms || counts[d.affix] > mostMisfires*support[d] }
	for i, r := range b.readings {
		if divisions[i] != nil && !slices.ContainsFunc(divisions[i], isRare) {
			for _, d := range divisions[i] {
				if d.affix[0] == suffixSide && support[d] >= manyForms && 10*support[d] >= 9*counts[d.affix] {
					d.text = string(d.text[0]|reliable) + d.text[1:]
				}
				drafts = append(drafts, d)
			}
		} else if r.flags&makesTokens == 0 || r.count > 1 {
			drafts = append(drafts, b.wholeDraft(r.form, r.words, r.flags))
		}
	}
	return drafts
}

// tables lays drafts out as a model holds them.
func tables(drafts []draft) (affixes, rules keys.Table) {
	const longestRule, mostBytes = 255, 96 << 10
	lists, seen, size := map[string]string{}, map[draft]bool{}, 0
	for _, d := range drafts {
		if seen[d] || len(d.text) > longestRule || size > mostBytes && d.affix[0] == wholeSide {
			continue
		}
		seen[d], size = true, size+len(d.affix)+len(d.text)+20
		lists[d.affix] += string([]byte{byte(len(d.text))}) + d.text
		for end := range d.affix {
			if end > 1 && d.affix[0] != wholeSide {
				lists[d.affix[:end]] += ""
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
