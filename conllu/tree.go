package conllu

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrSecondRoot is the cause of ReadTree's error for a sentence whose only fault
// is that several words have HEAD 0. All its arcs have been read.
var ErrSecondRoot = errors.New("a second root")

// ReadTree sets each word's Head, Deprel and Deps from the file, its Entity from
// NER in MISC, and its Confidence from ParseConf in MISC, or to 1 where there is
// none. It returns an *Error unless the heads make one tree with one root.
func (s *Sentence) ReadTree() error {
	i, root, second := 0, -1, -1
	for _, l := range s.lines {
		if l.kind != wordLine {
			continue
		}
		w, text := &s.Words[i], s.field(l, headColumn)
		head, rest := cutNumber(text)
		w.Head, w.Deprel, w.Confidence = head, s.tag(l, deprelColumn), confidenceIn(s.field(l, miscColumn))
		w.Deps, w.Entity = s.tag(l, depsColumn), entityIn(s.field(l, miscColumn))
		switch {
		case text == "_" || text == "":
			return s.ErrorAt(i, errors.New("no HEAD: the sentence has not been parsed or annotated"))
		case head < 0 || rest != "" || head > len(s.Words):
			return s.ErrorAt(i, fmt.Errorf("HEAD %s is not between 0 and %d", excerpt(text), len(s.Words)))
		case head == 0 && root < 0:
			root = i
		case head == 0 && second < 0:
			second = i
		}
		i++
	}
	if word := firstInCycle(s.Words); word > 0 {
		return s.ErrorAt(word-1, fmt.Errorf("a cycle: the heads from word %d lead back to it", word))
	}
	if second >= 0 {
		return s.ErrorAt(second, fmt.Errorf("%w: word %d has HEAD 0 too", ErrSecondRoot, root+1))
	}
	return nil
}

// firstInCycle returns a word that is its own ancestor, or 0.
func firstInCycle(words []Word) int {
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
	for item := range strings.SplitSeq(misc, "|") {
		if text, ok := strings.CutPrefix(item, confidencePrefix); ok {
			if p, err := strconv.ParseFloat(text, 32); err == nil && p >= 0 && p <= 1 {
				return float32(p)
			}
		}
	}
	return 1
}

// entityIn returns the NER mark in a MISC cell. Other tools write "O" outside an
// entity, and "S-" and "E-" for a one-word entity and for the last word of one.
func entityIn(misc string) string {
	mark, _ := MiscValue(misc, "NER")
	place, kind, _ := strings.Cut(mark, "-")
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
