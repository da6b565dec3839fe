package modelfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/internal/text/segment"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/toy"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	v1 = must(os.ReadFile("../testdata/v1.model"))
	v2 = must(os.ReadFile("../testdata/v2.model"))
)

func TestEachVersionKeepsItsSpellingRules(t *testing.T) {
	for i, file := range [][]byte{v1, v2} {
		want := spelling.Rules{Version: 1 + i, LongestPrefix: 3, LongestSuffix: 4 + i, LongestShape: 5}
		if got := must(Load(file)).Card.Spelling; got != want {
			t.Errorf("version %d: %+v", 1+i, got)
		}
	}
}

// body returns a file without its checksum.
func body(file []byte) []byte {
	return slices.Clone(file[:len(file)-[]int{1: sha256.Size, 2: crc32.Size, 3: crc32.Size}[file[len(magic)]]])
}

// sealed gives a body the size and checksum that make it look sound.
func sealed(body []byte) []byte {
	if body[len(magic)] == 1 {
		binary.LittleEndian.PutUint64(body[preambleSize-8:], uint64(len(body)+sha256.Size))
		sum := sha256.Sum256(body)
		return append(body, sum[:]...)
	}
	binary.LittleEndian.PutUint64(body[preambleSize-8:], uint64(len(body)+crc32.Size))
	return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, castagnoli))
}

// rebuilt returns v2 with its sections changed.
func rebuilt(change func(*Sections)) []byte {
	s := must(OpenSections(v2))
	change(s)
	return must(s.Encode())
}

func without(name string) []byte {
	return rebuilt(func(s *Sections) { s.list = slices.DeleteFunc(s.list, func(s section) bool { return s.Name == name }) })
}

func TestPartsMayBeAddedOrAbsent(t *testing.T) {
	must(Load(rebuilt(func(s *Sections) { s.Add("of a later release", []byte("anything")) })))
	if m := must(Load(without(segmenterSection))); m.Segmenter != nil || m.Lemmas == nil {
		t.Errorf("segmenter %v, lemmas %v", m.Segmenter, m.Lemmas)
	}
}

func TestBadFilesAreRefusedCheaply(t *testing.T) {
	with := func(file []byte, at int, value byte) []byte {
		return slices.Concat(file[:at], []byte{value}, file[at+1:])
	}
	edited := func(file []byte, from, to string) []byte {
		return sealed(bytes.Replace(body(file), []byte(from), []byte(to), 1))
	}
	for i, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a conllu-parse model"},
		{[]byte(toy.Text(toy.Sentences(1, 1))), "not a conllu-parse model"},
		{with(v1, len(magic), 4), "format version 4"},
		{with(v1, len(magic), 2), "checksum"},
		{with(v1, preambleSize-1, 0x7f), "claims a size"},
		{with(v1, preambleSize-5, 0x7f), "bytes long"},
		{v1[:len(v1)/2], "bytes long"},
		{append(slices.Clone(v1), 0), "bytes long"},
		{with(v1, len(v1)/2, ^v1[len(v1)/2]), "checksum"},
		{edited(v1, `"layers":2,"units":12`, `"layers":2,"units":99`), "more data than it holds"},
		{edited(v1, `"layers":2,"units":12`, `"units":2048         `), "layers is 0"},
		{edited(v1, `"units":12,"residual":true`, `"units":2000              `), "more data than it holds"},
		{edited(v1, `"units":12,"residual":true`, `"units":2000000000        `), "units is 2000000000"},
		{sealed(append(body(v1)[:len(body(v1))-2], 0xff, 0x7f)), "not a finite number"},

		{with(v2, len(v2)/2, ^v2[len(v2)/2]), "checksum"},
		{sealed(append(body(v2), 0)), "less data than it holds"},
		{sealed(body(v2)[:len(v2)-9]), "more data than it holds"},
		{edited(v2, `"units":16,"residual":true`, `"units":2000              `), "layer0.forward.weights: shape"},
		{edited(v2, `"type":"int4"`, `"type":"int3"`), "in type \"int3\""},
		{edited(v2, `"spelling":{"version":2`, `"spelling":{"version":9`), "later release"},
		{edited(v2, "Number=Sing\t", "Number=Sing\n"), "section bundles"},
		{without("network0.labels.bias"), "labels.bias: missing"},
		{sealed(append(body(v2)[:len(body(v2))-2], 0xff, 0x7f)), "not a finite number"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(bytes.NewReader(c.file))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || allocated > 4<<20 {
			t.Errorf("case %d: %v after allocating %d bytes; want %q", i, err, allocated, c.want)
		}
	}
}

// FuzzLoad patches a file behind a valid checksum. Whatever loads must parse.
func FuzzLoad(f *testing.F) {
	files := [][]byte{v1, v2, wordyFile()}
	for i := range files {
		f.Add(uint8(i), uint32(900), []byte{}, false)
		f.Add(uint8(i), uint32(3000), []byte("\n\n"), true)
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint32, patch []byte, cut bool) {
		file := body(files[int(which)%len(files)])
		place := preambleSize + int(at)%(len(file)-preambleSize)
		copy(file[place:], patch)
		if cut {
			file = file[:place]
		}
		m, err := Load(sealed(file))
		if err != nil {
			return
		}
		p, err := spagomodel.NewParser(m, spagomodel.Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true, Fill: m.Columns()})
		if err != nil {
			return
		}
		if m.Segmenter != nil {
			m.Segmenter.NewSegmenter().Append(nil, "Ann's goat sees a ferry. Does it?", segment.Running, 0)
		}
		sentences := toy.Forms(toy.Sentences(1, 2))
		sentences[0][0].Form = "Ann's"
		p.Parse(sentences)
		for _, words := range sentences {
			if !toy.IsTree(toy.TreeOf(words)) {
				t.Fatalf("not a tree: %+v", words)
			}
		}
	})
}
