package segment

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A cliticPattern is one way in which a token may end: with a host's ending, a sequence
// of clitics and perhaps a tail.
type cliticPattern struct {
	suffix      []rune // all three, as they are written
	host        languages.HostEnding
	anyHost     bool // the host need not be in the vocabulary
	needsAccent bool
	words       []string // the clitics
	tail        string   // an ending of the host that follows them, as "ei" in "enviar-lhe-ei"
}

// cliticPatterns are those of a language.
type cliticPatterns struct {
	// byEnd lists them by their last two runes, in the order in which they are tried:
	// by their lines in the language's file, and then the longest first.
	byEnd     map[[2]rune][]cliticPattern
	holdMarks bool // some have a hyphen or an apostrophe
}

func newCliticPatterns(lines []languages.Clitics) cliticPatterns {
	all := cliticPatterns{byEnd: map[[2]rune][]cliticPattern{}}
	for _, c := range lines {
		hosts, tails := c.Hosts, c.Tails
		if len(hosts) == 0 {
			hosts = []languages.HostEnding{{}}
		}
		if len(tails) == 0 {
			tails = []string{""}
		}
		var patterns []cliticPattern
		for _, sequence := range c.Sequences {
			all.holdMarks = all.holdMarks || strings.ContainsAny(sequence.Form, "-'")
			for _, host := range hosts {
				for _, tail := range tails {
					suffix := strings.TrimSuffix(host.Written+sequence.Form+"-"+tail, "-")
					patterns = append(patterns, cliticPattern{
						suffix: []rune(suffix), host: host, words: sequence.Words, tail: tail,
						anyHost: len(c.Hosts) == 0 || tail != "", needsAccent: c.NeedsAccent,
					})
				}
			}
		}
		slices.SortStableFunc(patterns, func(a, b cliticPattern) int { return cmp.Compare(len(b.suffix), len(a.suffix)) })
		for _, p := range patterns {
			end := [2]rune(p.suffix[len(p.suffix)-2:])
			all.byEnd[end] = append(all.byEnd[end], p)
		}
	}
	return all
}

// A cliticSplit is a pattern that fits a token.
type cliticSplit struct {
	*cliticPattern
	stemEnd, hostEnd int  // cells: where the host's ending starts and ends
	dropsAccent      bool // the token's accent is only there because of the clitics
	hostKey          scan.Key
}

// findClitics finds the first pattern that fits Cells[first:end] and leaves a real host.
func (s *Segmenter) findClitics(first, end int) (split cliticSplit, found bool) {
	const shortestForm = 3
	cells := s.text.Cells[first:end]
	if len(cells) < shortestForm || len(cells) > longestForm {
		return split, false
	}
	patterns := s.model.lists.clitics.byEnd[[2]rune{cells[len(cells)-2].Rune, cells[len(cells)-1].Rune}]
	for i := range patterns {
		p := &patterns[i]
		stem := len(cells) - len(p.suffix)
		// An ending may be the whole host, as "haz" is in "hazlo", unless it is a single letter.
		if stem < 0 || stem == 0 && len(p.host.Written) < 2 || !spells(cells[stem:], p.suffix) {
			continue
		}
		split = cliticSplit{cliticPattern: p, stemEnd: first + stem, hostEnd: first + stem + utf8.RuneCountInString(p.host.Written)}
		if p.anyHost {
			if stem > 0 && cells[stem-1].Shape.IsWord() {
				return split, true
			}
			continue
		}
		if s.findHost(&split, cells[:stem]) {
			return split, true
		}
	}
	return split, false
}

// spells reports whether the cells are the runes. An acute accent on a cell is overlooked.
func spells(cells []scan.Cell, runes []rune) bool {
	return slices.EqualFunc(cells, runes, func(c scan.Cell, r rune) bool { return c.Rune == r || withoutAcute(c.Rune) == r })
}

func withoutAcute(r rune) rune {
	const accented, plain = "áéíóúÁÉÍÓÚ", "aeiouAEIOU"
	if i := strings.IndexRune(accented, r); i >= 0 {
		return rune(plain[i/len("á")]) // i counts bytes, and each accented vowel has two
	}
	return r
}

