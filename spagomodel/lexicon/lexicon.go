// Package lexicon turns words into the rows of the network's tables.
package lexicon

import (
	"iter"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A Lexicon is a model's vocabulary. The form table has a row for each of
// Words, commonest first, then one for all unknown words, then one for each of
// Spellings.
type Lexicon struct {
	Rules     spelling.Rules
	Words     keys.Table
	Spellings keys.Table // affixes and shapes
	Tags      keys.Table
	Vectors   *Vectors // nil without pretrained vectors, or once they are in the form table
}

// Unknown returns the form table's row for unknown words.
func (l *Lexicon) Unknown() int32 { return int32(l.Words.Len()) }

// FormRows returns the size of the form table.
func (l *Lexicon) FormRows() int { return l.Words.Len() + 1 + l.Spellings.Len() }

// TagRows returns the size of the tag table, which is never empty.
func (l *Lexicon) TagRows() int { return max(l.Tags.Len(), 1) }

// The first byte of a tag's key says which column it is from.
const (
	uposKind  = 'U'
	xposKind  = 'X'
	featsKind = 'F'
)

// TagKeys yields the keys of those of a word's tags that a recipe reads.
func TagKeys(w *conllu.Word, r *recipe.Recipe) iter.Seq[string] {
	columns := map[byte]string{uposKind: recipe.UPOS, xposKind: recipe.XPOS, featsKind: recipe.Feats}
	return func(yield func(string) bool) {
		for kind, tag := range tags(w) {
			if r.Reads(columns[kind]) && !yield(string(kind)+tag) {
				return
			}
		}
	}
}

func tags(w *conllu.Word) iter.Seq2[byte, string] {
	return func(yield func(byte, string) bool) {
		if w.UPOS != "" && !yield(uposKind, w.UPOS) || w.XPOS != "" && !yield(xposKind, w.XPOS) {
			return
		}
		for rest := w.Feats; rest != ""; {
			var feature string
			feature, rest, _ = strings.Cut(rest, "|")
			if feature != "" && !yield(featsKind, feature) {
				return
			}
		}
	}
}

// A Reader looks words up in a Lexicon. It serves one goroutine.
type Reader struct {
	*Lexicon
	spelled      string
	key, feature []byte
	many         manyWords
}

// Word makes the result of Rules.Read the current word, and returns its row or Unknown.
func (r *Reader) Word(spelled string) int32 {
	r.spelled, r.key = spelled, spelling.AppendKey(r.key[:0], spelled)
	if row := r.Words.FindBytes(r.key); row >= 0 {
		return int32(row)
	}
	return r.Unknown()
}

// UseKey makes a key the current word, for its affixes and vector.
func (r *Reader) UseKey(key string) { r.spelled, r.key = key, append(r.key[:0], key...) }

// AppendShape appends the row of the current word's shape.
func (r *Reader) AppendShape(rows []int32) []int32 {
	r.feature = r.Rules.AppendShape(r.feature[:0], r.spelled)
	return r.appendSpelling(rows)
}

// AppendAffixes appends the rows of the current word's prefixes and suffixes.
func (r *Reader) AppendAffixes(rows []int32) []int32 {
	for kind, affix := range r.Rules.Affixes(r.key) {
		r.feature = append(append(r.feature[:0], kind), affix...)
		rows = r.appendSpelling(rows)
	}
	return rows
}

func (r *Reader) appendSpelling(rows []int32) []int32 {
	if i := r.Spellings.FindBytes(r.feature); i >= 0 {
		rows = append(rows, r.Unknown()+1+int32(i))
	}
	return rows
}

// Vector returns the number of the current word's pretrained vector, or -1.
func (r *Reader) Vector() int32 {
	if r.Vectors == nil {
		return -1
	}
	return int32(r.Vectors.Words.FindBytes(r.key))
}

// IsNewAddress reports whether the current word is a web or mail address, and
// training met so few that the model would judge it by its last letters.
func (r *Reader) IsNewAddress() bool {
	at := strings.IndexByte(r.spelled, '@')
	isAddress := at > 0 && strings.Contains(r.spelled[at:], ".") || strings.Contains(r.spelled, "://") || strings.HasPrefix(r.spelled, "www.")
	return isAddress && r.Rules.Version > 1 && r.Spellings.Find(spelling.AddressPrefix) < 0
}

// Foreign reports whether the current word, which is unknown and has so many
// known affixes, is not even spelled like the words of the treebank.
func (r *Reader) Foreign(knownAffixes int) bool {
	return knownAffixes < r.Rules.LongestPrefix && strings.ContainsFunc(r.spelled, unicode.IsLetter)
}

// commonRows is how many of a model's words count as its commonest.
const commonRows = 200

// Common reports whether the current word, which has the given row, is one of
// the commonest, and no number or punctuation mark. Their share tells languages apart.
func (r *Reader) Common(row int32) bool {
	return row < min(commonRows, r.Unknown()) && len(r.key) > 0 && (r.key[0] >= 'a' && r.key[0] <= 'z' || r.key[0] >= 0xc3)
}

// AppendTags appends the rows of a word's known tags. A UPOS that the model
// never saw means another tag set, so the word then counts as untagged, and
// known is false.
func (r *Reader) AppendTags(rows []int32, w *conllu.Word, readsUPOS bool) (_ []int32, known bool) {
	for kind, tag := range tags(w) {
		r.feature = append(append(r.feature[:0], kind), tag...)
		if row := r.Tags.FindBytes(r.feature); row >= 0 {
			rows = append(rows, int32(row))
		} else if kind == uposKind && readsUPOS {
			return rows, false
		}
	}
	return rows, true
}
