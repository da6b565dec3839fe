package treebank

import (
	"bufio"
	"io"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// WriteText writes the rest of the file as the raw text that a tokeniser is tested
// on. Sentences are joined by a space, or by nothing after SpaceAfter=No, and a
// blank line stands before each new paragraph or document. A sentence without
// "# text" is made from its tokens.
func (r *Reader) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	started, gap := false, ""
	for s, err := range r.All() {
		if err != nil {
			return err
		}
		if started && startsParagraph(s) {
			gap = "\n\n"
		}
		text := s.Comment("text")
		pending := gap + text
		gap = ""
		for _, token := range s.Tokens {
			if text == "" {
				pending += gap + token.Form
			}
			if _, err := out.WriteString(pending); err != nil {
				return err
			}
			pending, gap = "", token.After
		}
		started = true
	}
	if started {
		_ = out.WriteByte('\n') // Flush reports it
	}
	return out.Flush()
}

func startsParagraph(s *conllu.Sentence) bool {
	for comment := range s.Comments.All() {
		key, _, _ := strings.Cut(strings.TrimSpace(comment[1:]), " ")
		if key == "newpar" || key == "newdoc" {
			return true
		}
	}
	return false
}
