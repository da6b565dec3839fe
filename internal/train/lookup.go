package train

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
	"github.com/conllu-parse/conllu-parse/spagomodel"
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// A lookup has, for each of a corpus's numbers, its rows and classes in a model.
type lookup struct {
	forms     []formEntry
	tagSets   []tagsEntry
	relations []relationEntry
	marks     []markEntry
	// emoticon is a word to add to a sentence, unless its form is none.
	emoticon token
	// unaccented is that of the corpus.
	unaccented []int32
}

type formEntry struct {
	rows    []int32 // the word's own, then those of its affixes
	shapes  [casings]int32
	vector  int32
	dropout float32 // the chance of hiding its own row
}

// In these entries, a class that is none teaches nothing.
type (
	tagsEntry struct {
		uposRows, xposRows, featsRows []int32
		upos, group                   int32
		bundles                       []int32 // the right ones in its group
		punctuation, article          bool
	}
	relationEntry struct{ deprel, lift int32 }
)

// A casing is a way to write a sentence.
type casing uint8

const (
	asWritten casing = iota
	upperCase
	titleCase
	lowerCase
	casings
)

func (c casing) apply(form string) string {
	switch first, size := utf8.DecodeRuneInString(form); {
	case c == upperCase:
		return unicode.Upper(form)
	case c == lowerCase:
		return unicode.Lower(form)
	case c == titleCase && size > 0:
		return string(unicode.ToUpper(first)) + form[size:]
	}
	return form
}

func classOf[T string | spagomodel.Bundle](classes []T, name T) int32 {
	return int32(slices.Index(classes, name))
}

// newLookup takes the first inherited words of the lexicon to be well known.
func (c *Corpus) newLookup(m *spagomodel.Model, words lexicon.Counts, columns conllu.Columns, inherited int) *lookup {
	const wellKnown = 10
	l, r, classes := &lookup{emoticon: c.emoticon(m), unaccented: c.unaccented}, &m.Card.Recipe, &m.Card.Classes
	reader := &lexicon.Reader{Lexicon: m.Lexicon}
	l.forms = make([]formEntry, len(c.forms.values))
	for i, form := range c.forms.values {
		e := &l.forms[i]
		for casing := range casings {
			reader.Word(casing.apply(form))
			e.shapes[casing] = append(reader.AppendShape(nil), none)[0]
		}
		row := reader.Word(form)
		e.rows, e.vector, e.dropout = reader.AppendAffixes([]int32{row}), reader.Vector(), 1
		if row != reader.Unknown() {
			count := words[reader.Words.Key(int(row))]
			if int(row) < inherited || form == spelling.Emoticon {
				count += wellKnown
			}
			e.dropout = float32(r.WordDropout / (r.WordDropout + float64(count)))
		}
	}
	rows := func(w conllu.Word) []int32 {
		rows, _ := reader.AppendTags(nil, &w, r.Reads(recipe.UPOS))
		return rows
	}
	for _, t := range c.tagSets.values {
		e := tagsEntry{
			uposRows: rows(conllu.Word{UPOS: t.upos}), xposRows: rows(conllu.Word{XPOS: t.xpos}), featsRows: rows(conllu.Word{Feats: t.feats}),
			upos: classOf(classes.UPOS, t.upos), group: classOf(groupNames(classes), t.upos),
			punctuation: t.upos == "PUNCT", article: strings.Contains(t.feats, "PronType=Art"),
		}
		if list := bundlesOf(m, t.upos); len(list) > 1 {
			e.bundles = rightBundles(list, t, columns)
		}
		l.tagSets = append(l.tagSets, e)
	}
	for _, name := range c.relations.values {
		l.relations = append(l.relations, relationEntry{classOf(classes.Deprels, name), classOf(classes.Lifts, name)})
	}
	for _, mark := range c.marks.values {
		entityType, begins := splitMark(mark)
		l.marks = append(l.marks, markEntry{classOf(classes.Entities, entityType), begins})
	}
	return l
}

// emoticon returns ":)" as UD has it, which is how any emoji is read, if the
// model has the classes for that. It may add to the corpus's numberings.
func (c *Corpus) emoticon(m *spagomodel.Model) token {
	const upos, relation = "SYM", "discourse"
	if !slices.Contains(m.Card.Classes.UPOS, upos) || !slices.Contains(m.Card.Classes.Deprels, relation) {
		return token{form: none}
	}
	word := token{
		form: c.forms.of(spelling.Emoticon, strings.Clone), tags: c.tagSets.of(tagSet{upos: upos, unknown: bundled}, tagSet.detached),
		relation: c.relations.of(relation, strings.Clone), lift: none, entity: none,
	}
	for _, s := range c.treebank.sentences {
		if i := slices.IndexFunc(s.tokens, func(t token) bool { return t.form == word.form && c.tagSets.values[t.tags].upos == upos }); i >= 0 {
			word.tags = s.tokens[i].tags
			break
		}
	}
	return word
}
