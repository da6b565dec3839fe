package treebank

import (
	"errors"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

func reader(text string) *Reader {
	return NewReader(strings.NewReader(strings.ReplaceAll(text, "~", "\t")), "in", Limits{})
}

func TestWriteText(t *testing.T) {
	var got strings.Builder
	err := reader(`# newdoc id = a
# text = Go  on
1~Go~_~_~_~_~0~root~_~_
2~on~_~_~_~_~1~dep~_~_

# newparty = no
# text =Don't
1-2~Don't~_~_~_~_~_~_~_~SpaceAfter=No
1~Do~_~_~_~_~0~root~_~_
2~not~_~_~_~_~1~dep~_~_

1~Oh~_~_~_~_~0~root~_~SpaceAfter=No
2~,~_~_~_~_~1~dep~_~_
3~no~_~_~_~_~1~dep~_~_

# newpar
1~End~_~_~_~_~0~root~_~_

`).WriteText(&got)
	if want := "Go  on Don'tOh, no\n\nEnd\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", got.String(), err, want)
	}
}

func TestSeveralRoots(t *testing.T) {
	const forest = "1~a~_~_~_~_~0~root~_~_\n2~b~_~_~_~_~0~root~_~_\n3~c~_~_~_~_~2~dep~_~_\n"
	var s conllu.Sentence
	err := reader(forest).Next(&s)
	if place, ok := errors.AsType[*conllu.Error](err); !ok || place.Line != 2 || !errors.Is(err, ErrInvalid) || !errors.Is(err, conllu.ErrSecondRoot) {
		t.Errorf("got %v", err)
	}
	r, told := reader(forest+"\n"+forest+"4~d~_~_~_~_~4~dep~_~_\n"), 0
	r.SeveralRoots = func(error) { told++ }
	if err := r.Next(&s); err != nil || told != 1 || s.Words[2].Head != 2 {
		t.Errorf("got %v, %d reports and %v", err, told, s.Words)
	}
	if err := r.Next(&s); err == nil || !strings.Contains(err.Error(), "a cycle") {
		t.Errorf("got %v for a cycle beside two roots", err)
	}
}

func TestACheckCanRefuseATree(t *testing.T) {
	refusal := errors.New("refused")
	r := reader("1~a~_~_~_~_~0~root~_~_\n")
	r.Check = func(*conllu.Sentence) error { return refusal }
	if err := r.Next(new(conllu.Sentence)); !errors.Is(err, refusal) || !errors.Is(err, ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
