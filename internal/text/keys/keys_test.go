package keys

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryKeyIsFoundAndNoOther(t *testing.T) {
	for _, n := range []int{0, 1, 2, 255, 256, 5000} {
		list := make([]string, n)
		for i := 1; i < n; i++ {
			list[i] = fmt.Sprint("é", i)
		}
		built := New(list)
		table, err := Open(built.Bytes())
		if err != nil || !slices.Equal(table.Keys(), list) {
			t.Fatalf("%d keys: %v", n, err)
		}
		asked := [][]byte{nil, []byte("absent")}
		for _, key := range list {
			asked = append(asked, []byte(key), []byte("x"+key))
		}
		for i, number := range table.AppendNumbers(nil, asked) {
			if want := table.FindBytes(asked[i]); int(number) != want {
				t.Fatalf("%d keys: among many, %q is at %d and not %d", n, asked[i], number, want)
			}
		}
		for i, key := range list {
			if table.Find(key) != i || table.FindBytes([]byte(key+"x")) != -1 {
				t.Fatalf("%d keys: %q is at %d", n, key, table.Find(key))
			}
		}
	}
}

func TestASavedTableStillOpens(t *testing.T) {
	data, _ := hex.DecodeString("0300000003000000070000000900000017f2ccde0000000076c55a40000000002d934639746865676f6174c3a9")
	if table, err := Open(data); err != nil || table.Find("the") != 0 || table.Find("goat") != 1 || table.Find("é") != 2 {
		built := New([]string{"the", "goat", "é"})
		t.Errorf("%v; the layout is now %x", err, built.Bytes())
	}
}

func TestDamageNeverPanicsOrHangs(t *testing.T) {
	built, opened := New([]string{"a", "bb", "ccc", "dddd"}), 0
	for bit := range 8 * len(built.Bytes()) {
		data := slices.Clone(built.Bytes())
		data[bit/8] ^= 1 << (bit % 8)
		if table, err := Open(data); err == nil {
			opened++
			for _, key := range append(table.Keys(), "absent") {
				if i := table.Find(key); i >= 0 && table.Key(i) != key {
					t.Fatalf("bit %d: %q found as %q", bit, key, table.Key(i))
				}
			}
		}
	}
	if opened == 0 {
		t.Error("no damaged table opened, so none was tried")
	}
}

func TestAListGivesItsTableBack(t *testing.T) {
	long := strings.Repeat("long", 50)
	for _, list := range [][]string{nil, {""}, {"goat", "goats", "go", "go", "", "é", "è", long, long + "er"}} {
		built := New(list)
		table, err := FromList(built.List())
		if err != nil || !slices.Equal(table.Bytes(), built.Bytes()) {
			t.Errorf("%q came back as %q: %v", list, table.Keys(), err)
		}
	}
	if table, err := FromList([]byte("\x00\x04goat\x02\x01d")); err != nil || table.Find("god") != 1 {
		t.Errorf("a saved list gives %q: %v", table.Keys(), err)
	}
	for _, list := range []string{"\x00", "\x00\x02a", "\x00\x01a\x02\x00", "\x00\xff"} {
		if _, err := FromList([]byte(list)); err == nil {
			t.Errorf("%q opens", list)
		}
	}
}
