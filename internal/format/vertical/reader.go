package vertical

import (
	"errors"
	"iter"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A source is the format.Source of a sentence with the markup before it.
type source struct {
	width int // how many columns each word has before the new ones, in vertical output
	// The lines of the tags that open its document and its paragraph, if it opens them.
	documentLine, paragraphLine int
}

// A word is a word's line, with the markup on both sides of it.
type word struct{ before, line, after string }

// eachWord visits the words of a unit.
func eachWord(input string, visit func(word)) {
	var last word
	markup, at := 0, 0 // where the lines since the last word start, and the current one
	for raw := range strings.Lines(input) {
		if kind, line := classify(format.Content(raw)); kind == wordLine {
			last.after = input[markup:at]
			if last.line != "" {
				visit(last)
			}
			last, markup = word{before: last.after, line: line}, at+len(raw)
		}
		at += len(raw)
	}
	if last.line != "" {
		last.after = input[markup:]
		visit(last)
	}
}

var errLastMarkup = errors.New("the markup after the last sentence has no place in CoNLL-U, and is left out")

func (s *source) Split(u *format.Unit, store *format.Store) error {
	to := store.Options.To
	converted := to != format.Vertical // otherwise Rewrite keeps the markup and the attributes in place
	if u.Tokens == 0 {
		switch {
		case !converted || !opensAnything(u.Input):
		case to != format.CoNLLU:
			u.Comments = s.comments(u, store, u.Input)
		case u.Warning == nil:
			u.Warning = u.From.ErrorAt(u.Line, errLastMarkup)
		}
		return nil
	}
	var comments conllu.Comments
	eachWord(u.Input, func(w word) {
		isFirst := len(store.Words()) == 0
		if isFirst && converted {
			comments, w.before = s.comments(u, store, w.before), ""
		}
		form, attributes, _ := strings.Cut(w.line, "\t")
		after := " "
		if w.after != "" && hasGlue(w.after) {
			after = ""
		}
		t := store.AddGiven(unescaped(strings.Trim(form, " ")), after)
		if converted {
			if t.End < u.Tokens {
				w.after = "" // it is the next word's markup
			}
			t.Misc = miscOf(store, w, attributes, t)
			store.Words()[t.First].Misc = t.Misc
		}
	})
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

// comments turns the markup at the start of a unit into comments. Those that begin a
// document or a paragraph come before its tag, or first if that was in an earlier unit.
func (s *source) comments(u *format.Unit, store *format.Store, markup string) conllu.Comments {
	comments, due := store.Scratch[:0], u.Opens
	announce := func(line int) {
		if due&conllu.DocumentLevel != 0 && s.documentLine <= line {
			comments, due = format.AppendNewdoc(comments, u.ID), due&^conllu.DocumentLevel
		}
		if due == conllu.ParagraphLevel && s.paragraphLine <= line {
			comments, due = append(comments, "# newpar\n"...), 0
		}
	}
	line := u.Line
	announce(line)
	for raw := range strings.Lines(markup) {
		announce(line)
		for kind, tag := range tagsIn(raw) {
			if !isReplaced(kind, store.Options) {
				comments = format.AppendComment(comments, "markup", tag)
			}
		}
		line++
	}
	store.Scratch = comments
	return conllu.Comments(store.Keep(comments))
}

// isReplaced reports whether a line is an earlier run's mark that this one writes anew.
func isReplaced(kind lineKind, o *format.Options) bool { return kind == entityTag && o.Entities }

// miscOf keeps a word's attributes, and the tags beside it.
func miscOf(store *format.Store, w word, attributes string, t *conllu.Token) string {
	misc := store.Scratch[:0]
	if t.After == "" {
		misc = append(misc, format.NoSpaceAfter+"|"...)
	}
	if t.Raw != "" {
		misc = format.AppendMiscItem(misc, "SpacesInToken", t.Raw)
	}
	if attributes != "" {
		column := 1
		for value := range strings.SplitSeq(attributes, "\t") {
			column++
			misc = format.AppendInt(append(misc, "Column"...), column) // the key
			misc = format.AppendMiscItem(misc, "", unescaped(value))
		}
	}
	misc = appendTags(misc, "MarkupBefore", w.before, store.Options)
	store.Scratch = appendTags(misc, "MarkupAfter", w.after, store.Options)
	return store.KeepMisc(store.Scratch)
}

func appendTags(misc []byte, key, markup string, o *format.Options) []byte {
	if markup == "" {
		return misc
	}
	var tags strings.Builder
	for kind, tag := range tagsIn(markup) {
		if kind != glueTag && !isReplaced(kind, o) {
			tags.WriteString(tag)
		}
	}
	if tags.Len() == 0 {
		return misc
	}
	return format.AppendMiscItem(misc, key, tags.String())
}

// Rewrite adds columns to the words, and keeps the rest.
func (s *source) Rewrite(dst []byte, d *conllu.Document, o *format.Options) []byte {
	var open entity
	word := 0
	for raw := range strings.Lines(d.Input) {
		line := format.Content(raw)
		switch kind, _ := classify(line); {
		case d.Unparsed || kind != wordLine && !isReplaced(kind, o):
			dst = append(append(dst, line...), '\n')
		case kind == wordLine:
			sentence := &d.Sentences[0]
			dst = append(open.start(dst, sentence, word), line...)
			for range s.width - 1 - strings.Count(line, "\t") {
				dst = append(dst, "\t_"...)
			}
			dst = append(appendColumns(dst, word+1, &sentence.Words[word], o), '\n')
			dst = open.finish(dst, word)
			word++
		}
	}
	return dst
}
