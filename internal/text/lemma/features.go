package lemma

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// A choice is a list of candidates, each with its hashed features.
type choice struct {
	features []uint32
	ends     []int  // of each candidate's features
	edits    []edit // the candidates, where they are edits

	joints []joint // or joints

	tags, endings []uint64 // what every rule is paired with
	beginnings    []uint8  // the prefix rules that fit
	result        []byte
}

func (c *choice) clear()          { c.features, c.ends = c.features[:0], c.ends[:0] }
func (c *choice) add(a, b uint64) { c.features = append(c.features, uint32(join(a, b)>>40)) }
func (c *choice) endCandidate()   { c.ends = append(c.ends, len(c.features)) }

// best returns the first of the candidates with the highest score.
func (l *Lemmatiser) best() int {
	best, highest, start, mask := 0, math.MinInt, 0, uint32(len(l.weights)-1)
	for i, end := range l.ends {
		score := 0
		for _, f := range l.features[start:end] {
			score += int(int8(l.weights[f&mask]))
		}
		if start = end; score > highest {
			best, highest = i, score
		}
	}
	return best
}

// kind starts the hash of the nth kind of feature.
func kind(n, value uint64) uint64 { return join(join(n, 0), value) }

const (
	mostFeats      = 12
	mostBeginnings = 4
	mostPerStrip   = 24
	// A rule seen in so many forms is tried whatever the UPOS, which may be wrong.
	commonRule = 30
)

// offerEdits lists the edit that changes nothing, the form's edits in the
// lexicon, and the rules that fit and leave a stem.
func (l *Lemmatiser) offerEdits() {
	l.clear()
	l.describe()
	l.edits = append(l.edits[:0], edit{})
	for _, e := range l.entries {
		if !slices.Contains(l.edits, e.edit) {
			l.edits = append(l.edits, e.edit)
		}
	}
	if last, _ := utf8.DecodeLastRuneInString(l.lower); l.knowsLetter(last) {
		l.listRules()
	}
	for _, e := range l.edits {
		l.describeEdit(e)
	}
}

func (l *Lemmatiser) suits(r *rule) bool {
	return r.classes>>l.class&1 != 0 || r.forms >= commonRule || l.class == 0
}

func (l *Lemmatiser) listRules() {
	listed := l.edits
	l.beginnings = append(l.beginnings[:0], 0)
	for i := 1; i < len(l.prefixes) && len(l.beginnings) < mostBeginnings; i++ {
		if r := &l.prefixes[i]; r.forms > 0 && strings.HasPrefix(l.lower, r.strip) && l.suits(r) {
			l.beginnings = append(l.beginnings, uint8(i))
		}
	}
	for cut := len(l.lower); cut >= max(1, len(l.lower)-l.longestStrip); cut-- {
		strip := l.lower[cut:]
		if strip != "" && !utf8.RuneStart(strip[0]) {
			continue
		}
		text := l.texts.Find(strip)
		if text < 0 {
			continue
		}
		for i, taken := int(l.stripping[text])-1, 0; i >= 0 && i < len(l.suffixes) && taken < mostPerStrip; i++ {
			r := &l.suffixes[i]
			if r.strip != strip || r.forms == 0 {
				break
			}
			// A rule that strips nothing fits every word, so one sighting is too little.
			if forms := l.formsOf(uint16(i)); i > 0 && (!l.suits(r) || forms == 0 || forms == 1 && strip == "") {
				continue
			}
			taken++
			for _, p := range l.beginnings {
				if e := (edit{p, uint16(i)}); len(l.prefixes[p].strip) < cut && !slices.Contains(listed, e) {
					l.edits = append(l.edits, e)
				}
			}
		}
	}
}

func (l *Lemmatiser) formsOf(suffix uint16) uint8 {
	forms := l.suffixes[suffix].forms
	return forms - uint8(one(suffix == l.ownSuffix && forms > 0))
}

// describe hashes what is the same for all candidates.
func (l *Lemmatiser) describe() {
	upos := uint64(l.class)
	l.tags = append(l.tags[:0], kind(1, 0), kind(2, upos), kind(3, hash(l.xpos)), join(kind(4, upos), hash(l.feats)), kind(5, upos<<3|uint64(l.shape)))
	if strings.Contains(l.feats, "|") {
		for feat := range strings.SplitSeq(l.feats, "|") {
			if l.tags = append(l.tags, kind(6, hash(feat))); len(l.tags) > mostFeats {
				break
			}
		}
	}
	if i := strings.Index(l.xpos, morphemeMark); i >= 0 {
		l.tags = append(l.tags, kind(7, hash(l.xpos[i:])))
	}
	l.endings = append(l.endings[:0], join(l.tags[3], hash(tail(l.lower, 2))), join(l.tags[2], hash(tail(l.lower, 1))), kind(8, uint64(min(len(l.lower), 12))))
}

