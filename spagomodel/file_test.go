package spagomodel

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/bidirectional"
	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/toy"
)

func TestFormatVersion1OpensWhole(t *testing.T) {
	m := must(Read(bytes.NewReader(v1)))
	if c := m.Card(); c.Licence != "MIT" || c.Vectors.Words != 3 || len(c.Decoders) != 3 || len(c.DevScores) != 3 || len(c.Classes.Lifts) != 1 {
		t.Errorf("card: %+v", c)
	}
	gold, sentences := toy.Sentences(99, 30), toy.Sentences(99, 30)
	for _, words := range sentences {
		for i, w := range words {
			words[i] = conllu.Word{Form: w.Form}
		}
	}
	for s, words := range parsed(m, Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}, sentences) {
		for i, got := range words {
			if want := gold[s][i]; got.Head != want.Head || got.Deprel != want.Deprel || got.UPOS != want.UPOS || got.Confidence < 0.9 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
	if !bytes.Equal(must(m.encode()), v1) {
		t.Error("saving the model again changes it")
	}
}

// sealed gives a file's body the size and checksum that make it look sound.
func sealed(body []byte) []byte {
	file := slices.Clone(body)
	if len(file) >= preambleSize {
		binary.LittleEndian.PutUint64(file[preambleSize-8:], uint64(len(file)+sha256.Size))
	}
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

func TestBadFilesAreRefusedCheaply(t *testing.T) {
	body := v1[:len(v1)-sha256.Size]
	with := func(at int, values ...byte) []byte { return slices.Concat(v1[:at], values, v1[at+len(values):]) }
	edited := func(from, to string) []byte { return sealed(bytes.Replace(body, []byte(from), []byte(to), 1)) }
	for i, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a conllu-parse model"},
		{[]byte(toy.Text(toy.Sentences(1, 1))), "not a conllu-parse model"},
		{with(len(magic), 2), "format version 2"},
		{with(preambleSize-1, 0x7f), "claims a size"},
		{with(preambleSize-5, 0x7f), "bytes long"},
		{v1[:len(v1)/2], "bytes long"},
		{append(slices.Clone(v1), 0), "bytes long"},
		{with(len(v1)/2, ^v1[len(v1)/2]), "checksum"},
		{edited(`"layers":2,"units":12`, `"layers":2,"units":99`), "more data than it holds"},
		{edited(`"layers":2,"units":12`, `"units":2048         `), "layers is 0"},
		{edited(`"units":12,"residual":true`, `"units":2000              `), "more data than it holds"},
		{edited(`"units":12,"residual":true`, `"units":2000000000        `), "units is 2000000000"},
		{sealed(append(slices.Clone(body[:len(body)-2]), 0xff, 0x7f)), "not a finite number"},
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

// FuzzLoad rewrites the card and patches the rest, behind a valid checksum.
// Whatever loads must parse.
func FuzzLoad(f *testing.F) {
	c := cursor{rest: v1[preambleSize : len(v1)-sha256.Size]}
	header := c.section()
	f.Add(header, uint16(0), []byte{}, false)
	f.Add(header, uint16(40), []byte("\n\n"), true)
	f.Fuzz(func(t *testing.T, header []byte, at uint16, patch []byte, cut bool) {
		rest := slices.Clone(c.rest)
		place := int(at) % len(rest)
		if copy(rest[place:], patch); cut {
			rest = rest[:place]
		}
		m, err := Load(sealed(slices.Concat(binary.LittleEndian.AppendUint32(slices.Clone(v1[:preambleSize]), uint32(len(header))), header, rest)))
		if err == nil {
			checkTrees(t, parsed(m, Options{Decoder: m.Decoder(bidirectional.DO), Confidence: true}, wordSalad(1, 2)))
		}
	})
}
