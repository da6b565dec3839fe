package langid

import (
	"slices"
	"strings"
)

// A passage holds the words of a paragraph, line, sentence or record.
type passage struct {
	text   string
	words  []word // evenly spaced, and without repeats
	stride int    // each of them stands for so many

	commonEnglish, names, others int // of all its words
}

// recentWords is a Bloom filter of the last few hundred different words.
type recentWords struct {
	bits  [1 << recentBits / 64]uint64
	count int
}

const recentBits, mostRecent = 12, 256

// add reports whether a word is new.
func (r *recentWords) add(h hash) bool {
	bit := h.top(recentBits)
	if r.bits[bit/64]>>(bit%64)&1 != 0 {
		return false
	}
	if r.count == mostRecent {
		*r = recentWords{}
	}
	r.bits[bit/64] |= 1 << (bit % 64)
	r.count++
	return true
}

// read leaves out repeats, so that the cells of a table or a line of "la la la" count once.
func (p *passage) read(text string, id *Identifier) {
	const mostKept = 1024
	*p = passage{text: text, words: p.words[:0], stride: 1}
	var recent recentWords
	skip := 0
	for w := range words(text) {
		switch {
		case w.latin && id.isCommonEnglish(w.hash):
			p.commonEnglish++
		case w.latin && w.capitalised:
			p.names++
		default:
			p.others++
		}
		switch {
		case !recent.add(w.hash):
		case skip > 0:
			skip--
		default:
			if len(p.words) == mostKept {
				p.keepEveryOther()
			}
			p.words = append(p.words, w)
			skip = p.stride - 1
		}
	}
	// The capital of a first word does not make it a name, if a sentence follows.
	if len(p.words) > 3 && !p.words[1].capitalised {
		p.words[0].capitalised = false
	}
}

func (p *passage) keepEveryOther() {
	half := len(p.words) / 2
	for i := range half {
		p.words[i] = p.words[2*i]
	}
	p.words, p.stride = slices.Delete(p.words, half, len(p.words)), 2*p.stride
}

// release lets go of the text, and keeps the memory.
func (p *passage) release() {
	clear(p.words)
	p.text = ""
}

// plainEnglish returns the credit that English has in a passage of common English
// words, or 0 for any other. Most English text needs no closer look.
func (p *passage) plainEnglish() int {
	if 2*p.commonEnglish < 3*p.others+p.names {
		return 0
	}
	const usualLead = 4 * nat // of English over another language, on one such word
	return min(p.commonEnglish, len(p.words)*p.stride) * usualLead
}

// examine returns the evidence of a passage, which follows earlier evidence in its
// document. It weighs evenly spaced words, and twice as many for as long as those
// leave any doubt.
func (c *Chooser) examine(p *passage, earlier *evidence) evidence {
	const fewestWords, mostWords = 10, 200
	step := 1
	for len(p.words) >= 2*step*fewestWords {
		step *= 2
	}
	var plain, quoted evidence
	weighEvery := func(first, step int) {
		for i := first; i < len(p.words); i += step {
			if w := p.words[i]; w.quoted {
				c.weigh(&quoted, w)
			} else {
				c.weigh(&plain, w)
			}
		}
	}
	weighEvery(0, step)
	for step > 1 && len(p.words) < step*mostWords && !c.isSettled(&plain, &quoted) {
		weighEvery(step/2, step)
		step /= 2
	}

	var e evidence
	scale := step * p.stride
	e.add(&plain, scale, 1)
	if quoted.most > 0 && isForeignQuotation(&quoted, &e, earlier) {
		const timesLess = 8
		e.add(&quoted, scale, timesLess)
	} else {
		e.add(&quoted, scale, 1)
	}
	// The abbreviations of a program look like words of any language.
	for _, sign := range []string{"{", "}", "()", "[]", " = ", " := ", ";\n"} {
		e.credit[c.fallback] += wordCredit * strings.Count(p.text, sign)
	}
	e.most = max(e.most, e.credit[c.fallback])
	return e
}

// isSettled reports whether a sample speaks so clearly for one candidate, outside
// quotation marks too, that more words would not change the choice.
func (c *Chooser) isSettled(plain, quoted *evidence) bool {
	const clearLead = 16 * nat
	all := *plain
	all.add(quoted, 1, 1)
	leader := all.leader()
	if !c.isCandidate[leader] || 4*all.credit[leader] < 3*all.most || 2*plain.credit[leader] <= plain.most {
		return false
	}
	return !slices.ContainsFunc(c.classes, func(other class) bool { return other != leader && all.lead(leader, other) < clearLead })
}

// isForeignQuotation reports whether the words in quotation marks are in another
// language than the text around and before them.
func isForeignQuotation(quoted, around, earlier *evidence) bool {
	const clearLead = 7 * nat
	frame := *earlier
	frame.add(around, 1, 1)
	own, other := frame.leader(), quoted.leader()
	return frame.lead(own, other) >= max(clearLead, frame.credit[other]) && 2*quoted.credit[own] < quoted.credit[other]
}
