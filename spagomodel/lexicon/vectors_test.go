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
		if err != nil || !slices.Equal(v.Words.Keys(), []string{"the", "new york"}) {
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
		"a 1 2\nb 1\n":                     "v:2: 1 values where 2",
		"a 0.1 0.2\nb 0.1 0.2 0.3":         "v:2: 3 values where 2",
		"a 1 NaN\n":                        `v:1: "NaN" is not a finite number`,
		"3 2\na 1 2\n":                     "1 vectors where the first line promises 3",
		"1 2\na \xff\xfe\n":                "v:2: binary data",
		"3 2\na 1 2 3\nb 1 2 3\nc 1 2 3\n": "v:2: 3 values where 2",
		"a 1 2\nb 1 2\nc 1 2\nd 1":         "v:4: 1 values where 2 are needed; the file looks truncated",
		"":                                 "no vectors",
	} {
		if _, err := ReadVectors(strings.NewReader(text), "v", 9, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestInnerSpacesOfVectorsMatchATreebanks(t *testing.T) {
	v, err := ReadVectors(strings.NewReader("học_sinh 1 2\nđại\u00a0học 2 1\nsnake_case 1 1\n_ 2 2\n"), "v", 9, Counts{"snake_case": 1})
	if err != nil || !slices.Equal(v.Words.Keys(), []string{"học sinh", "đại học", "snake_case", "_"}) {
		t.Errorf("%q, %v", v.Words.Keys(), err)
	}
}

func TestAnOddLineIsSkippedAndCounted(t *testing.T) {
	for text, line := range map[string]string{"3 2\na 1 2\n 3 4\nb 5 6\n": "v:3:", " 3 4\na 1 2\nb 5 6\n": "v:1:", "a 1 2\n\xff 1 2\nb 5 6\n": "v:2:"} {
		v, err := ReadVectors(strings.NewReader(text), "v", 9, nil)
		if err != nil || v.Words.Len() != 2 || v.Skipped != 1 || !strings.HasPrefix(v.FirstSkipped.Error(), line) {
			t.Errorf("%q: %+v, %v", text, v, err)
		}
	}
}
