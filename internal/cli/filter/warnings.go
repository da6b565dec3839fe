package filter

import (
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/corpus/compression"
)

// warnings notes which have been given: each comes once in a run.
type warnings struct{ foreign, tags bool }

// enoughWords is the evidence needed to warn of a share before the input ends.
const enoughWords = 2000

// WarnOfEmpty points out files that no compressor can have written.
func (j *Job) WarnOfEmpty(sources []Source) {
	for _, s := range sources {
		if s.Rereadable() && s.Info.Size() == 0 && compression.ForName(s.Name) != nil {
			j.Warn(s.Name + " has no bytes at all, as after a failed download")
		}
	}
}

// Finish gives the warnings that a short input has not yet brought about.
func (j *Job) Finish() { j.warn(true) }

func (j *Job) warn(final bool) {
	t := &j.Totals
	mostly := func(count int) bool { return 2*count > t.Words && (final || t.Words >= enoughWords) }
	if !j.warned.foreign && mostly(t.ForeignWords) {
		j.warned.foreign = true
		j.Warn(fmt.Sprintf("%d of the first %d words are unlike any that the model knows; "+
			"if this is another language, train a model for it and name it with --model", t.ForeignWords, t.Words))
	}
	if j.warned.tags {
		return
	}
	switch {
	case t.UnknownUPOS > 0:
		j.Warn("the UPOS column has tags that the model never saw; they are kept, and their words are parsed as if untagged")
	case j.Model.Card().Recipe.HideTags == 0 && len(j.Model.Card().Recipe.Tags) > 0 && mostly(t.Untagged):
		j.Warn("most words lack the tags that this model always had in training, so its trees will be poor")
	default:
		return
	}
	j.warned.tags = true
}
