package langid

import "slices"

// A Chooser chooses among some languages. It is safe for use by many goroutines.
type Chooser struct {
	identifier  *Identifier
	classes     []class // all that are scored
	candidates  []class
	isCandidate [mostClasses]bool
	headStart   [mostClasses]int
	fallback    class
	pooled      []class // the last of the classes, which stand for Unknown
}

// widelyWritten languages have a head start over their close relatives, which decides
// for text of a few words.
var widelyWritten = []string{"ar", "es", "nl", "pt", "ru", "zh"}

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
		if slices.Contains(widelyWritten, code) {
			c.headStart[k] = 3 * nat
		}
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
	// Two Latin words may be a borrowed phrase, and one Han character a symbol.
	if e.most <= hanCredit || e.latin && e.most+e.names*letterCredit <= 2*wordCredit {
		return c.fallback, c.fallback
	}
	leader, best := e.leader(), c.bestCandidate(e)
	candidate = c.fallback
	if c.fits(best, leader, e) && e.lead(best, c.fallback) >= c.leadToChoose(e) {
		candidate = best
	}
	if e.lead(leader, best) >= c.leadOverCandidates(leader, e) && e.lead(leader, c.fallback) >= c.leadToRefuse(leader, e) {
		return leader, candidate
	}
	return candidate, candidate
}

func (c *Chooser) bestCandidate(e *evidence) class {
	best := c.fallback
	for _, k := range c.candidates {
		if e.lead(k, best) > c.headStart[best]-c.headStart[k] {
			best = k
		}
	}
	return best
}

// fits reports whether a candidate explains the text well enough, beside the leader.
func (c *Chooser) fits(candidate, leader class, e *evidence) bool {
	if c.isOtherScript(e) { // where the fallback would be worse in any case
		return 3*e.credit[candidate] >= e.credit[leader]
	}
	return 4*e.credit[candidate] >= 3*e.credit[leader] && 5*e.credit[candidate] > 2*e.most
}

// leadOverCandidates returns the lead over the best of them that a class needs if it is not one.
func (c *Chooser) leadOverCandidates(k class, e *evidence) int {
	lead := 6*nat + e.most/32
	if slices.Contains(c.pooled, k) {
		return 2 * lead
	}
	return lead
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
		return letterCredit
	}
	return 8*nat + c.englishCredit(e)/3 + e.surplusNames()
}

// leadToRefuse returns the lead over the fallback that a class needs if it is no candidate.
func (c *Chooser) leadToRefuse(k class, e *evidence) int {
	switch {
	case c.isOtherScript(e):
		return 2 * wordCredit
	case !slices.Contains(c.pooled, k):
		return 16*nat + c.englishCredit(e) + e.surplusNames()
	case e.latin && 12*e.short < e.most: // a list of terms lacks the short words of prose
		return 64*nat + 3*c.englishCredit(e)
	}
	// Where there are names, there are user names too, which fit no language.
	return 32*nat + 2*c.englishCredit(e)/5 + e.names*2*nat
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
