package lemma

import (
	"cmp"
	"context"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// sizeBudget is about the size in bytes of a compressed model, past which it keeps only
// what it must.
const sizeBudget = 440_000

// What each part of a model takes once it is compressed, in bytes.
const (
	entryCost    = 5
	listingCost  = 3.3
	headwordCost = 2.3
	ruleCost     = 14
	weightCost   = 0.55
)

// An item is what the tables could hold for one form.
type item struct {
	entries, listings []entry
	required          bool
	worth             float64 // about how often it would help in a text as long as the training text
}

// prune cuts the tables down to about a size in bytes. Forms that the rules get wrong are worth most,
// and are always kept if they are gold or among the list's promisedForms. Those that
// the rules get right are still worth room: a look-up is quick, and survives wrong tags.
func (t *trainer) prune(ctx context.Context, size int) error {
	t.dropImpliedHeadwords()
	items, err := t.items(ctx)
	if err != nil {
		return err
	}
	slices.SortStableFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(bit(b.required), bit(a.required)), cmp.Compare(b.worth, a.worth))
	})
	used := make([]bool, len(t.suffixes))
	// Each product is converted so that no CPU fuses it with the sum; see package portable.
	room := float64(size) - float64(headwordCost*float64(len(t.headwords))) - float64(weightCost*float64(len(t.weights)))
	for i, r := range t.suffixes {
		if r.forms > 0 {
			used[i] = true
			room -= ruleCost
		}
	}
	t.formTable, t.listings = nil, nil
	for _, it := range items {
		if room < 0 && !it.required {
			break
		}
		t.formTable = append(t.formTable, it.entries...)
		t.listings = append(t.listings, it.listings...)
		room -= float64(entryCost*float64(len(it.entries))) + float64(listingCost*float64(len(it.listings)))
		for _, e := range slices.Concat(it.entries, it.listings) {
			if !used[e.suffix] {
				used[e.suffix] = true
				room -= ruleCost
			}
		}
	}
	sortByKey(t.formTable)
	sortByKey(t.listings)
	t.keepSuffixes(used)
	return nil
}

// keepSuffixes drops the other suffix rules, which no entry may name.
func (t *trainer) keepSuffixes(used []bool) {
	var kept []rule
	numbers := make([]uint16, len(t.suffixes))
	for i, r := range t.suffixes {
		if used[i] {
			numbers[i] = uint16(len(kept))
			kept = append(kept, r)
		}
	}
	t.suffixes = kept
	for _, entries := range [][]entry{t.formTable, t.listings} {
		for i := range entries {
			entries[i].suffix = numbers[entries[i].suffix]
		}
	}
}

// items tries every form on a model with no form table, to see what it needs.
func (t *trainer) items(ctx context.Context) ([]item, error) {
	t.formTable = nil
	m, err := t.model()
	if err != nil {
		return nil, err
	}
	l, words := m.NewLemmatiser(t.spelling), 0
	for _, s := range t.samples {
		words += s.count
	}
	items := []item{{listings: t.baseListings, required: true}}
	inText := map[*listedForm]bool{}
	for _, f := range t.forms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var listed *listedForm
		if len(f.samples) > 0 {
			listed = t.list.byLower[f.samples[0].lower]
			inText[listed] = true
		}
		items = append(items, l.itemOfForm(f, listed, words))
	}
	for _, f := range t.list.forms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !inText[f] {
			items = append(items, l.itemOfListed(f, words))
		}
	}
	return items, nil
}

// irregularWorth multiplies the worth of a form that the rules get wrong.
const irregularWorth = 10

// expectedCount is how often a text of so many words has the form, by Zipf's law.
func (f *listedForm) expectedCount(words int) float64 {
	const shareOfFirst = 0.1
	return float64(shareOfFirst*float64(words)) / float64(f.rank)
}

// itemOfForm returns what the tables need for a form of the training text: its listings if
// they give the right lemmas, and otherwise its entries. listed may be nil.
func (l *Lemmatiser) itemOfForm(f *formGroup, listed *listedForm, words int) item {
	isWrong := func(s *sample) bool { return s.verbatim || l.lemmatise(s.word(), s.first) != s.lemma }
	l.ignoresListings = true
	irregular := slices.ContainsFunc(f.samples, isWrong)
	l.ignoresListings = false
	needsEntries := irregular
	if l.hasList() {
		needsEntries = slices.ContainsFunc(f.samples, isWrong)
	}
	it := item{entries: f.entries, required: f.inBase || f.gold && (irregular || needsEntries), worth: float64(f.count)}
	if listed != nil {
		it.required = it.required || irregular && listed.rank <= promisedForms
		it.worth = (it.worth + listed.expectedCount(words)) / 2
		it.listings = listed.listings
		// The commonest forms keep their entries, which are quicker.
		const common = 5
		if !f.inBase && !needsEntries && (!f.gold || f.count < common) {
			it.entries = nil
		} else if !slices.ContainsFunc(it.listings, f.lacksEdit) {
			it.listings = nil
		}
	}
	if irregular {
		it.worth *= irregularWorth
	}
	return it
}

func (f *formGroup) lacksEdit(listing entry) bool {
	return !slices.ContainsFunc(f.entries, func(e entry) bool { return e.edit == listing.edit })
}

// itemOfListed takes a form that only the list has. Its tags are unknown, so it counts
// as regular only if the rules get it right without any.
func (l *Lemmatiser) itemOfListed(f *listedForm, words int) item {
	l.ignoresListings = true
	irregular := slices.ContainsFunc(f.rows, func(row *sample) bool { return !unicode.EqualFold(l.lemmatise(row.word(), false), row.lemma) })
	l.ignoresListings = false
	it := item{listings: f.listings, required: irregular && f.rank <= promisedForms, worth: f.expectedCount(words) / 2}
	if irregular {
		it.worth *= irregularWorth
	}
	return it
}
