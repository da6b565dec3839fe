package vertical

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A source is the format.Source of a sentence with the markup before it.
type source struct {
	attributes int // how many columns follow each word
}

// check looks at a unit's lines before any is used.
func (s source) check(u *format.Unit, o *format.Options) error {
	valid, number := utf8.ValidString(u.Input), u.Line
	for raw := range strings.Lines(u.Input) {
		var cause error
		switch kind, line := classify(format.Content(raw)); {
		case !valid && !utf8.ValidString(line):
			cause = format.CheckEncoding(line)
		case strings.IndexByte(line, '\r') >= 0:
			cause = format.ErrOnlyCR
		case kind != wordLine:
		case strings.TrimLeft(line, " ")[0] == '\t':
			cause = errors.New("the word, which comes first on its line, is missing")
		case o.To == format.Vertical && strings.Count(line, "\t") > s.attributes:
			cause = fmt.Errorf("%d columns where the file's first word has %d, so the new ones would not line up", strings.Count(line, "\t")+1, s.attributes+1)
		}
		if cause != nil {
			return u.From.ErrorAt(number, cause)
		}
		number++
	}
	return nil
}

// A word is a word's line, with the markup on both sides of it.
type word struct{ before, line, after string }

// wordsIn yields the words of a unit.
func wordsIn(input string) iter.Seq[word] {
	return func(yield func(word) bool) {
		var last word
		markup, at := 0, 0 // where the lines since the last word start, and the current one
		for raw := range strings.Lines(input) {
			if kind, line := classify(format.Content(raw)); kind == wordLine {
				last.after = input[markup:at]
				if last.line != "" && !yield(last) {
					return
				}
				last, markup = word{before: last.after, line: line}, at+len(raw)
			}
			at += len(raw)
		}
		if last.line != "" {
			last.after = input[markup:]
			yield(last)
		}
	}
}

func (s source) Split(u *format.Unit, store *format.Store) error {
	if err := s.check(u, store.Options); err != nil {
		return err
	}
	// Rewrite keeps the markup and the attributes in place.
	converted := store.Options.To != format.Vertical
	if u.Tokens == 0 {
		if converted && opensAnything(u.Input) {
			u.Comments = markupComments(store, u.Input)
		}
		return nil
	}
	var comments conllu.Comments
	for w := range wordsIn(u.Input) {
		isFirst := len(store.Words()) == 0
		if isFirst && converted {
			comments, w.before = markupComments(store, w.before), ""
		}
		form, attributes, _ := strings.Cut(w.line, "\t")
		added, after := store.AddWord(unescaped(strings.Trim(form, " "))), " "
		if hasGlue(w.after) {
			after = ""
		}
		t := store.AddToken(added.Form, after)
		if converted {
			if t.End < u.Tokens {
				w.after = "" // it is the next word's markup
			}
			t.Misc = miscOf(store, w, attributes, after == "")
			added.Misc = t.Misc
		}
	}
	sentence := store.EndSentence()
	sentence.ID, sentence.Comments = u.SentenceID, comments
	format.LayOut(sentence.Tokens, 0)
	u.Sentences = store.EndDocument()
	return nil
}

// tagsIn yields the tags of some lines, but for those that only enclose a sentence.
func tagsIn(lines string) iter.Seq2[lineKind, string] {
	return func(yield func(lineKind, string) bool) {
		for raw := range strings.Lines(lines) {
			kind, tag := classify(format.Content(raw))
			if tag != "" && tag != "<s>" && kind != sentenceEndTag && !yield(kind, tag) {
				return
			}
		}
	}
}

func hasGlue(markup string) bool {
	for kind := range tagsIn(markup) {
		if kind == glueTag {
			return true
		}
	}
	return false
}

// opensAnything reports whether markup holds more than the ends of structures,
// which go without saying at the end of a file.
func opensAnything(markup string) bool {
	for kind, tag := range tagsIn(markup) {
		if kind != glueTag && tag[1] != '/' {
			return true
		}
	}
	return false
}

// markupComments turns the markup before a sentence into comments.
func markupComments(store *format.Store, markup string) conllu.Comments {
	comments := store.Scratch[:0]
	var opened conllu.Levels
	for kind, tag := range tagsIn(markup) {
		switch {
		case kind == documentTag && opened&conllu.DocumentLevel == 0:
			opened |= conllu.DocumentLevel
			if id, found := idOf(tag); found {
				comments = format.AppendComment(comments, "newdoc id", id)
			} else {
				comments = append(comments, "# newdoc\n"...)
			}
		case kind == paragraphTag && opened&conllu.ParagraphLevel == 0:
			opened |= conllu.ParagraphLevel
			comments = append(comments, "# newpar\n"...)
		}
		comments = format.AppendComment(comments, "markup", tag)
	}
	store.Scratch = comments
	return conllu.Comments(store.Keep(comments))
}

// miscOf keeps a word's attributes, and the tags beside it.
func miscOf(store *format.Store, w word, attributes string, joined bool) string {
	misc := store.Scratch[:0]
	if joined {
		misc = append(misc, format.NoSpaceAfter+"|"...)
	}
	if attributes != "" {
		column := 1
		for value := range strings.SplitSeq(attributes, "\t") {
			column++
			misc = format.AppendMiscItem(misc, "Column"+strconv.Itoa(column), unescaped(value))
		}
	}
	store.Scratch = appendTags(appendTags(misc, "MarkupBefore", w.before), "MarkupAfter", w.after)
	return store.KeepMisc(store.Scratch)
}

func appendTags(misc []byte, key, markup string) []byte {
	var tags strings.Builder
	for kind, tag := range tagsIn(markup) {
		if kind != glueTag {
			tags.WriteString(tag)
		}
	}
	if tags.Len() == 0 {
		return misc
	}
	return format.AppendMiscItem(misc, key, tags.String())
}

// Rewrite adds columns to the words, and keeps the rest.
func (s source) Rewrite(dst []byte, d *conllu.Document, o *format.Options) []byte {
	word := 0
	for raw := range strings.Lines(d.Input) {
		line := format.Content(raw)
		dst = append(dst, line...)
		if kind, _ := classify(line); kind == wordLine && !d.Unparsed {
			for range s.attributes - strings.Count(line, "\t") {
				dst = append(dst, "\t_"...)
			}
			dst = appendColumns(dst, word+1, &d.Sentences[0].Words[word], o)
			word++
		}
		dst = append(dst, '\n')
	}
	return dst
}
