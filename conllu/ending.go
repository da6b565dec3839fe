package conllu

import (
	"errors"
	"regexp"
	"strings"
)

// fusedComment matches a last field that the start of another file has run into.
var fusedComment = regexp.MustCompile(`^_#|[^=|]#( |\w+ ?=|newdoc|newpar)`)

// checkEnding looks for signs of damage in a sentence with no blank line after it.
func (s *Sentence) checkEnding() error {
	last := s.lines[len(s.lines)-1]
	if last.kind == commentLine {
		return nil
	}
	field := last.text[strings.LastIndexByte(last.text, '\t')+1:]
	if fusedComment.MatchString(field) {
		return errors.New("the next sentence starts in the middle of this line; a file without a final newline was joined to another")
	}
	cut := !strings.HasSuffix(s.block.Text, "\n") && field == ""
	for _, l := range s.lines {
		if l.kind == rangeLine {
			_, end, _ := strings.Cut(s.field(l, idColumn), "-")
			n, _ := cutNumber(end)
			cut = cut || n > len(s.Words)
		}
	}
	if cut {
		return errors.New("the sentence breaks off here; the file looks truncated")
	}
	return nil
}
