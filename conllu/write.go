package conllu

import (
	"errors"
	"strconv"
	"strings"
)

const (
	confidencePrefix = "ParseConf="
	confidenceKey    = "parse_conf"
)

// Format chooses what Append changes beyond the tree.
type Format struct {
	// ClearDeps blanks DEPS and drops empty nodes, which are invalid without it.
	ClearDeps bool
	// Confidence writes ParseConf into each word's MISC, and their mean into a
	// parse_conf comment, in place of any earlier ones.
	Confidence bool
	// Fill writes the words' values into these columns too, where the file had none.
	Fill Columns
}

// Check returns an *Error if the sentence has no column for what f asks.
func (s *Sentence) Check(f Format) error {
	if f.Confidence && len(s.Words) > 0 && s.block.layout.index[miscColumn] < 0 {
		return s.ErrorAt(0, errors.New("global.columns lacks MISC, where the confidence goes"))
	}
	return nil
}

// Append writes the sentence with the Head and Deprel of its words, and with
// their UPOS where the file had none. Lines end in LF and one blank line follows.
// Byte-order marks and spreadsheet padding are gone; every other byte is kept.
func (s *Sentence) Append(dst []byte, f Format) []byte {
	if len(s.lines) == 0 {
		return s.block.appendUnparsed(dst)
	}
	withConfidence := f.Confidence && len(s.Words) > 0
	commentDue, word := withConfidence, 0
	for i := range s.lines {
		l := &s.lines[i]
		if l.kind == commentLine {
			for comment := range s.commentsIn(*l) {
				if !withConfidence || !isConfidence(comment) {
					dst = append(append(dst, comment...), '\n')
				} else if commentDue {
					dst, commentDue = s.appendConfidenceComment(dst), false
				}
			}
			continue
		}
		if commentDue {
			dst, commentDue = s.appendConfidenceComment(dst), false
		}
		switch {
		case l.kind == wordLine:
			dst = s.appendWord(dst, l, &s.Words[word], f)
			word++
		case l.kind == emptyNodeLine && f.ClearDeps:
			continue
		default:
			dst = append(dst, l.text...)
		}
		dst = append(dst, '\n')
	}
	if word > 0 || s.block.spaced {
		dst = append(dst, '\n')
	}
	return dst
}

func isConfidence(comment string) bool {
	_, found := commentValue(comment, confidenceKey)
	return found
}

func (b *Block) appendUnparsed(dst []byte) []byte {
	if b.fragment {
		if dst = append(dst, b.Text...); !b.spaced {
			return dst
		}
		return append(dst, '\n')
	}
	for raw := range strings.Lines(b.Text) {
		dst = append(append(dst, content(raw)...), '\n')
	}
	return append(dst, '\n')
}

func (s *Sentence) appendWord(dst []byte, l *line, w *Word, f Format) []byte {
	var cells fields
	cells.text, cells.ends = l.text, s.ends[l.ends:]
	copied := 0
	changed := f.changed(w, &cells, &s.block.layout.index)
	for i, c := range s.block.layout.fields {
		if changed&(1<<c) == 0 {
			continue
		}
		dst, copied = append(dst, l.text[copied:cells.start(i)]...), cells.ends[i]
		switch c {
		case headColumn:
			dst = strconv.AppendInt(dst, int64(w.Head), 10)
		case deprelColumn:
			dst = append(dst, w.Deprel...)
		case depsColumn:
			dst = append(dst, '_')
		case miscColumn:
			dst = appendMisc(dst, cells.tag(i), w.Confidence)
		case uposColumn:
			dst = append(dst, w.UPOS...)
		case lemmaColumn:
			dst = append(dst, w.Lemma...)
		case xposColumn:
			dst = append(dst, w.XPOS...)
		case featsColumn:
			dst = append(dst, w.Feats...)
		}
	}
	return append(dst, l.text[copied:]...)
}

// changed returns a bit for each column of a word's line that is written anew.
func (f Format) changed(w *Word, cells *fields, index *[otherColumn]int) (columns uint16) {
	columns = 1<<headColumn | 1<<deprelColumn
	fill := func(c column, asked bool, predicted string) {
		if asked && predicted != "" && cells.tag(index[c]) == "" {
			columns |= 1 << c
		}
	}
	fill(uposColumn, true, w.UPOS)
	fill(lemmaColumn, f.Fill&Lemma != 0, w.Lemma)
	fill(xposColumn, f.Fill&XPOS != 0, w.XPOS)
	fill(featsColumn, f.Fill&Feats != 0, w.Feats)
	if f.ClearDeps {
		columns |= 1 << depsColumn
	}
	if f.Confidence {
		columns |= 1 << miscColumn
	}
	return columns
}

func appendMisc(dst []byte, misc string, confidence float32) []byte {
	if misc != "" {
		for item := range strings.SplitSeq(misc, "|") {
			if !strings.HasPrefix(item, confidencePrefix) {
				dst = append(append(dst, item...), '|')
			}
		}
	}
	return appendProbability(append(dst, confidencePrefix...), confidence)
}

func (s *Sentence) appendConfidenceComment(dst []byte) []byte {
	var sum float32
	for i := range s.Words {
		sum += s.Words[i].Confidence
	}
	dst = append(dst, "# "+confidenceKey+" = "...)
	return append(appendProbability(dst, sum/float32(len(s.Words))), '\n')
}

// appendProbability writes two decimals.
func appendProbability(dst []byte, p float32) []byte {
	hundredths := min(max(int(p*100+0.5), 0), 100)
	return append(dst, '0'+byte(hundredths/100), '.', '0'+byte(hundredths/10%10), '0'+byte(hundredths%10))
}