func (l *Lemmatiser) describeEdit(e edit) {
	prefix, suffix, upos := &l.prefixes[e.prefix], &l.suffixes[e.suffix], uint64(l.class)
	for _, h := range l.tags {
		l.add(h, suffix.hash)
	}
	for _, h := range l.endings {
		l.add(h, suffix.hash)
	}
	stem := l.lower[:len(l.lower)-len(suffix.strip)]
	for n := 1; n <= 4; n++ {
		h := join(kind(9, hash(tail(stem, n))), suffix.hash)
		if l.add(h, 0); n <= 2 {
			l.add(h, 1+upos)
		}
	}
	if e.prefix > 0 {
		for _, h := range l.tags {
			l.add(h, prefix.hash)
		}
		for n := 1; n <= 3; n++ {
			l.add(kind(10, hash(head(l.lower[len(prefix.strip):], n))), prefix.hash)
		}
		l.add(prefix.hash, suffix.hash)
	}
	l.add(kind(11, uint64(bits.Len8(l.formsOf(e.suffix)))), one(suffix.classes>>l.class&1 != 0 && l.formsOf(e.suffix) > 2))

	l.result = l.spell(l.result[:0], l.form, l.lower, prefix, suffix, inLower)
	lemma, changes := nocopy.String(l.result), one(e != edit{})
	for n := 1; n <= 4; n++ {
		l.add(kind(12, hash(tail(lemma, n))), upos)
	}
	l.add(kind(13, hash(tail(lemma, 2))), l.tags[3])
	marks := strings.Count(suffix.add, morphemeMark)
	if marks > 0 || strings.Contains(l.xpos, morphemeMark) {
		lemma = l.describeMorphemes(lemma, marks)
	}
	standing := l.standing(lemma)
	l.add(kind(14, standing), changes)
	l.add(kind(15, standing), upos<<1|changes)
	l.add(kind(16, standing), uint64(min(utf8.RuneCountInString(lemma), 7)))
	l.add(kind(17, standing), suffix.hash)

	listed := false
	for _, seen := range l.entries {
		if seen.edit == e && !listed {
			listed = true
			l.add(kind(18, changes), one(e == l.entries[0].edit)<<1|one(suffix.forms <= 2))
			l.add(kind(19, changes), upos<<5|uint64(seen.class))
			l.add(kind(20, changes), l.tags[3])
		}
	}
	l.endCandidate()
}

// standing is 2 for a lemma known with the query's class, 1 for one known with another, and else 0.
func (l *Lemmatiser) standing(lemma string) (standing uint64) {
	for rows := l.known.find(fingerprint(lemma)&recordKey, recordKey); len(rows) > 0; rows = rows[recordSize:] {
		if r := record(binary.LittleEndian.Uint32(rows)); !slices.Contains(l.ownRecords, r) {
			standing = max(standing, 1+one(r.class() == l.class))
		}
	}
	return standing
}

// offerCasings lists the casings, in order, for the result of an edit.
func (l *Lemmatiser) offerCasings(e edit) {
	l.clear()
	l.result = l.spell(l.result[:0], l.form, l.lower, &l.prefixes[e.prefix], &l.suffixes[e.suffix], inLower)
	var inClass, inOthers uint64 // the casings in which the lemma is known
	for rows := l.known.find(fingerprint(nocopy.String(l.result))&recordKey, recordKey); len(rows) > 0; rows = rows[recordSize:] {
		switch r := record(binary.LittleEndian.Uint32(rows)); {
		case slices.Contains(l.ownRecords, r):
		case r.class() == l.class:
			inClass |= 1 << r.casing()
		default:
			inOthers |= 1 << r.casing()
		}
	}
	form := kind(30, uint64(l.shape))
	tagged := join(form, uint64(l.class))
	contexts := [...]uint64{
		form, tagged, kind(31, uint64(l.class)), join(form, hash(l.xpos)), join(tagged, hash(l.feats)),
		join(form, kind(32, inClass)), join(tagged, kind(33, inClass)), join(tagged, kind(34, inOthers)), kind(35, inClass),
		join(tagged, kind(36, uint64(min(len(l.lower), 7)))), join(form, kind(37, hash(tail(l.lower, 3)))),
		join(form, kind(38, one(e.suffix > 0)<<1|one(e.prefix > 0))), join(form, kind(39, hash(head(l.lower, 4)))),
	}
	for c := range casings {
		for _, h := range contexts {
			l.add(h, uint64(c))
		}
		l.endCandidate()
	}
}
