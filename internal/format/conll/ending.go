package conll

import (
	"errors"
	"regexp"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// fusedComment matches a last field that the start of another file has run into.
var fusedComment = regexp.MustCompile(`^_#|[^=|]#( |\w+ ?=|newdoc|newpar)`)

// checkEnding looks for signs of damage in a sentence with no blank line after it.
func (p *parser) checkEnding() error {
	if p.afterComment {
		return nil
	}
	field := p.lastLine[strings.LastIndexByte(p.lastLine, '\t')+1:]
	if fusedComment.MatchString(field) {
		return errors.New("the next sentence starts in the middle of this line; a file without a final newline was joined to another")
	}
	if !strings.HasSuffix(p.block.text, "\n") && field == "" || p.furthestRange > len(p.builder.Words()) {
		return errTruncated
	}
	return nil
}

var errTruncated = errors.New("the sentence breaks off here; the file looks truncated")

// stopsShort reports whether a sentence's tokens are only the start of its "# text".
func stopsShort(s *conllu.Sentence) bool {
	visible := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rest, starts := strings.CutPrefix(visible(s.Comment("text")), visible(string(s.AppendText(nil))))
	return starts && rest != ""
}
