package conll

import (
	"errors"
	"regexp"
	"strings"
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
		return errors.New("the sentence breaks off here; the file looks truncated")
	}
	return nil
}
