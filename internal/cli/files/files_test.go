package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func touch(t testing.TB, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnlyOneHoldsAnOutputUntilItHasItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for won := 0; won < 25; {
				out, err := openOutput(path, audience{})
				if err != nil {
					continue
				}
				won++
				shared := holders.Add(1) > 1
				err = out.keep(0, 0)
				holders.Add(-1)
				if err := errors.Join(err, out.commit()); err != nil || shared {
					t.Errorf("shared %v, %v", shared, err)
				}
			}
		})
	}
	group.Wait()
}

func TestNamesThatDifferInCaseAreOneFileOnSomeSystems(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "in")
	defer func(was bool) { foldsNames = was }(foldsNames)
	for _, foldsNames = range []bool{false, true} {
		_, err := Request{Inputs: []string{"in"}, Output: "CAFÉ", Stats: "cafe\u0301"}.Check()
		if _, refused := errors.AsType[Conflict](err); refused != foldsNames {
			t.Errorf("folding %v: %v", foldsNames, err)
		}
	}
}

func TestWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "a[1].conllu", "a1.conllu", "b.txt")
	got := expandWildcards([]string{"a[1].*", "?.txt", "*.gz", "-"})
	if want := []string{"a[1].conllu", "b.txt", "*.gz", "-"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEveryDocumentHasItsOwnName(t *testing.T) {
	t.Chdir(t.TempDir())
	touch(t, "a/x", "a/y", "b/x", "c/d/z")
	run, err := Request{Inputs: []string{"a/x", "b/x", "a/y", "a/x", "c"}}.Check()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"a/x", "b/x", "y", "a/x~2", "c/d/z"} {
		if got := run.Sources[i].document; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The time for each file should not grow with their number.
func BenchmarkCheckWithExistingOutputs(b *testing.B) {
	for _, n := range []int{3000, 30_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.Chdir(b.TempDir())
			for i := range n {
				touch(b, fmt.Sprint("in/", i), fmt.Sprint("out/", i))
			}
			for b.Loop() {
				if _, err := (Request{Inputs: []string{"in"}, OutputDir: "out"}).Check(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/file")
		})
	}
}
