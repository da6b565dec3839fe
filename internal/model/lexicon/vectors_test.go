package lexicon

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestVectorFormats(t *testing.T) {
	for name, text := range map[string]string{
		"GloVe":    "The 1 -2\nthe 9 9\nskipped 5 5\nnew york 0.5 0\n",
		"fastText": "4 2\nThe 1 -2 \nthe 9 9 \nskipped 5 5 \nnew york 5e-1 0 \n",
		"CRLF":     "The\t1\t-2\r\n\r\nnew york\t0.5\t0",
	} {
		v, err := ReadVectors(strings.NewReader(text), "v", 1, Counts{"new york": 1})
		if err != nil || !slices.Equal(v.Words.Keys, []string{"the", "new york"}) {
			t.Fatalf("%s: %+v, %v", name, v, err)
		}
		var the, york [2]float32
		v.Rows.Read(the[:], 0)
		v.Rows.Read(york[:], 1)
		if math.Abs(float64(the[1]/york[0])+4) > 0.05 || york[1] != 0 {
			t.Errorf("%s: vectors %v and %v", name, the, york)
		}
	}
}

func TestBadVectorsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"a 1 2\nb 1\n":             "v:2: 1 values where 2",
		"a 0.1 0.2\nb 0.1 0.2 0.3": "v:2: 3 values where 2",
		"a 1 NaN\n":                `v:1: "NaN" is not a finite number`,
		"3 2\na 1 2\n":             "1 vectors where the first line promises 3",
		"1 2\na \xff\xfe\n":        "v:2: binary data",
		"":                         "no vectors",
	} {
		if _, err := ReadVectors(strings.NewReader(text), "v", 9, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestTypesetWordsReadLikeTypedOnes(t *testing.T) {
	for typeset, typed := range map[string]string{"N’T": "n't", "Cafe\u0301": "café", "1984—": "0000--", "“": `"`} {
		if got := string(appendWordKey(nil, composed(typeset))); got != typed {
			t.Errorf("the key of %q is %q, want %q", typeset, got, typed)
		}
	}
}
