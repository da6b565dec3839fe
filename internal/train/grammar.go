package train

import (
	"context"

	"github.com/conllu-parse/conllu-parse/internal/text/udrules"
	"github.com/conllu-parse/conllu-parse/spagomodel"
)

// UseValidator limits the model's enhanced labels to those that UD's validator accepts
// in a language. With valid, the model obeys all the validator's rules, even where the
// treebank does not. Call it before any sentence is added.
func (c *Corpus) UseValidator(language *udrules.Language, valid bool) {
	c.graphs.Permits = language.PermitsEnhanced
	if valid {
		c.valid = language
	}
}

// trainGrammar adds what the model knows of enhanced graphs and of the validator's lists.
// A fine-tuned model keeps its base's, since a few sentences have few of the case markers.
func (j *Job) trainGrammar(ctx context.Context, m *spagomodel.Model) (err error) {
	c := &m.Card
	if j.Base != nil {
		m.Enhanced = j.Base.Enhanced
		c.Auxiliaries, c.Copulas = j.Base.Card.Auxiliaries, j.Base.Card.Copulas
		return nil
	}
	if language := j.Corpus.valid; language != nil {
		c.Rules = udrules.ValidatorRules(c.Rules)
		c.Auxiliaries, c.Copulas = language.Auxiliaries, language.Copulas
	}
	m.Enhanced, err = j.Corpus.graphs.Train(ctx, c.Recipe.Seed)
	return err
}
