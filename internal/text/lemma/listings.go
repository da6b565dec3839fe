package lemma

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/nocopy"
)

// A listing is an entry that comes from a full-form list. Unlike the form table's
// entries it is only evidence, since a list may have one lemma for all of a form's
// readings, and other conventions than the treebank. It has a pos and tags only if
// the list had them, and a shape only if the form is listed in several.

// listingKeyMask drops four bits of the listings' keys, which are most of a saved model. One
// unlisted form in some thousands then meets another's listing.
const listingKeyMask = math.MaxUint32 &^ (1<<4 - 1)

// These are added to the score of a listed edit, so that a list is trusted until the
// treebank shows that it should not be.
const (
	listedPrior   = 4 * linear.Unit
	sameTagsPrior = 2 * linear.Unit
)

func (m *Model) hasList() bool { return len(m.listings.rows) > 0 }

// findListings sets the query's listings, less those for another pos, and those for
// another word that is written with capitals.
func (l *Lemmatiser) findListings() {
	l.listed = l.listed[:0]
	if l.ignoresListings {
		return
	}
	l.listed = l.appendEntries(l.listed, &l.listings, l.lower)
	l.listed = slices.DeleteFunc(l.listed, func(e entry) bool { return e.pos != noPOS && l.pos != noPOS && e.pos != l.pos })
	if len(l.listed) > 1 && slices.ContainsFunc(l.listed, func(e entry) bool { return e.shape == noCapitals }) {
		l.listed = slices.DeleteFunc(l.listed, func(e entry) bool { return !couldBe(e.shape, l.shape, l.pos) })
	}
}

// couldBe reports whether a word could be the one that a list has in some shape, given
// that the list has the form in lower case too. A capital marks a noun or a name, so the
// German verb "Hast" at the start of a sentence is "hast".
func couldBe(listed, written shape, p pos) bool {
	switch listed {
	case noCapitals:
		return true
	case capitalised:
		return written != noCapitals && (p == commonNoun || p == properNoun || p == noPOS)
	}
	return written == listed
}

// plainlyListed returns one of the query's listed edits if there is no need to weigh it:
// it alone gives a headword of the query's pos.
func (l *Lemmatiser) plainlyListed() (plain edit, found bool) {
	for _, e := range l.listed {
		if l.attestationOfEdit(e.edit) != withQueryPOS {
			continue
		}
		if found && e.edit != plain {
			return edit{}, false
		}
		plain, found = e.edit, true
	}
	return plain, found
}

// addListFeatures describes how an edit, whose lemma is l.candidate, stands to the
// query's listings.
func (l *Lemmatiser) addListFeatures(e edit, known attestation) {
	pos, changes := uint64(l.pos), bit(e != edit{})
	i := slices.IndexFunc(l.listed, func(listing entry) bool { return listing.edit == e })
	l.add(listedByAttested.with(uint64(known)<<1|bit(i >= 0)), pos<<1|changes)
	if i < 0 {
		return
	}
	listing := l.listed[i]
	l.prior = listedPrior
	if listing.tags != 0 && l.tagAgreement(listing, hashTags(l.xpos, l.feats)) > 0 {
		l.prior += sameTagsPrior
	}
	kind := bit(listing.pos != noPOS)<<1 | bit(len(l.listed) > 1)
	hasOtherPOS := slices.ContainsFunc(l.entries, func(seen entry) bool { return seen.edit == e })
	l.add(listed.with(kind), 0)
	l.add(listed.with(kind), 1+uint64(known))
	l.add(listedByPOS.with(pos), changes)
	l.add(listedByFeats.with(changes), l.tagContexts[featsContext])
	l.add(listedByRule.with(pos), l.suffixes[e.suffix].hash)
	l.add(listedByLemmaEnd.with(pos), hash(tail(nocopy.String(l.candidate), 2)))
	l.add(listedByShape.with(kind), uint64(listing.shape)<<shapeBits|uint64(l.shape))
	l.add(listedByOtherReading.with(bit(hasOtherPOS)), uint64(known))
}

// A knownEnding is the longest end of a form that the tables have as a word with the
// query's pos: the head of a compound, or a verb without its prefix. Such a form mostly
// inflects as that word does.
type knownEnding struct {
	suffix uint16 // the word's rule
	length int    // in characters, or 0 if there is none
}

// findKnownEnding looks ever shorter ends of the form up as if each were the query, and then restores the query.
func (l *Lemmatiser) findKnownEnding() knownEnding {
	const shortestStart, shortestEnding = 2, 4
	whole := l.query
	length := utf8.RuneCountInString(l.lower) - shortestStart
	l.entries, l.listed = l.spareEntries[:0], l.spareListed[:0]
	l.ignoresListings = false
	l.lower = tail(l.lower, length)
	var known knownEnding
	for ; length >= shortestEnding; length-- {
		if e, ok := l.editInTables(); ok && e.prefix == 0 {
			known = knownEnding{e.suffix, length}
			break
		}
		l.lower = l.lower[len(head(l.lower, 1)):]
	}
	l.spareEntries, l.spareListed = l.entries, l.listed
	l.query = whole
	return known
}

// editInTables returns the edit that the tables plainly give l.lower with the query's pos.
func (l *Lemmatiser) editInTables() (edit, bool) {
	l.entries = l.appendEntries(l.entries[:0], &l.formTable, l.lower)
	if e, found := l.lookUp(); found {
		return e.edit, true
	}
	l.findListings()
	return l.plainlyListed()
}
