package segment

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
)

func openPinned(t *testing.T, v version) *Model {
	t.Helper()
	m, err := Open([]byte(read(t, fmt.Sprintf("version%d.model", v))))
	if err != nil || m.version != v {
		t.Fatal(err)
	}
	return m
}

// learnedTokens shows the learned decisions alone, without the layers around them.
func learnedTokens(m *Model, text string, maxWords int) string {
	s := m.NewSegmenter()
	s.read(s.reading.respell(text, 0))
	s.join()
	s.gatherUnits()
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		if s.mayExpand(i) {
			s.expand(i, true)
		}
	}
	s.endSentences(maxWords, s.learnedEndingScore)
	return show(text, s.appendTokens(nil, 0))
}

// If this fails, saved models have changed their behaviour: put the change behind a new version.
func TestASavedModelKeepsItsBehaviour(t *testing.T) {
	digests := map[version]string{version1: "e3ee7f65aff921be", version2: "8aeff4cce8d4c27b"}
	for v := version1; v <= latestVersion; v++ {
		checkPinned(t, v, digests[v])
	}
}

func checkPinned(t *testing.T, v version, wantDigest string) {
	m, text := openPinned(t, v), read(t, "pinned.txt")
	if got, want := learnedTokens(m, text, 0), strings.TrimSpace(read(t, fmt.Sprintf("version%d.tokens", v))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	// Under random weights and conventions, the tokens depend on every feature.
	random, digest := rand.NewPCG(1, 1), fnv.New64a()
	for range 64 {
		m.conventions = conventions(random.Uint64())
		for _, weights := range []*linear.Weights{&m.joinWeights, &m.rowWeights, &m.multiwordWeights, &m.sentenceWeights} {
			*weights = make(linear.Weights, 512)
			for i := range *weights {
				(*weights)[i] = byte(random.Uint64()%81 - 40)
			}
		}
		_, _ = digest.Write([]byte(learnedTokens(m, text, 40)))
	}
	if got := fmt.Sprintf("%x", digest.Sum64()); got != wantDigest {
		t.Errorf("the features of version %d have changed: their digest is %s", v, got)
	}
}

func TestDamagedModelsNeverPanic(t *testing.T) {
	m, text := openPinned(t, latestVersion), read(t, "pinned.txt")
	data, random, opened := m.Bytes(), rand.New(rand.NewPCG(5, 6)), 0
	for size := 0; size < len(data); size += 1 + size/4 {
		if _, err := Open(data[:size]); err == nil {
			t.Errorf("opened the first %d bytes", size)
		}
	}
	for range 1000 {
		damaged := bytes.Clone(data)
		at := random.IntN(len(data))
		for i := range 1 << random.IntN(10) {
			damaged[(at+i)%len(data)] = byte(random.Uint32() >> (24 + random.IntN(8)))
		}
		if m, err := Open(damaged); err == nil {
			opened++
			m.NewSegmenter().Append(nil, text, Running, 0)
		}
	}
	if opened == 0 {
		t.Error("no damaged model was used")
	}
}

func TestALaterVersionIsNamed(t *testing.T) {
	data := bytes.Clone(openPinned(t, latestVersion).Bytes())
	data[0] = byte(latestVersion) + 1
	if _, err := Open(data); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Errorf("got %v", err)
	}
}

func TestTrainingIsDeterministic(t *testing.T) {
	if !bytes.Equal(trained(t, "english", "spanish", "japanese").Bytes(), trained(t, "english", "spanish", "japanese").Bytes()) {
		t.Error("two runs differ")
	}
}

func TestTrainingFails(t *testing.T) {
	var c Corpus
	if _, err := Train(t.Context(), &c, 1); err == nil {
		t.Error("trained on nothing")
	}
	add(t, &c, treebank("Go|."))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, &c, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestAnyTreebankTrains(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	clean := strings.NewReplacer("\n", "", "\r", "", "\x00", "", "/", "", " ", "_", "\u00a0", "_", "\u2028", "_")
	form := func() string {
		return "x"[:random.IntN(2)] + clean.Replace(fragments[random.IntN(len(fragments))]) + "y"[:random.IntN(2)] + "_"
	}
	for range 20 {
		var notation strings.Builder
		for range 1 + random.IntN(200) {
			notation.WriteString(form())
			if random.IntN(4) == 0 {
				notation.WriteString("=" + form() + "+" + form())
			}
			notation.WriteString([]string{" ", "|", "|", "\n"}[random.IntN(4)])
		}
		s := trainOn(t, treebank(notation.String()+"end")).NewSegmenter()
		for range 20 {
			check(t, s, randomText(random), Running, 0)
		}
	}
}
