package lexicon

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/model/recipe"
)

// A Lexicon is a model's vocabulary. The form table has a row for each of
// Words, then one for all unknown words, then one for each of Spellings.
type Lexicon struct {
	Words     Index
	Spellings Index // affixes and shapes
	Tags      Index
	Vectors   *Vectors // nil without pretrained vectors
}

// Unknown returns the form table's row for unknown words.
func (l *Lexicon) Unknown() int32 { return int32(len(l.Words.Keys)) }

// FormRows returns the size of the form table.
func (l *Lexicon) FormRows() int { return len(l.Words.Keys) + 1 + len(l.Spellings.Keys) }

// TagRows returns the size of the tag table, which is never empty.
func (l *Lexicon) TagRows() int { return max(len(l.Tags.Keys), 1) }

// minTypes is the number of different words in which an affix must occur, to
// say more than the words' own vectors do.
const minTypes = 3

// Build makes the vocabulary of a treebank, and counts its words by key.
func Build(sentences [][]conllu.Word, r *recipe.Recipe) (*Lexicon, Counts) {
	words, spellings, tags := Counts{}, Counts{}, Counts{}
	for _, sentence := range sentences {
		for _, w := range sentence {
			form := composed(w.Form)
			key := appendWordKey(nil, form)
			if words[string(key)]++; r.Affixes {
				spellings[string(appendShapeKey(nil, form))]++
			}
			if r.Affixes && words[string(key)] == 1 {
				for kind, affix := range affixes(key) {
					spellings[string(kind)+string(affix)]++
				}
			}
			count := func(column string, kind byte, tag string) {
				if tag != "" && r.Reads(column) {
					tags[string(kind)+tag]++
				}
			}
			count(recipe.UPOS, uposKind, w.UPOS)
			count(recipe.XPOS, xposKind, w.XPOS)
			for feat := range strings.SplitSeq(w.Feats, "|") {
				count(recipe.Feats, featKind, feat)
			}
		}
	}
	return &Lexicon{
		Words:     NewIndex(words.AtLeast(r.MinCount)),
		Spellings: NewIndex(spellings.AtLeast(minTypes)),
		Tags:      NewIndex(tags.AtLeast(1)),
	}, words
}

// A Reader looks words up in a Lexicon. It serves one goroutine.
type Reader struct {
	*Lexicon
	form         string
	key, feature []byte
}

// Word makes form the current word and returns its row, or Unknown.
func (r *Reader) Word(form string) int32 {
	r.form = composed(form)
	r.key = appendWordKey(r.key[:0], r.form)
	if id, ok := r.Words.id(r.key); ok {
		return id
	}
	return r.Unknown()
}

// UseKey makes one of Words.Keys the current word, for its affixes and vector.
func (r *Reader) UseKey(key string) { r.form, r.key = key, append(r.key[:0], key...) }

// AppendShape appends the row of the current word's shape.
func (r *Reader) AppendShape(rows []int32) []int32 {
	r.feature = appendShapeKey(r.feature[:0], r.form)
	return r.appendSpelling(rows)
}

// AppendAffixes appends the rows of the current word's prefixes and suffixes.
func (r *Reader) AppendAffixes(rows []int32) []int32 {
	for kind, affix := range affixes(r.key) {
		r.feature = append(append(r.feature[:0], kind), affix...)
		rows = r.appendSpelling(rows)
	}
	return rows
}

func (r *Reader) appendSpelling(rows []int32) []int32 {
	if id, ok := r.Spellings.id(r.feature); ok {
		rows = append(rows, r.Unknown()+1+id)
	}
	return rows
}

// Vector returns the number of the current word's pretrained vector, or -1.
func (r *Reader) Vector() int32 {
	if r.Vectors != nil {
		if id, ok := r.Vectors.Words.id(r.key); ok {
			return id
		}
	}
	return -1
}

// Foreign reports whether the current word, which is unknown and has so many
// known affixes, is not even spelled like the words of the treebank.
func (r *Reader) Foreign(knownAffixes int) bool {
	return knownAffixes < longestPrefix && hasLetter(r.form)
}

// AppendTags appends the rows of a word's known tags. A UPOS that the model
// never saw means another tag set, so the word then counts as untagged, and
// known is false.
func (r *Reader) AppendTags(rows []int32, w *conllu.Word, readsUPOS bool) (_ []int32, known bool) {
	start := len(rows)
	if rows = r.appendTag(rows, uposKind, w.UPOS); readsUPOS && w.UPOS != "" && len(rows) == start {
		return rows, false
	}
	rows = r.appendTag(rows, xposKind, w.XPOS)
	if w.Feats != "" {
		for feat := range strings.SplitSeq(w.Feats, "|") {
			rows = r.appendTag(rows, featKind, feat)
		}
	}
	return rows, true
}

func (r *Reader) appendTag(rows []int32, kind byte, tag string) []int32 {
	if tag == "" {
		return rows
	}
	r.feature = append(append(r.feature[:0], kind), tag...)
	if id, ok := r.Tags.id(r.feature); ok {
		rows = append(rows, id)
	}
	return rows
}
