package main

import (
	"fmt"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/internal/manifest"
)

// published holds a peer's own figures, from its documentation. 0 means that it gives none.
type published struct{ words, sentences, upos, feats, lemmas, las float64 }

func figure(x float64) string {
	if x == 0 {
		return ""
	}
	return fmt.Sprint(x)
}

var (
	udpipe1English = published{98.9, 77.4, 93.3, 94.2, 95.5, 77.0}
	udpipe2English = published{99.07, 88.42, 96.75, 97.21, 97.13, 89.91}
)

const stanzaLAS = 86.77

type englishPeer struct {
	name, given string
	published
}

var englishPeers = []englishPeer{
	{"UDPipe 1, release 2.5", givens[0], udpipe1English},
	{"UDPipe 1, release 2.5", givens[1], published{upos: 94.4, feats: 95.4, lemmas: 96.4, las: 81.1}},
	{"Stanza without a transformer, release 2.12", givens[0], published{las: stanzaLAS}},
	{"UDPipe 2, release 2.17", givens[0], udpipe2English},
	{"UDPipe 2, release 2.17", givens[1], published{upos: 97.61, feats: 98.13, lemmas: 97.96, las: 92.36}},
}

func (p englishPeer) cells() []string {
	return append([]string{p.name, p.given}, each([]float64{p.words, p.sentences, p.upos, p.feats, p.lemmas, 0, p.las}, figure)...)
}

// A testSet is one on which a built-in model is scored from raw text.
type testSet struct {
	model manifest.Model
	manifest.Treebank
}

// testSets has every treebank of every built-in model.
var testSets = sync.OnceValue(func() (sets []testSet) {
	for _, model := range must(manifest.Read(".")).Shipped(".") {
		for _, treebank := range model.Treebanks {
			sets = append(sets, testSet{model, treebank})
		}
	}
	return sets
})

func (s testSet) name() string { return strings.TrimSuffix(s.Folder, "-part") }

func (s testSet) udpipe1() published {
	f := s.UDPipe1
	if f == nil {
		return published{}
	}
	return published{f[0], f[1], f[2], f[3], f[4], f[5]}
}

// udpipe2 gives that parser's LAS, unless its release of the treebank is too unlike ours.
func (s testSet) udpipe2() string {
	peer := s.UDPipe2
	if peer.LAS == 0 || s.Changed && peer.Release == "2.17" && s.Release != "2.17" {
		return ""
	}
	return fmt.Sprintf("%.1f (%s)", peer.LAS, peer.Release)
}
