package conll

import (
	"errors"
	"fmt"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

var (
	errNUL    = errors.New("NUL bytes: this is binary data, or UTF-16 without a byte-order mark; if it is that, give --encoding utf-16le")
	errQuoted = errors.New("a field is wrapped in quotation marks, as spreadsheets do; export the file without quoting")
)

// misshapen names the likeliest reason why a token line has the wrong number of
// columns, given the rest of its block.
func (p *parser) misshapen(line, rest string) error {
	layout := p.block.layout
	got, want := strings.Count(line, "\t")+1, len(layout.fields)
	spaced := strings.Fields(line[:min(len(line), 64<<10)])
	hasID, trimmed := kindOfID(layout.id(line)) != badID, strings.TrimSpace(line)
	next, _, _ := strings.Cut(rest, "\n")
	switch {
	case strings.Contains(line, "\x00"):
		return errNUL
	case strings.Contains(line, "\r"):
		return format.ErrOnlyCR
	case strings.HasPrefix(line, `"#`):
		return errQuoted
	case got < want && len(spaced) >= want && kindOfID(spaced[0]) != badID && (got > 1 || strings.Contains(line, " _ ")):
		return errors.New("spaces where tabs are needed between the columns")
	case got == 1 && line != "" && isDigit(line[0]) && (strings.Count(line, ",") >= want-1 || strings.Count(line, ";") >= want-1):
		return errors.New("commas or semicolons where tabs are needed between the columns")
	case got == 1 && strings.HasPrefix(trimmed, "<") && strings.HasSuffix(trimmed, ">"):
		if len(p.builder.Words()) > 0 || layout.hasTokenLine(rest) {
			return fmt.Errorf("%s is a markup line, which CoNLL-U cannot hold; remove such lines, or put a # before them", conllu.Excerpt(line))
		}
		return fmt.Errorf("%s is markup, as in a vertical file; read it with --from vertical", conllu.Excerpt(line))
	case got == 1 && p.afterComment && layout.hasTokenLine(rest):
		return fmt.Errorf("the comment above seems to be broken across lines: %s has no # before it", conllu.Excerpt(line))
	case got == 1 && strings.HasPrefix(trimmed, `{"`):
		return fmt.Errorf("%s looks like JSON, not CoNLL-U; read it with --from jsonl", conllu.Excerpt(line))
	case got == 1:
		return fmt.Errorf("%s looks like plain text, not CoNLL-U; read it with --from text, --from lines or --from tokens", conllu.Excerpt(line))
	case got < want && hasID && (rest == "" && p.block.spaced && strings.HasSuffix(line, "\t") ||
		kindOfID(layout.id(next)) == badID && got+strings.Count(next, "\t") == want):
		return fmt.Errorf("%d columns where %d are needed; a field seems to be broken across lines", got, want)
	case layout == standardLayout && got == 7 && hasID && len(p.builder.Words()) == 0 && !layout.hasTokenLine(rest):
		return errors.New("7 columns, as CoreNLP writes them; to read those, start the file with `# global.columns = ID FORM LEMMA XPOS NER HEAD DEPREL`")
	case got < want && !hasID && len(p.builder.Words()) == 0 && !layout.hasTokenLine(rest):
		return fmt.Errorf("%d columns where %d are needed, and no ID; read a file with a word at the start of each line with --from vertical", got, want)
	}
	return fmt.Errorf("%d columns where %d are needed", got, want)
}

// hasTokenLine reports whether any line of text has an ID and all its columns.
func (l *layout) hasTokenLine(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Count(line, "\t") == len(l.fields)-1 && kindOfID(l.id(format.Content(line))) != badID {
			return true
		}
	}
	return false
}

func badIDError(id string) error {
	switch {
	case strings.Contains(id, "\x00"):
		return errNUL
	case strings.HasPrefix(id, `"`):
		return errQuoted
	case strings.EqualFold(id, "ID"):
		return errors.New("a header row; remove it, or name the columns in a `# global.columns = ...` comment")
	}
	return fmt.Errorf("bad ID %s: expected a number, a range such as 2-3 or an empty node such as 5.1", conllu.Excerpt(id))
}
