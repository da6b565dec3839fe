package train

import (
	"bufio"
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
)

// ReadText adds raw text for the tokeniser to learn from. Blank lines part its paragraphs.
func (c *Corpus) ReadText(source Source) error {
	const longestParagraph = 1 << 16 // in bytes; a longer one is passed on in parts
	lines := bufio.NewScanner(compression.NewReader(source.Reader, source.Limits.Window))
	lines.Buffer(nil, cmp.Or(source.Limits.LineBytes, bufio.MaxScanTokenSize))
	var paragraph strings.Builder
	flush := func() {
		if c.wantsSegments {
			c.segments.AddText(paragraph.String())
		}
		paragraph.Reset()
	}
	number := 1
	for ; lines.Scan(); number++ {
		line := lines.Text()
		if !utf8.ValidString(line) {
			return &conllu.Error{Name: source.Name, Line: number, Err: errors.New("not UTF-8; save the text in that encoding")}
		}
		paragraph.WriteString(line)
		paragraph.WriteByte('\n')
		if strings.TrimSpace(line) == "" || paragraph.Len() > longestParagraph {
			flush()
		}
	}
	flush()
	err := lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		err = conllu.PastLimit(conllu.ErrLineTooLong, source.Limits.LineBytes)
	}
	if err != nil {
		return &conllu.Error{Name: source.Name, Line: number, Err: err}
	}
	return nil
}
