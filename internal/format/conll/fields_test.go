package conll

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTabsAreFoundAsAPlainLoopFindsThem(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		var text []byte
		var want []int
		for i := range rng.IntN(40) {
			text = append(text, "\t\t\x08\n\x89\x00\xffa"[rng.IntN(8)])
			if text[i] == '\t' {
				want = append(want, i)
			}
		}
		if got := appendTabs(nil, string(text), 40); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v", text, got)
		}
	}
}
