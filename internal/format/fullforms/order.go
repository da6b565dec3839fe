package fullforms

import (
	"errors"
	"strings"

	"github.com/conllu-parse/conllu-parse/conllu"
)

const headerAdvice = `name the columns in a first line, with "form" and "lemma" among them`

// The order of the columns is judged by so many of the first rows.
const (
	fewestJudged = 20
	mostJudged   = 5000
)

// An orderCheck notices a table without a header whose first two columns are not
// the form and the lemma. Many published lists have the lemma first.
type orderCheck struct {
	forms, lemmas map[string]bool
	rows          int
	related       int // the rows whose form has the first letter of its lemma
}

func (c *orderCheck) add(w conllu.Word) {
	if c.rows == mostJudged || w.Lemma == "_" {
		return
	}
	if c.rows == 0 {
		c.forms, c.lemmas = map[string]bool{}, map[string]bool{}
	}
	c.rows++
	c.forms[w.Form] = true
	c.lemmas[w.Lemma] = true
	if strings.ContainsRune(strings.ToLower(w.Form), []rune(strings.ToLower(w.Lemma))[0]) {
		c.related++
	}
}

func (c *orderCheck) verdict() error {
	switch {
	case c.rows < fewestJudged:
		return nil
	case 2*c.related < c.rows:
		return errors.New("the second column does not seem to hold lemmas; " + headerAdvice)
	case 4*len(c.lemmas) > 5*len(c.forms):
		return errors.New("the lemmas seem to stand before the forms; " + headerAdvice)
	}
	return nil
}