// findHost looks a split's host up as it is written, and then without an acute accent:
// the host of "envíalo" is "envía", and that of "ayúdame" is "ayuda".
func (s *Segmenter) findHost(split *cliticSplit, stem []scan.Cell) bool {
	written, ending := s.text.Cells[split.stemEnd-len(stem):split.hostEnd], split.host.Listed
	// Where the listed ending only adds to the written one, as "re" does to "r", the written
	// letters are looked up with any accent that they have.
	if added, extends := strings.CutPrefix(ending, split.host.Written); extends {
		stem, ending = written, added
	}
	hasAccent := slices.ContainsFunc(written, func(c scan.Cell) bool { return withoutAcute(c.Rune) != c.Rune })
	if split.needsAccent && !hasAccent {
		return false
	}
	split.hostKey = keyOfCells(stem).ExtendString(ending)
	isHost := s.model.vocabulary.find(split.hostKey)&cliticHost != 0
	if isHost || !hasAccent {
		return isHost
	}
	split.hostKey, split.dropsAccent = 0, true
	for _, c := range stem {
		split.hostKey = split.hostKey.Add(withoutAcute(c.Rune))
	}
	split.hostKey = split.hostKey.ExtendString(strings.Map(withoutAcute, ending))
	return s.model.vocabulary.find(split.hostKey)&cliticHost != 0
}

// expandListed gives a unit the words that the language's lists have for it, if any.
func (s *Segmenter) expandListed(i int) {
	u, l := &s.units[i], s.model.lists
	first, end := s.cellsOf(u)
	if l.Infixes != nil {
		s.expandInfix(u)
	}
	if u.words != nil || s.text.Atoms[u.first].Shape.IsWholeToken() {
		return
	}
	isCapitalised := s.text.Atoms[u.first].Shape == scan.Title
	isName := isCapitalised && s.text.Atoms[u.first-1].Shape.IsWord()
	if c, found := l.contractions[u.key]; found {
		// One that is listed with a capital holds only where it opens a sentence. Any other
		// holds only if the treebank never had the token.
		needsOpening := startsWith(c.Form, unicode.IsUpper)
		if needsOpening && isCapitalised && !isName || !needsOpening && u.entry.frequency() == 0 {
			s.setWords(u, s.appendListed(s.newWords(), c.Words, first, first, end), false)
			return
		}
	}
	split, found := s.findClitics(first, end)
	if !found {
		return
	}
	if !split.anyHost && (isName || s.model.vocabulary.find(u.key)&unsplit != 0) {
		return
	}
	host := s.spelled(first, split.hostEnd)
	if split.host.Word != split.host.Written || split.tail != "" {
		host = s.spelled(first, split.stemEnd) + matchCase(split.host.Word+split.tail, s.spelled(first, end), split.stemEnd == first)
	}
	if split.dropsAccent {
		host = strings.Map(withoutAcute, unicode.NFC(host))
	}
	s.setWords(u, s.appendListed(append(s.newWords(), host), split.words, first, split.hostEnd, end), false)
}

// appendListed appends listed words of the token in Cells[first:end], which start at the cell
// numbered at. A word that the token spells there is cut from the text, and so keeps its spelling.
func (s *Segmenter) appendListed(words, listed []string, first, at, end int) []string {
	for _, word := range listed {
		if at < end && s.text.Cells[at].Shape == scan.Hyphen {
			at++
		}
		next := at + utf8.RuneCountInString(word)
		if next <= end && keyOfCells(s.text.Cells[at:next]) == keyOf(word) {
			words = append(words, s.spelled(at, next))
			at = next
		} else {
			words = append(words, matchCase(word, s.spelled(first, end), len(words) == 0))
		}
	}
	return words
}

// expandInfix parts a word from the mark that stands in it, as Armenian "ի՞նչ".
func (s *Segmenter) expandInfix(u *unit) {
	first, end := s.cellsOf(u)
	for i := u.first + 1; i < u.end; i++ {
		if mark := &s.text.Atoms[i]; s.isInfix(i) {
			word := s.spelled(first, mark.First) + s.spelled(mark.End, end)
			s.setWords(u, append(s.newWords(), word, s.spelled(mark.First, mark.End)), false)
			return
		}
	}
}

// hasNoRealHost reports that a learned rule has split a listed clitic off an unknown token.
// A model that knows the real hosts distrusts that, because expandListed would have found one.
func (s *Segmenter) hasNoRealHost(u *unit) bool {
	return s.model.has(knowsHosts) && u.entry&multiword == 0 && u.end == u.first+1 && u.words != nil &&
		s.model.lists.has(inClitics, keyOf(u.words[len(u.words)-1])) && startsWith(u.words[0], unicode.IsLetter)
}
