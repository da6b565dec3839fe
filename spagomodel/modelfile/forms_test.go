package modelfile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
)

// wordy is an untrained model with enough words and spellings to have rare ones. No
// word has a known affix, so folding changes no row.
var wordy = sync.OnceValue(func() *spagomodel.Model {
	rng, m := rand.New(rand.NewPCG(1, 1)), must(Load(v2))
	numbered := func(prefix string, n int) keys.Table {
		var list []string
		for _, i := range rng.Perm(n) {
			list = append(list, fmt.Sprint(prefix, i))
		}
		return keys.New(list)
	}
	m.Lexicon.Words, m.Lexicon.Spellings = numbered("w", commonKeys+900), numbered("x", commonKeys+20)
	m.Card.Recipe.FourBit, m.Card.Recipe.VectorBytes = false, 7
	m.Networks = []*spagomodel.Network{m.NewNetwork(0, ops.Random(rng))}
	return m
})

var wordyFile = sync.OnceValue(func() []byte { return must(Encode(wordy())) })

func TestEveryKeyKeepsItsVector(t *testing.T) {
	before, after := wordy(), must(Load(wordyFile()))
	want, stored := ops.Values(before.Networks[0].Embedding.Forms), &after.Networks[0].Embedding.Stored
	if blocks := stored.Blocks(); len(blocks) != 3 {
		t.Fatalf("%d blocks, where only the words are worth coding", len(blocks))
	}
	rowOf := func(l *lexicon.Lexicon, key string) int {
		if i := l.Words.Find(key); i >= 0 {
			return i
		}
		return int(l.Unknown()) + 1 + l.Spellings.Find(key)
	}
	got := make([]float32, want.Cols)
	for _, key := range slices.Concat(before.Lexicon.Words.Keys(), before.Lexicon.Spellings.Keys(), []string{"unknown"}) {
		row, saved := rowOf(before.Lexicon, key), rowOf(after.Lexicon, key)
		stored.Read(got, saved)
		var errors, squares float32
		for j, v := range want.Row(row) {
			errors += (got[j] - v) * (got[j] - v)
			squares += v * v
		}
		if errors > squares/4 || row < commonKeys && (saved != row || errors > squares/1000) {
			t.Fatalf("%s, in row %d and then %d, has an error of %g", key, row, saved, errors/squares)
		}
	}
}

func TestSavingALoadedModelChangesNoVector(t *testing.T) {
	first := must(OpenSections(wordyFile()))
	second := must(OpenSections(must(Encode(must(Load(wordyFile()))))))
	for _, name := range []string{wordsSection, spellingsSection, "network0.forms", "network0.forms.1", "network0.forms.2"} {
		if data := first.Bytes(name); len(data) == 0 || !bytes.Equal(data, second.Bytes(name)) {
			t.Errorf("section %s differs", name)
		}
	}
}

func TestBadSectionsOfVersion3AreRefused(t *testing.T) {
	for i, c := range []struct {
		name   string
		change func(*section)
		want   string
	}{
		{wordsSection, func(s *section) { s.Expanded = mostExpanded }, "too much data"},
		{wordsSection, func(s *section) { s.Expanded++ }, "section words"},
		{wordsSection, func(s *section) { s.Expanded-- }, "section words"},
		{"network0.forms.1", func(s *section) { s.Shape[0]-- }, "does not fit its shape"},
		{"network0.forms.1", func(s *section) { s.Shape[0] = 1 << 30 }, "does not fit the lexicon"},
		{"network0.forms.1", func(s *section) { s.data = slices.Concat([]byte{0, 0, 0xc0, 0x7f}, s.data[4:]) }, "not a finite number"},
		{"network0.forms.2", func(s *section) { s.Name = "other" }, "forms.2: missing"},
	} {
		s := must(OpenSections(wordyFile()))
		c.change(s.find(c.name))
		if _, err := Load(must(s.Encode())); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: %v; want %q", i, err, c.want)
		}
	}
}
