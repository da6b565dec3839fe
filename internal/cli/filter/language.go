package filter

import (
	"fmt"
	"strings"
	"sync"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	"github.com/conllu-parse/conllu-parse/stream"
)

// A sample keeps the first words that any worker is given.
type sample struct {
	mutex sync.Mutex
	forms []string
}

// sampling is an annotator that adds to a sample.
type sampling struct {
	stream.Annotator
	sample *sample
}

func (s sampling) Annotate(documents []*conllu.Document) (written func()) {
	for _, d := range documents {
		s.sample.add(d.Sentences)
	}
	return s.Annotator.Annotate(documents)
}

func (s *sample) add(sentences []conllu.Sentence) {
	const longest = 32 // no common word is longer
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, sentence := range sentences {
		for _, w := range sentence.Words[:min(len(sentence.Words), enoughWords-len(s.forms))] {
			s.forms = append(s.forms, strings.Clone(w.Form[:min(len(w.Form), longest)]))
		}
	}
}

func (s *sample) advice() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if entry, found := builtin.Fitting(s.forms); found {
		return fmt.Sprintf("it looks like %s, for which there is --model %s", entry.Language, entry.Name)
	}
	return "if this is another language, choose one that `conllu-parse models` lists, or train a model for it, and name it with --model"
}

// warnOfLanguage takes two signs together, since a list of names has few common
// words and a hard text divides the directions.
func (j *Job) warnOfLanguage(final bool) {
	const fewestWords, lowAgreement, fewCommon = 100, 0.78, 0.6
	t := &j.Files.Totals
	if j.warned["foreign"] || !final && t.Words < enoughWords {
		return
	}
	agreement, common := float64(t.AgreedHeads)/float64(t.Words), 100*float64(t.CommonWords)/float64(t.Words)
	divided := t.AgreedHeads > 0 && agreement < lowAgreement
	switch {
	case 2*t.ForeignWords > t.Words:
		j.warnOnce("foreign", fmt.Sprintf("%d of the first %d words are unlike any that the model knows; %s", t.ForeignWords, t.Words, j.sample.advice()))
	case t.Words >= fewestWords && divided && (j.commonShare == 0 || common < fewCommon*j.commonShare):
		j.warnOnce("foreign", fmt.Sprintf("the model's two directions agree on only %.0f%% of the first %d heads, so its trees will be poor; %s",
			100*agreement, t.Words, j.sample.advice()))
	}
}
