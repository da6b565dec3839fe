// Package scan reads text as cells, which are never cut, and groups them into
// atoms, between which a token may end. It holds the rules that no treebank
// teaches. Saved models depend on every result.
package scan

import (
	"html"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A Cell is a grapheme cluster with the format characters that touch it, a
// character reference, or a run of white space.
type Cell struct {
	Start int  // in bytes
	Rune  rune // folded; a cluster that has no composed form gets an unassigned rune
	Shape Shape
}

// longestCell, in bytes, is far past any cluster of a language or an emoji.
const longestCell = 256

// A Text is a scanned string. Its memory is reused by the next scan.
type Text struct {
	Source string
	Cells  []Cell // and one more, an Edge at the end of Source
	Atoms  []Atom // with Margin more, all Edges, at each end

	composer norm.Iter
}

// ReadCells sets Source and Cells. A byte that is not UTF-8 is read as a symbol.
func (t *Text) ReadCells(text string) {
	t.Source = text
	cells := t.Cells[:0]
	for i := 0; i < len(text); {
		// Most cells are one ASCII character before another. The exceptions are a character
		// reference and a run of white space.
		b := text[i]
		if b < utf8.RuneSelf && b != '&' && i+1 < len(text) && text[i+1] < utf8.RuneSelf {
			c := character(characters[b].Load()) // 0 until it is in the cache
			if c != 0 && (isVisibleASCII(b) || isVisibleASCII(text[i+1])) {
				cells = append(cells, Cell{i, c.folded(), c.shape()})
				i++
				continue
			}
		}
		c, end := t.cell(i)
		cells = append(cells, Cell{i, c.folded(), c.shape()})
		i = end
	}
	t.Cells = append(cells, Cell{Start: len(text)})
}

// isVisibleASCII takes an ASCII character, and is false for a space or a control character.
func isVisibleASCII(b byte) bool {
	const del = 0x7f
	return b > ' ' && b != del
}

// Slice returns the source of Cells[first:end].
func (t *Text) Slice(first, end int) string { return t.Source[t.Cells[first].Start:t.Cells[end].Start] }

func characterAt(text string, i int) (c character, end int) {
	if i >= len(text) {
		return 0, i
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return characterOf(r), i + size
}

// cell reads the cell that starts at a byte.
func (t *Text) cell(start int) (c character, end int) {
	text := t.Source
	c, end = characterAt(text, start)
	if c.shape() == Space || c&format != 0 {
		if end := gapEnd(text, start); end > start {
			return characterOf(' '), end
		}
	}
	if len(text) > start+longestCell {
		limit := start + longestCell
		for back := 1; back < utf8.UTFMax && !utf8.RuneStart(text[limit]); back++ {
			limit--
		}
		text = text[:limit]
	}
	base := start // the first visible character, after any format characters
	for c&format != 0 && end < len(text) {
		base = end
		c, end = characterAt(text, base)
	}
	isReference := false
	if text[base] == '&' {
		if r, size := reference(text[base:]); size > 0 {
			c, end = characterOf(r), base+size
			if IsSpace(r) {
				c = characterOf('␣') // it is written, so it must be in a token
			}
			isReference = true
		}
	}
	baseEnd, last := end, c
	for {
		next, after := characterAt(text, end)
		joins := next&(extends|format) != 0
		if !joins && (last|next)&complexCluster != 0 && next.shape() != Edge && next.shape() != Space {
			joins = continuesCluster(text[start:after], after-end)
		}
		if !joins {
			break
		}
		last, end = next, after
	}
	if end > baseEnd && !isReference {
		c = t.compose(text[base:end])
	}
	return c, end
}

// continuesCluster reports whether the last rune, of the given size, starts no cluster.
func continuesCluster(text string, size int) bool {
	var cluster string
	for state := -1; text != ""; {
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
	}
	return len(cluster) > size
}

// gapEnd passes white space, and format characters that touch nothing visible. It also passes
// a run of those that would fill more than half a cell.
func gapEnd(text string, start int) int {
	end := start
	for i := start; i < len(text); {
		c, next := characterAt(text, i)
		switch {
		case c.shape() == Space || c&format != 0 && next-end > longestCell/2:
			end = next
		case c&format == 0:
			return end
		}
		i = next
	}
	return len(text)
}

// compose reads a cluster of several runes in NFC. If marks are left over, they are
// hashed with the base into an unassigned rune, so that every cell is one rune.
func (t *Text) compose(cluster string) character {
	const (
		unassigned, unassignedCount = 0x40000, 0xa0000 // Unicode's planes 4 to 13
		hashMultiplier              = 0x9e3779b1
	)
	var base character
	var marks uint32
	add := func(r rune) {
		switch c := characterOf(r); {
		case base == 0:
			base = c
		case r == emojiSelector && !base.shape().IsWord() && !base.shape().IsUnspaced() || r == enclosingKeycap:
			base = characterOf('☺')
		case c&format == 0 && !isOptionalMark(r):
			marks = (marks + uint32(r)) * hashMultiplier
		}
	}
	first, _ := utf8.DecodeRuneInString(cluster)
	isThaiOrLaoPair := 'ก' <= first && first <= 'ຮ' && len(cluster) <= 2*len("ก")
	isFromLaterUnicode := first > 0xffff && unicode.IsUnassigned(first)
	if isThaiOrLaoPair || isFromLaterUnicode {
		// Thai or Lao with one mark composes with nothing. A rune from a later Unicode must not
		// be composed, or the result would depend on Go's version.
		for _, r := range cluster {
			add(r)
		}
	} else {
		for t.composer.InitString(norm.NFC, cluster); !t.composer.Done(); {
			for part := t.composer.Next(); len(part) > 0; {
				r, size := utf8.DecodeRune(part)
				add(r)
				part = part[size:]
			}
		}
	}
	if marks == 0 || base.shape() == Emoji {
		return base
	}
	shapeAndFlags := base &^ character(base.folded())
	return shapeAndFlags | character(unassigned+(marks+uint32(base.folded()))%unassignedCount)
}

// isOptionalMark reports, in this order, a stress accent that composes with nothing, the
// vowel points of Hebrew and of Arabic, and the two blocks of variation selectors.
func isOptionalMark(r rune) bool {
	return r == 0x301 || 0x591 <= r && r <= 0x5c7 || 0x64b <= r && r <= 0x652 || 0xfe00 <= r && r <= 0xfe0f || r >= 0xe0100
}

// reference reads a character reference, even one that was escaped again. The size
// is 0 if text starts with none.
func reference(text string) (r rune, size int) {
	const amp, longestName = "amp;", 32
	start := 1
	for strings.HasPrefix(text[start:], amp) {
		start += len(amp)
	}
	end := start
	for end < len(text) && end-start < longestName && (isASCIIAlphanumeric(rune(text[end])) || text[end] == '#' && end == start) {
		end++
	}
	if end > start && end < len(text) && text[end] == ';' {
		// A name that only starts with a known one keeps its semicolon.
		if plain := html.UnescapeString("&" + text[start:end+1]); plain == ";" || !strings.HasSuffix(plain, ";") {
			r, _ = utf8.DecodeRuneInString(plain)
			return r, end + 1
		}
	}
	if start > 1 {
		return '&', start
	}
	return 0, 0
}

func isASCIIAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// A Key is the hash of some cells' runes. That of no cells is 0.
type Key uint64

// Add returns the key with one more rune.
func (k Key) Add(r rune) Key { return (k>>29 ^ k + Key(r) + 1) * 0x9e3779b97f4a7c15 }

// Extend returns the key with more cells.
func (k Key) Extend(cells []Cell) Key {
	for i := range cells {
		k = k.Add(cells[i].Rune)
	}
	return k
}

// ExtendString returns the key with the folded runes of a string in NFC.
func (k Key) ExtendString(text string) Key {
	for _, r := range text {
		k = k.Add(characterOf(r).folded())
	}
	return k
}
