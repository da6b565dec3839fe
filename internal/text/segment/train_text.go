package segment

import (
	"context"
	"math/bits"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// textCounts count the words of raw text.
type textCounts struct {
	words map[scan.Key]*wordCounts
	order []*wordCounts // as first seen
	text  scan.Text
}

// wordCounts say how often raw text had a word in each place.
type wordCounts struct {
	key                   scan.Key
	form                  string // as first seen; empty for one with a hyphen
	length                int
	count                 int32
	inside, capitalInside int32 // after another word or a comma
	// The rest count the word before a full stop: in all, at the end of a paragraph,
	// and before lower case, a digit or a comma.
	dotted, dottedLast, dottedInside int32
	dottedTitle                      int32      // with a capital of its own
	capitalsAfterStop                []scan.Key // some of the capitalised words that followed
}

// mostTextBytes bounds the time and memory that raw text takes.
const mostTextBytes = 48 << 20

// AddText adds a paragraph of raw text, which teaches the language's abbreviations, its
// words and their usual case. Text past the first 48 MB is ignored.
func (c *Corpus) AddText(paragraph string) {
	if c.textBytes < mostTextBytes {
		c.textBytes += len(paragraph)
		c.paragraphs = append(c.paragraphs, c.Spelling.Folds.Apply(paragraph))
	}
}

func countText(ctx context.Context, paragraphs []string) (*textCounts, error) {
	t := &textCounts{words: map[scan.Key]*wordCounts{}}
	for _, paragraph := range paragraphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.add(paragraph)
	}
	return t, nil
}

func (t *textCounts) add(paragraph string) {
	t.text.Read(paragraph)
	atoms := t.text.Atoms
	for i := scan.Margin; i < len(atoms)-scan.Margin; i++ {
		if !atoms[i].Shape.IsWord() {
			continue
		}
		t.countWord(i)
		if atoms[i+1].Shape == scan.Hyphen && !atoms[i+1].Spaced() && !atoms[i+2].Spaced() && atoms[i+2].Shape.IsWord() {
			t.countsOf(keyOfCells(t.text.Cells[atoms[i].First:atoms[i+2].End])).count++
		}
	}
}

func (t *textCounts) countsOf(key scan.Key) *wordCounts {
	w := t.words[key]
	if w == nil {
		w = &wordCounts{key: key}
		t.words[key] = w
		t.order = append(t.order, w)
	}
	return w
}

// mostRemembered bounds the length of capitalsAfterStop.
const mostRemembered = 32

func (t *textCounts) countWord(i int) {
	atoms := t.text.Atoms
	previous, word, stop, next := &atoms[i-1], &atoms[i], &atoms[i+1], &atoms[i+2]
	w := t.countsOf(word.Key)
	w.count++
	if w.form == "" {
		w.form, w.length = t.text.Slice(word.First, word.End), word.Len()
	}
	if word.Spaced() && (previous.Shape.StartsLower() || previous.Shape == scan.Comma) {
		w.inside++
		w.capitalInside += int32(bit(word.Shape.IsCapital()))
	}
	if stop.Shape != scan.Stop || stop.Spaced() || !word.Spaced() && previous.Shape != scan.OpeningBracket || !next.Spaced() && next.Shape.IsWord() {
		return
	}
	w.dotted++
	w.dottedTitle += int32(bit(word.Shape == scan.Title))
	switch {
	case next.Shape == scan.Edge:
		w.dottedLast++
	case next.Shape.StartsLower() || next.Shape.IsNumber() || next.Shape == scan.Comma:
		w.dottedInside++
	case next.Shape.IsCapital() && len(w.capitalsAfterStop) < mostRemembered:
		w.capitalsAfterStop = append(w.capitalsAfterStop, next.Key)
	}
}

func (w *wordCounts) capitalShare() entry {
	return shareLevel(w.capitalInside, w.inside, capitalSometimes, capitalOften)
}

func (w *wordCounts) usage() usage {
	return min(usage(bits.Len32(uint32(w.count))), logCountBits) | usage(w.capitalShare())<<usageCapitalsShift
}

// abbreviationRole returns the role of a word that the text shows to be an abbreviation,
// or noTag. As in Kiss and Strunk's Punkt, that is a short word which nearly always has a
// full stop. Since the same holds of the verbs that end sentences in some languages, the
// sentence must also be seen to go on: in lower case, or after a title with a name.
func (t *textCounts) abbreviationRole(w *wordCounts) entry {
	const (
		shortest, longest, longestTitle = 2, 7, 5 // in cells
		leastDotted, leastForLeading    = 3, 6    // times seen with a full stop
	)
	isNearlyAlwaysDotted := 5*w.dotted >= 4*w.count // 80% of the time
	if w.length < shortest || w.length > longest || w.dotted < leastDotted || !isNearlyAlwaysDotted {
		return noTag
	}
	endings := w.dottedLast // the full stops that plainly end a sentence
	for _, key := range w.capitalsAfterStop {
		endings += int32(bit(t.words[key].capitalShare() == seldom))
	}
	// At most a tenth of its full stops end a sentence.
	seldomEnds := w.dotted >= leastForLeading && 10*endings <= w.dotted-w.dottedLast
	// It mostly has a capital, and so has the next word.
	isTitle := w.length <= longestTitle && 2*w.dottedTitle > w.dotted && 2*len(w.capitalsAfterStop) > int(min(w.dotted, mostRemembered))
	// At most a fifth of those capitals open a sentence.
	precedesNames := 5*int(endings) <= len(w.capitalsAfterStop)
	// The sentence plainly goes on at least twice, and after 40% of the full stops.
	goesOn := w.dottedInside >= 2 && 5*w.dottedInside >= 2*w.dotted
	switch {
	case isTitle && seldomEnds && precedesNames, goesOn && w.dotted >= leastForLeading && endings == 0:
		return leadingRole
	case goesOn:
		return trailingRole
	}
	return noTag
}

// addAbbreviations lists the abbreviations of the raw text that the corpus does not use
// as plain words.
func (c *corpusCounts) addAbbreviations(t *textCounts) {
	for _, w := range t.order {
		if role := t.abbreviationRole(w); role != noTag {
			if seen := c.total(w.key); !seen.isPlainWord() {
				c.record(w.key).listed = abbreviation | role
			}
		}
	}
}
