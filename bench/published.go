package main

import "fmt"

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
	{"Stanza, release 2.12", givens[0], published{las: stanzaLAS}},
	{"UDPipe 2, release 2.17", givens[0], udpipe2English},
	{"UDPipe 2, release 2.17", givens[1], published{upos: 97.61, feats: 98.13, lemmas: 97.96, las: 92.36}},
}

func (p englishPeer) cells() []string {
	return append([]string{p.name, p.given}, each([]float64{p.words, p.sentences, p.upos, p.feats, p.lemmas, 0, p.las}, figure)...)
}

// A testSet is one on which a built-in model is scored from raw text.
type testSet struct {
	model, treebank string
	udpipe1         published // on release 2.5
	udpipe2LAS      float64   // on release 2.17
}

var testSets = []testSet{
	{"en", english, udpipe1English, udpipe2English.las},
	{"en-large", english, udpipe1English, udpipe2English.las},
	{"af", "af_afribooms-2.18", published{99.6, 98.2, 95.0, 94.6, 96.5, 77.6}, 87.56},
	{"da", "da_ddt-2.7", published{99.8, 89.8, 95.4, 94.8, 94.7, 76.0}, 86.60},
	{"de", "de_gsd-2.16-part", published{99.6, 80.9, 91.7, 69.8, 95.4, 72.7}, 84.36},
	{"es", "es_gsd-2.16-part", published{99.8, 94.5, 95.5, 96.2, 95.9, 82.0}, 90.26},
	{"fr", "fr_gsd-2.16-part", published{98.8, 93.6, 95.8, 95.5, 96.6, 84.3}, 91.21},
	{"ga", "ga_idt-2.6", published{99.7, 97.5, 90.0, 77.7, 87.9, 66.4}, 81.93},
	{"gd", "gd_arcosg-2.14", published{99.6, 54.7, 90.5, 84.7, 92.1, 66.1}, 76.86},
	{"he", "he_iahltwiki-2.17-part", published{}, 74.01},
	{"is", "is_modern-2.11pre", published{}, 83.47},
	{"it", "it_markit-2.17", published{}, 84.79},
	{"it", "it_parlamint-2.17", published{}, 89.72},
	{"it", "it_twittiro-2.17", published{99.1, 36.8, 90.4, 89.8, 90.2, 65.3}, 77.77},
	{"ja", "ja_gsd-2.9", published{90.6, 94.7, 88.0, 90.6, 89.8, 73.7}, 87.28},
	{"ko", "ko_gsd-2.10", published{99.9, 93.9, 93.6, 99.6, 87.1, 61.5}, 84.57},
	{"lv", "lv_lvtb-2.5", published{99.3, 98.7, 93.5, 89.5, 92.7, 74.2}, 86.48},
	{"nb", "nb_bokmaal-2.3", published{100.0, 96.5, 96.6, 95.4, 96.9, 84.4}, 92.84},
	{"nl", "nl_alpino-2.16", published{99.8, 88.6, 94.1, 93.3, 95.1, 78.2}, 92.25},
	{"nn", "nn_nynorsk-2.7", published{99.9, 94.1, 96.0, 94.9, 96.3, 82.8}, 92.74},
	{"pt", "pt_bosque-2.16", published{99.5, 87.8, 95.9, 94.5, 96.7, 81.9}, 89.84},
	{"ro", "ro_rrt-2.16", published{99.7, 95.3, 96.7, 96.1, 96.6, 80.0}, 88.84},
	{"ru", "ru_gsd-2.16-part", published{99.5, 96.2, 95.0, 85.4, 92.3, 77.4}, 89.11},
	{"ru", "ru_taiga-2.7", published{}, 85.60},
	{"sr", "sr_set-2.8", published{100.0, 93.0, 97.1, 91.1, 95.1, 81.8}, 91.07},
	{"sv", "sv_talbanken-2.6", published{99.9, 96.1, 95.6, 94.5, 95.4, 78.6}, 90.52},
	{"th", "th_tud-2.17", published{}, 50.87},
	{"tr", "tr_boun-2.10", published{}, 67.27},
	{"uk", "uk_parlamint-2.15", published{}, 91.91},
	{"vi", "vi_vtb-2.17", published{85.4, 93.5, 76.4, 85.0, 84.5, 40.6}, 0},
	{"zh", "zh_gsdsimp-2.6", published{90.3, 99.1, 84.2, 89.0, 90.3, 58.7}, 69.52},
	{"zh-hant", "zh_gsd-2.6", published{90.3, 99.1, 84.1, 89.0, 90.3, 57.8}, 69.46},
}
