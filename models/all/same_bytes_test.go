package all_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// analysesFile is set for the run of this test that another run compares itself with.
const analysesFile = "TEST_ANALYSES_FILE"

// strangeText makes every model unsure, so that its decoder goes on for several rounds.
const strangeText = "\n\nZorb 42 quïnts, Ёж (x@y.org) blent -- vrash!"

// describeWords has a line for each word under each built-in model, with all bits of its confidence.
func describeWords(t *testing.T) []string {
	var lines []string
	for _, entry := range builtin.Catalogue {
		parser, err := conlluparse.Load(entry.Name, conlluparse.Options{Confidence: true})
		if err != nil {
			t.Fatal(err)
		}
		sentences, err := parser.ParseText(samples[strings.TrimSuffix(entry.Name, "-large")].text + strangeText)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range sentences {
			for _, w := range s.Words {
				lines = append(lines, fmt.Sprintf("%s %+v %x", entry.Name, w, w.Confidence))
			}
		}
	}
	return lines
}

// With the tag purego or under an emulator, this build is compared with the one that Go
// makes by default for the machine at hand.
func TestEveryBuildGivesTheSameBytes(t *testing.T) {
	if path := os.Getenv(analysesFile); path != "" {
		if err := os.WriteFile(path, []byte(strings.Join(describeWords(t), "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	if kernel.Name() != "go" && os.Getenv("GOARCH") == "" {
		t.Skip("this is the default build; make test-race and make test-arm64 compare others with it")
	}
	path := filepath.Join(t.TempDir(), "analyses")
	native := exec.Command("go", "test", "-count=1", "-tags=", "-run=^"+t.Name()+"$")
	native.Env = append(os.Environ(), analysesFile+"="+path, "GOARCH=", "CGO_ENABLED=0")
	if output, err := native.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got, want := describeWords(t), strings.Split(string(text), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("the %s kernels give\n%s\nwhere the default build gives\n%s", kernel.Name(), got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d words, where the default build has %d", len(got), len(want))
	}
}
