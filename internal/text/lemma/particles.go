package lemma

import (
	"slices"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// Dutch treebanks join a separable verb's particle to its lemma even where the two stand
// apart: "liep ... op" has the lemma "op_lopen". The tree shows that and the form does
// not, so training takes the particle off, and WithParticle puts it back.
const (
	particleRelation = "compound:prt"
	particleMark     = "_"
	farthestParticle = 40 // words from its verb
)

// particleOf returns the start that a word's particle would give to its lemma, or "".
func particleOf(sentence []conllu.Word, word int) string {
	near := sentence[max(0, word-farthestParticle):min(len(sentence), word+farthestParticle+1)]
	for i := range near {
		if near[i].Head == word+1 && near[i].Deprel == particleRelation {
			return unicode.Lower(near[i].Form) + particleMark
		}
	}
	return ""
}

// AddSentence calls Add for each word of a sentence that has its tree.
func (c *Counts) AddSentence(sentence []conllu.Word, gold bool) {
	hasParticle := slices.ContainsFunc(sentence, func(w conllu.Word) bool { return w.Deprel == particleRelation })
	for i, w := range sentence {
		if hasParticle {
			c.takeParticleOff(&w, particleOf(sentence, i), gold)
		}
		c.Add(w, i == 0, gold)
	}
}

func (c *Counts) takeParticleOff(w *conllu.Word, particle string, gold bool) {
	if particle == "" || !hasLemma(w) {
		return
	}
	var joined bool
	w.Lemma, joined = strings.CutPrefix(w.Lemma, particle)
	if gold && joined {
		c.particleVotes++
	} else if gold {
		c.particleVotes--
	}
}

// WithParticle returns the lemma of a word of a parsed sentence with the word's particle
// before it, if that is the treebank's convention.
func (l *Lemmatiser) WithParticle(lemma string, sentence []conllu.Word, word int) string {
	if !l.joinsParticles || strings.Contains(lemma, particleMark) {
		return lemma
	}
	if particle := l.asLemma(particleOf(sentence, word)); isTidy(particle) {
		return particle + lemma
	}
	return lemma
}
