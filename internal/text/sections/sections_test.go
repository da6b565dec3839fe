package sections

import (
	"fmt"
	"testing"
)

func TestSplitTakesOnlyWhatAppendWrote(t *testing.T) {
	data := Append(nil, []byte("one"), nil, []byte("three"), nil)
	parts, ok := Split(data, 4)
	if got := fmt.Sprintf("%q", parts); !ok || got != `["one" "" "three" ""]` {
		t.Errorf("got %s, %v", got, ok)
	}
	for end := range data {
		if _, ok := Split(data[:end], 4); ok {
			t.Errorf("the first %d bytes were taken", end)
		}
	}
	if _, ok := Split(data, 3); ok {
		t.Error("a part too many was taken")
	}
}
