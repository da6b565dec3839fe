package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/cli/draw"
)

// A selection says which sentences show draws. They must meet all its parts.
type selection struct {
	draw.Options
	ids       []string
	leastSure int

	found   map[string]bool // for each of ids
	matches int
	// Whether any sentence so far had these columns.
	sawLemmas, sawDeps bool
	ranked             []rankedTree
}

type rankedTree struct {
	draw.Tree
	lowest, mean float32
}

func (s *selection) wants(t *draw.Tree) bool {
	s.sawLemmas = s.sawLemmas || anyWord(t, func(i int) bool { return t.Words[i].Lemma != "" })
	s.sawDeps = s.sawDeps || t.Words[0].Deps != ""
	if len(s.ids) > 0 {
		if s.found == nil {
			s.found = map[string]bool{}
			for _, id := range s.ids {
				s.found[id] = false
			}
		}
		if _, listed := s.found[t.ID]; !listed {
			return false
		}
		s.found[strings.Clone(t.ID)] = true
	}
	if len(s.Relations) > 0 && !anyWord(t, t.HasPickedRelation) {
		return false
	}
	if len(s.Lemmas) > 0 && !anyWord(t, func(i int) bool { return s.Lemmas.Has(t.Words[i].Lemma) }) {
		return false
	}
	s.matches++
	return true
}

func anyWord(t *draw.Tree, test func(word int) bool) bool {
	for i := range t.Words {
		if test(i) {
			return true
		}
	}
	return false
}

// rank keeps a sentence if it has confidences and may be among the least sure.
func (s *selection) rank(t draw.Tree) {
	isRated := func(i int) bool {
		_, found := conllu.MiscValue(t.Words[i].Misc, "ParseConf")
		return found
	}
	if !anyWord(&t, isRated) {
		return
	}
	t.Words = slices.Clone(t.Words)
	r := rankedTree{Tree: t, lowest: 1}
	for i, w := range t.Words {
		r.mean += w.Confidence / float32(len(t.Words))
		if len(s.Relations) == 0 || t.HasPickedRelation(i) {
			r.lowest = min(r.lowest, w.Confidence)
		}
	}
	s.ranked = append(s.ranked, r)
	if len(s.ranked)/2 > s.leastSure {
		s.trim()
	}
}

// trim leaves the least sure sentences, in order.
func (s *selection) trim() {
	slices.SortStableFunc(s.ranked, func(a, b rankedTree) int {
		return cmp.Or(cmp.Compare(a.lowest, b.lowest), cmp.Compare(a.mean, b.mean))
	})
	s.ranked = slices.Delete(s.ranked, min(len(s.ranked), s.leastSure), len(s.ranked))
}

// check says what the whole input turned out to lack.
func (s *selection) check() error {
	if missing := slices.DeleteFunc(slices.Clone(s.ids), func(id string) bool { return s.found[id] }); len(missing) > 0 {
		return fmt.Errorf("no sentence has the sent_id %s", strings.Join(missing, " or "))
	}
	if s.leastSure > 0 && s.matches > 0 && len(s.ranked) == 0 {
		return errors.New("--least-sure needs ParseConf in MISC: parse with --confidence")
	}
	if len(s.Lemmas) > 0 && !s.sawLemmas {
		return errors.New("--lemma needs lemmas, and no word has one: parse with --fill all")
	}
	var wanted []string
	if len(s.Relations) > 0 {
		wanted = append(wanted, "the relation "+strings.Join(s.Relations, " or "))
	}
	if len(s.Lemmas) > 0 {
		wanted = append(wanted, "the lemma "+strings.Join(s.Lemmas, " or "))
	}
	if len(wanted) > 0 && s.matches == 0 {
		fmt.Fprintln(os.Stderr, message("warning: no sentence has "+strings.Join(wanted, " and ")))
	}
	return nil
}

func (s *selection) warnOfMissingDeps() {
	if s.Enhanced && s.matches > 0 && !s.sawDeps {
		fmt.Fprintln(os.Stderr, message("warning: --enhanced found no DEPS: parse with --deps enhanced"))
	}
}
