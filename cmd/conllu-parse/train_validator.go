package main

import (
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/internal/train"
)

// validatorFlags tell train what UD's validator permits in a language.
type validatorFlags struct {
	folder, language string
	valid            bool
}

func (f *validatorFlags) define(set *pflag.FlagSet) {
	set.StringVar(&f.folder, "validator-data", "", "the `FOLDER` named data in UD's validator, for the case markers that DEPS may have")
	set.StringVar(&f.language, "validator-lang", "", "the language's `CODE` in that data")
	set.BoolVar(&f.valid, "valid", false, "obey all the validator's rules, even those that the treebank breaks")
}

func (f *validatorFlags) apply(job *train.Job) error {
	switch {
	case *f == validatorFlags{}:
		return nil
	case f.folder == "" || f.language == "":
		return usage("the validator's rules need both --validator-data and --validator-lang")
	case job.Base != nil:
		return usage("--validator-data does not go with --init: a tuned model keeps the rules of its base")
	}
	language, err := udrules.ReadLanguage(os.DirFS(f.folder), f.language)
	if err != nil {
		return fmt.Errorf("%s: %w", f.folder, err)
	}
	job.Corpus.UseValidator(language, f.valid)
	return nil
}
