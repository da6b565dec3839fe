package train

import (
	"cmp"
	"strings"

	"github.com/conllu-parse/conllu-parse/spagomodel/card"
)

// A model that is fine-tuned is often given a few dozen sentences. These are the fewest words
// of dev that choose better than the defaults: the last epoch, and the base model's settings.
const (
	minWordsToChooseEpoch = 1000
	minWordsToRecalibrate = 5000
)

// devWords returns the size of both dev sets together.
func (j *Job) devWords() int { return j.Dev.Words + j.SilverDev.Words }

// keepsBaseSettings reports whether the decoders and the calibration stay those of the base model.
func (j *Job) keepsBaseSettings() bool { return j.Base != nil && j.devWords() < minWordsToRecalibrate }

// inheritTerms gives a fine-tuned model's card the licence, credit and note of its base, which
// still apply to it. Whatever the card states already comes first.
func inheritTerms(c, base *card.Card) {
	c.Licence = joinTerms(c.Licence, "; its base model is under ", base.Licence)
	c.Credit = joinTerms(c.Credit, " Its base model: ", base.Credit)
	c.Note = joinTerms(c.Note, " Its base model: ", base.Note)
}

func joinTerms(own, link, inherited string) string {
	if strings.Contains(own, inherited) || own == "" {
		return cmp.Or(own, inherited)
	}
	return own + link + inherited
}
