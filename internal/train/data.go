package train

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/corpus/treebank"
	"github.com/conllu-parse/conllu-parse/internal/model/card"
)

// Data is a set of gold sentences.
type Data struct {
	Name      string
	Sentences [][]conllu.Word
	Skipped   int
}

// Read adds a file's sentences. An invalid one is an error, unless skip is
// given, which is then told of it.
func (d *Data) Read(r io.Reader, name string, limits treebank.Limits, skip func(error)) error {
	reader, before := treebank.NewReader(r, name, limits), len(d.Sentences)
	reader.Check = checkLabels
	if skip != nil {
		reader.Skip = func(err error) {
			d.Skipped++
			skip(err)
		}
	}
	for s, err := range reader.All() {
		if err != nil {
			return err
		}
		d.Sentences = append(d.Sentences, slices.Clone(s.Words))
	}
	if len(d.Sentences) == before {
		return fmt.Errorf("%s: no sentences with trees", name)
	}
	if d.Name != "" {
		d.Name += ", "
	}
	d.Name += filepath.Base(name)
	return nil
}

func checkLabels(s *conllu.Sentence) error {
	for i, w := range s.Words {
		if w.Deprel == "" {
			return s.ErrorAt(i, errors.New("no DEPREL"))
		}
		if w.Head != 0 && card.IsRootLabel(w.Deprel) {
			return s.ErrorAt(i, fmt.Errorf("DEPREL is root but HEAD is %d, not 0", w.Head))
		}
	}
	return nil
}

func (d *Data) describe() card.Data {
	words := 0
	for _, sentence := range d.Sentences {
		words += len(sentence)
	}
	return card.Data{Name: d.Name, Sentences: len(d.Sentences), Words: words, Skipped: d.Skipped}
}

// holdOut moves every tenth sentence, or as few as make 2,000, to a dev set.
func (d *Data) holdOut() (train, dev Data, err error) {
	const share, most = 10, 2000
	if len(d.Sentences) < 2 {
		return train, dev, errors.New("one sentence is too few to hold some out; give a dev set")
	}
	every := min(max(share, len(d.Sentences)/most), len(d.Sentences))
	train, dev = Data{Name: d.Name, Skipped: d.Skipped}, Data{Name: "held out of " + d.Name}
	for i, sentence := range d.Sentences {
		if (i+1)%every == 0 {
			dev.Sentences = append(dev.Sentences, sentence)
		} else {
			train.Sentences = append(train.Sentences, sentence)
		}
	}
	return train, dev, nil
}

// An input is one of the ways in which users' corpora are tagged.
type input struct {
	name        string
	upos, other bool
}

var inputs = []input{{"all tags", true, true}, {"UPOS", true, false}, {"no tags", false, false}}

// asInput returns unparsed copies of gold, tagged in the given ways in turn.
func asInput(gold [][]conllu.Word, ways ...input) [][]conllu.Word {
	sentences := make([][]conllu.Word, len(gold))
	for s, words := range gold {
		way := ways[s%len(ways)]
		sentences[s] = make([]conllu.Word, len(words))
		for i, w := range words {
			given := &sentences[s][i]
			if given.Form = w.Form; way.upos {
				given.UPOS = w.UPOS
			}
			if way.other {
				given.XPOS, given.Feats = w.XPOS, w.Feats
			}
		}
	}
	return sentences
}
