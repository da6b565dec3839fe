package treebank

import (
	"errors"
	"fmt"
	"io"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// Pair reads two versions of one text in step and calls visit on each sentence.
// If their words differ, the error gives the place in both.
func Pair(gold, system *Reader, visit func(gold, system []conllu.Word)) error {
	var g, s conllu.Sentence
	for sentences := 0; ; sentences++ {
		goldErr, systemErr := gold.Next(&g), system.Next(&s)
		goldEnded, systemEnded := errors.Is(goldErr, io.EOF), errors.Is(systemErr, io.EOF)
		switch {
		case goldErr != nil && !goldEnded:
			return goldErr
		case systemErr != nil && !systemEnded:
			return systemErr
		case goldEnded && systemEnded && sentences == 0:
			return fmt.Errorf("%s has no sentences to score", gold.name)
		case goldEnded && systemEnded:
			return nil
		case goldEnded:
			return s.ErrorAt(0, fmt.Errorf("%s ends before this sentence", gold.name))
		case systemEnded:
			return g.ErrorAt(0, fmt.Errorf("%s ends before this sentence", system.name))
		}
		if err := sameWords(&g, &s); err != nil {
			return err
		}
		visit(g.Words, s.Words)
	}
}

func sameWords(gold, system *conllu.Sentence) error {
	at := func(s *conllu.Sentence, i int) (string, *conllu.Error) {
		if i == len(s.Words) {
			return "the end of the sentence", s.ErrorAt(i-1, nil)
		}
		return fmt.Sprintf("%.80q", s.Words[i].Form), s.ErrorAt(i, nil)
	}
	i := 0
	for i < min(len(gold.Words), len(system.Words)) && gold.Words[i].Form == system.Words[i].Form {
		i++
	}
	if i == len(gold.Words) && i == len(system.Words) {
		return nil
	}
	want, there := at(gold, i)
	got, here := at(system, i)
	here.Err = fmt.Errorf("the words differ: %s here, but %s at %s:%d", got, want, there.Name, there.Line)
	return here
}
