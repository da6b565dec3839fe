package langid

import "slices"

// A Chooser chooses among some languages. It is safe for use by many goroutines.
type Chooser struct {
	identifier  *Identifier
	classes     []class // all that are scored
	candidates  []class
	isCandidate [mostClasses]bool
	fallback    class
	pooled      []class // the last of the classes, which stand for Unknown
}

// Knows reports whether the identifier has learned a language.
func (id *Identifier) Knows(code string) bool {
	return code != Unknown && slices.Contains(id.codes, code)
}

// NewChooser returns a chooser among languages that the identifier knows, of which
// there must be at least one. The first is the fallback, for short or unclear text.
func (id *Identifier) NewChooser(candidates []string) *Chooser {
	c := &Chooser{
		identifier: id,
		fallback:   class(slices.Index(id.codes, candidates[0])),
	}
	for k, code := range id.codes {
		c.classes = append(c.classes, class(k))
		if code == Unknown {
			c.pooled = append(c.pooled, class(k))
		}
		if slices.Contains(candidates, code) {
			c.candidates = append(c.candidates, class(k))
			c.isCandidate[k] = true
		}
	}
	return c
}

// Without returns a chooser that does not score one language, which must not be a
// candidate. It shows how text fares in a language that was never learned.
func (c *Chooser) Without(code string) *Chooser {
	other := *c
	other.classes = slices.DeleteFunc(slices.Clone(c.classes), func(k class) bool { return c.identifier.codes[k] == code })
	return &other
}

// judge returns the class that some evidence speaks for, and the candidate that comes
// nearest to it. They are the same, unless the text is plainly in no candidate's language.
func (c *Chooser) judge(e *evidence) (judged, candidate class) {
	if e.latin && e.most <= 2*wordCredit { // two words may be a name or a borrowed phrase
		return c.fallback, c.fallback
	}
	leader, best := e.leader(), c.fallback
	for _, k := range c.candidates {
		if e.lead(k, best) > 0 {
			best = k
		}
	}
	candidate = c.fallback
	fits := 4*e.credit[best] >= 3*e.credit[leader] && 2*e.credit[best] > e.most-e.names
	if fits && e.lead(best, c.fallback) >= c.leadToChoose(e) {
		candidate = best
	}
	leadOverCandidates := 6*nat + e.most/32
	if e.lead(leader, best) >= leadOverCandidates && e.lead(leader, c.fallback) >= c.leadToRefuse(leader, e) {
		return leader, candidate
	}
	return candidate, candidate
}

// isOtherScript reports whether the text has no word that could be the fallback's or a name.
func (c *Chooser) isOtherScript(e *evidence) bool { return !e.latin && e.credit[c.fallback] == 0 }

// englishCredit returns the credit of English if that is the fallback. Jargon and slang
// look a little like many languages, and are mostly met in English. So English is left
// only for a language whose lead grows with this credit.
func (c *Chooser) englishCredit(e *evidence) int {
	if c.fallback != c.identifier.english {
		return 0
	}
	return e.credit[c.fallback]
}

// leadToChoose returns the lead over the fallback that another candidate needs.
func (c *Chooser) leadToChoose(e *evidence) int {
	if c.isOtherScript(e) {
		return hanCredit + 1
	}
	// A list of names has a few words too, such as "de la".
	surplusNames := max(e.names-(e.most-e.names)/2, 0)
	return 8*nat + c.englishCredit(e)/3 + surplusNames
}

// leadToRefuse returns the lead over the fallback that a class needs if it is no candidate.
func (c *Chooser) leadToRefuse(k class, e *evidence) int {
	switch {
	case c.isOtherScript(e):
		return 2 * wordCredit
	case !slices.Contains(c.pooled, k):
		return 16*nat + c.englishCredit(e)/2
	case e.latin && 12*e.short < e.most: // a list of terms lacks the short words of prose
		return 64*nat + 3*c.englishCredit(e)
	}
	return 32*nat + 2*c.englishCredit(e)/5
}

// name returns the language of a class that evidence speaks for, or Unknown if it is
// only the nearest of those that do not fit.
func (c *Chooser) name(k class, e *evidence) string {
	if c.identifier.codes[k] == Unknown {
		learned := c.classes[:len(c.classes)-len(c.pooled)]
		k = slices.MaxFunc(learned, e.lead)
		if c.isCandidate[k] {
			return Unknown
		}
	}
	if !c.isCandidate[k] && 10*e.credit[k] < 7*e.most {
		return Unknown
	}
	return c.identifier.codes[k]
}
