package enhanced

import (
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A labeller extends a label with the word's case marker and its case, as in obl:in,
// nmod:gen, obl:v:loc and conj:and. The validator accepts only the labels that are
// registered for a language, so it writes only those that the model lists.
type labeller struct {
	model *Model
	// known has each of the model's labels under itself. A marker that governs only one
	// case is also found without it, for words such as numerals that show none.
	known map[string]string

	markers       []int32
	phrase, label []byte
}

func newLabeller(m *Model) labeller {
	l := labeller{model: m, known: make(map[string]string, len(m.Labels))}
	for _, label := range m.Labels {
		caseless := label[:max(strings.LastIndexByte(label, ':'), 0)]
		if _, isAmbiguous := l.known[caseless]; isAmbiguous {
			l.known[caseless] = ""
		} else {
			l.known[caseless] = label
		}
	}
	for _, label := range m.Labels {
		l.known[label] = label
	}
	return l
}

// extensible has the relations whose labels can be extended.
var extensible = setOf(oblique, nmod, advcl, relativeClause, conj)

// labelFor returns the fullest form that the model knows of a label for word w.
func (l *labeller) labelFor(g *graph, w int32, label string) string {
	if len(l.known) == 0 || !extensible.has(g.nodes[w].relation) {
		return label
	}
	l.markers = g.appendMarkers(l.markers[:0], w, label)
	return l.extend(g, label, l.markers, g.caseOf(w, label))
}

// labelWithMarker is like labelFor, but is given the marker, which may be none.
func (l *labeller) labelWithMarker(g *graph, label string, marker int32) string {
	if marker == none {
		return label
	}
	return l.extend(g, label, []int32{marker}, "")
}

// extend tries all the markers together, as in "out_of", and then each alone from the last.
func (l *labeller) extend(g *graph, label string, markers []int32, wordCase string) string {
	if len(markers) == 0 && wordCase == "" {
		return label
	}
	extended := l.lookUp(g, label, markers, wordCase)
	for i := len(markers) - 1; extended == "" && len(markers) > 1 && i >= 0; i-- {
		extended = l.lookUp(g, label, markers[i:i+1], wordCase)
	}
	if extended == "" {
		return label
	}
	return extended
}

// lookUp returns the known label with these markers, with the case or else without, or "".
func (l *labeller) lookUp(g *graph, label string, markers []int32, wordCase string) string {
	l.label = append(l.label[:0], label...)
	if len(markers) > 0 {
		l.phrase = g.appendPhrase(l.phrase[:0], markers, formOf)
		l.label = append(l.label, ':')
		if name, renamed := l.model.Markers[string(l.phrase)]; renamed {
			l.label = append(l.label, name...)
		} else {
			l.label = append(l.label, l.phrase...)
		}
	}
	withoutCase := len(l.label)
	if wordCase != "" {
		l.label = appendLower(append(l.label, ':'), wordCase)
		if known, found := l.known[string(l.label)]; found {
			return known
		}
	}
	if len(markers) == 0 {
		return ""
	}
	return l.known[string(l.label[:withoutCase])]
}

// mostMarkers bounds the work for a word with any number of them.
const mostMarkers = 4

// appendMarkers appends a word's prepositions and subordinators or, for a conjunct, its conjunction.
func (g *graph) appendMarkers(markers []int32, w int32, label string) []int32 {
	if conllu.Universal(label) == "conj" {
		return g.appendConjunction(markers, w)
	}
	for d := g.nodes[w].firstChild; d != none && len(markers) < mostMarkers; d = g.nodes[d].nextSibling {
		if r := g.nodes[d].relation; r == caseMarker || r == mark {
			markers = append(markers, d)
		}
	}
	// The "when" of "when she came" is an advmod.
	for d := g.nodes[w].firstChild; label == "advcl" && len(markers) == 0 && d != none && d < w; d = g.nodes[d].nextSibling {
		if g.word(d).Deprel == "advmod" && feature(g.word(d).Feats, "PronType") != "" {
			markers = append(markers, d)
		}
	}
	return markers
}

// appendConjunction looks ahead for a conjunct without one: in "a, b and c", b takes that of c.
func (g *graph) appendConjunction(markers []int32, conjunct int32) []int32 {
	const furthest = 32
	for w, steps := conjunct, 0; w != none && steps < furthest; w, steps = g.nodes[w].nextSibling, steps+1 {
		if g.nodes[w].relation != conj {
			continue
		}
		for d := g.nodes[w].firstChild; d != none && len(markers) < mostMarkers; d = g.nodes[d].nextSibling {
			if g.nodes[d].relation == cc {
				markers = append(markers, d)
			}
		}
		if len(markers) > 0 {
			break
		}
	}
	return markers
}

// caseOf returns the value of Case, if the label is one that can show it.
func (g *graph) caseOf(w int32, label string) string {
	if name := conllu.Universal(label); name != "obl" && name != "nmod" {
		return ""
	}
	return feature(g.word(w).Feats, "Case")
}

func formOf(w *conllu.Word) string { return w.Form }

// appendPhrase joins some markers and their fixed parts with "_", in lower case.
func (g *graph) appendPhrase(phrase []byte, markers []int32, spell func(*conllu.Word) string) []byte {
	for i, marker := range markers {
		if i > 0 {
			phrase = append(phrase, '_')
		}
		phrase = appendLower(phrase, spell(g.word(marker)))
		for part := g.nodes[marker].firstChild; part != none; part = g.nodes[part].nextSibling {
			if g.nodes[part].relation == fixed {
				phrase = appendLower(append(phrase, '_'), spell(g.word(part)))
			}
		}
	}
	return phrase
}

func appendLower(text []byte, more string) []byte {
	for _, c := range more {
		text = utf8.AppendRune(text, unicode.ToLower(c))
	}
	return text
}
