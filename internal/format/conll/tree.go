package conll

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// A TreeReader reads sentences with the trees that they have, one at a time.
type TreeReader struct{ scanner *scanner }

// NewTreeReader reads r, which errors will call name.
func NewTreeReader(r io.Reader, name string, limits conllu.Limits) *TreeReader {
	return &TreeReader{newScanner(r, &format.Input{Name: name}, limits)}
}

// Next builds the next sentence in b, or returns io.EOF. Beside the other columns it
// sets each word's Head and Deprel, its Entity from NER in MISC, and its Confidence from
// ParseConf in MISC, or to 1 where there is none.
//
// A fault is a *conllu.Error about one sentence, and reading can go on after it. If the
// fault is only in the heads, the sentence is returned too. Any other error ends the input.
func (r *TreeReader) Next(b *conllu.Builder) (s *conllu.Sentence, fault, err error) {
	for {
		block, err := r.scanner.next()
		if err != nil {
			return nil, nil, err
		}
		p := parser{block: block, builder: b}
		s, fault = p.parse()
		b.EndDocument()
		if fault != nil {
			return nil, fault, nil
		}
		if s != nil {
			return s, block.readTree(s), nil
		}
	}
}

// readTree returns a *conllu.Error unless the heads make one tree with one root.
func (b *block) readTree(s *conllu.Sentence) error {
	const none = -1
	root, secondRoot := none, none
	s.InputName, s.WordLines = b.name, make([]int, 0, len(s.Words))
	for line, f := range b.wordLines() {
		i := len(s.WordLines)
		s.WordLines = append(s.WordLines, line)
		w, text := &s.Words[i], f.at(b.layout.index[headColumn])
		head, rest := cutNumber(text)
		w.Head, w.Deprel = head, f.tag(b.layout.index[deprelColumn])
		w.Confidence, w.Entity = confidenceIn(w.Misc), entityIn(w.Misc)
		switch {
		case text == "_" || text == "":
			return s.ErrorAt(i, errors.New("no HEAD: the sentence has not been parsed or annotated"))
		case head < 0 || rest != "" || head > len(s.Words):
			return s.ErrorAt(i, fmt.Errorf("HEAD %s is not between 0 and %d", conllu.Excerpt(text), len(s.Words)))
		case head == 0 && root == none:
			root = i
		case head == 0 && secondRoot == none:
			secondRoot = i
		}
	}
	if word := firstInCycle(s.Words); word > 0 {
		return s.ErrorAt(word-1, fmt.Errorf("a cycle: the heads from word %d lead back to it", word))
	}
	if secondRoot != none {
		return s.ErrorAt(secondRoot, fmt.Errorf("%w: word %d has HEAD 0 too", conllu.ErrSecondRoot, root+1))
	}
	return nil
}

// firstInCycle returns a word that is its own ancestor, or 0.
func firstInCycle(words []conllu.Word) int {
	reachedFrom := make([]int, len(words)+1)
	for start := 1; start <= len(words); start++ {
		w := start
		for w != 0 && reachedFrom[w] == 0 {
			reachedFrom[w] = start
			w = words[w-1].Head
		}
		if reachedFrom[w] == start {
			return w
		}
	}
	return 0
}

func confidenceIn(misc string) float32 {
	text, found := conllu.MiscValue(misc, confidenceItem)
	if !found {
		return 1
	}
	if p, err := strconv.ParseFloat(text, 32); err == nil && p >= 0 && p <= 1 {
		return float32(p)
	}
	return 1
}

// entityIn returns the NER mark in a MISC cell. Other tools write "O" outside an
// entity, "S-" or "U-" for an entity of one word, and "E-" or "L-" for its last word.
// Some write the usual types in lower case.
func entityIn(misc string) string {
	mark, _ := conllu.MiscValue(misc, format.EntityItem)
	place, kind, _ := strings.Cut(mark, "-")
	for _, usual := range [...]string{"PER", "LOC", "ORG"} {
		if kind != usual && strings.EqualFold(kind, usual) {
			mark, kind = place+"-"+usual, usual
		}
	}
	switch place {
	case "B", "I":
		return mark
	case "S", "U":
		return "B-" + kind
	case "E", "L":
		return "I-" + kind
	}
	return ""
}
