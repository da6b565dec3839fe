package filter

import (
	"errors"
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/format"
	"github.com/conllu-parse/conllu-parse/internal/format/compression"
	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
)

// enoughWords is the evidence needed to warn of a share before the input ends.
const enoughWords = 2000

// warnOnce gives a warning unless one of its kind has been given.
func (j *Job) warnOnce(kind, text string) {
	if !j.warned[kind] {
		j.warned[kind] = true
		j.Warn(text)
	}
}

func (j *Job) warnOfSetUp() {
	for _, line := range j.Files.SkipReports() {
		j.Warn(line)
	}
	for _, s := range j.Files.Sources {
		if s.Info.Mode().IsRegular() && s.Info.Size() == 0 && compression.ForName(s.Name) != nil {
			j.Warn(s.Name + " has no bytes at all, as after a failed download")
		}
	}
	plain, _ := compression.SplitName(j.Files.Output)
	if named, known := format.OfName(plain); known && named != format.Text && named != j.Stream.Formats.To {
		j.Warn(fmt.Sprintf("%s is named like %s but is written as %s; --to chooses the format", j.Files.Output, format.Names[named], format.Names[j.Stream.Formats.To]))
	}
	// A build without the assembly was asked to be slow.
	if kernel.Name() == "go" && j.UsesKernels && !askedForPlainGo {
		j.Warn("the plain Go kernels are running, which are many times slower; the fast ones need x86-64 with AVX2 and FMA, or arm64")
	}
}

// warnOfInput tells kinds apart by their cause, which leaves out the place.
func (j *Job) warnOfInput(err error) { j.warnOnce(errors.Unwrap(err).Error(), err.Error()) }

// needsTags reports whether the job has one model, which never trained without tags.
func (j *Job) needsTags() bool {
	return j.only != nil && j.only.Recipe.HideTags == 0 && len(j.only.Recipe.Tags) > 0
}

func (j *Job) warnOfTotals(final bool) {
	t := &j.Files.Totals
	mostly := func(count int) bool { return 2*count > t.Words && (final || t.Words >= enoughWords) }
	j.warnOfPoorFit(final)
	if t.PlaceholderUPOS > 0 {
		j.warnOnce("placeholder", "every word of a sentence has the UPOS X, and is believed; if X only stands for an unknown tag, give --retag or write _ there, or the trees will be poor")
	}
	switch {
	case t.UnknownUPOS > 0:
		j.warnOnce("tags", "the UPOS column has tags that the model never saw; they are kept, and their words are parsed as if untagged")
	case mostly(t.Untagged) && j.needsTags():
		j.warnOnce("tags", "most words lack the tags that this model always had in training, so its trees will be poor")
	}
}
