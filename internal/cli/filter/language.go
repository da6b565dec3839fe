package filter

import (
	"fmt"

	"github.com/conllu-parse/conllu-parse/internal/builtin"
)

// warnOfPoorFit watches a model whose language is not known. It takes two signs together,
// since a list of names has few common words and a hard text divides the directions.
func (j *Job) warnOfPoorFit(final bool) {
	const fewestWords, lowAgreement, fewCommon = 100, 0.78, 0.6
	t := &j.Files.Totals
	if j.Models.Members[0].Language != "" || j.warned["foreign"] || !final && t.Words < enoughWords {
		return
	}
	agreement, common := float64(t.AgreedHeads)/float64(t.Words), 100*float64(t.CommonWords)/float64(t.Words)
	divided, usual := t.AgreedHeads > 0 && agreement < lowAgreement, j.only.CommonShare
	switch {
	case 2*t.ForeignWords > t.Words:
		j.warnOnce("foreign", fmt.Sprintf("%d of the first %d words are unlike any that the model knows; %s", t.ForeignWords, t.Words, j.advice()))
	case t.Words >= fewestWords && divided && (usual == 0 || common < fewCommon*usual):
		j.warnOnce("foreign", fmt.Sprintf("the model's two directions agree on only %.0f%% of the first %d heads, so its trees will be poor; %s",
			100*agreement, t.Words, j.advice()))
	}
}

func (j *Job) advice() string {
	// English is also what unclear text is taken for.
	if language := j.survey.Commonest(); language != "" && language != builtin.Default {
		return fmt.Sprintf("the text looks like %s, and %s", builtin.LanguageName(language), builtin.Remedy(language))
	}
	return "if this is another language, choose one that `conllu-parse models` lists, or train a model for it, and name it with --model"
}
