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
	ids       []string
	relations draw.Relations
	leastSure int

	found   map[string]bool // for each of ids
	matches int
	ranked  []rankedTree
}

type rankedTree struct {
	draw.Tree
	lowest, mean float32
}

func (s *selection) wants(t *draw.Tree) bool {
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
	if len(s.relations) > 0 && !slices.ContainsFunc(t.Words, func(w conllu.Word) bool { return s.relations.Has(w.Deprel) }) {
		return false
	}
	s.matches++
	return true
}

// rank keeps a sentence if it has confidences and may be among the least sure.
func (s *selection) rank(t draw.Tree, sentence *conllu.Sentence) {
	rated := false
	for _, w := range sentence.Words {
		_, rated = conllu.MiscValue(w.Misc, "ParseConf")
		if rated {
			break
		}
	}
	if !rated {
		return
	}
	t.Words = slices.Clone(t.Words)
	r := rankedTree{Tree: t, lowest: 1}
	for _, w := range t.Words {
		r.mean += w.Confidence / float32(len(t.Words))
		if len(s.relations) == 0 || s.relations.Has(w.Deprel) {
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
	if len(s.relations) > 0 && s.matches == 0 {
		fmt.Fprintln(os.Stderr, message("warning: no sentence has the relation "+strings.Join(s.relations, " or ")))
	}
	return nil
}
