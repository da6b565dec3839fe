package langid

// A Document follows the language of one document at a time, passage by passage.
// What it says depends on those passages alone.
type Document struct {
	chooser *Chooser
	passage passage

	evidence evidence
	current  class
	verdict  Verdict
	peakLead [mostClasses]int // the most by which current has led each class
	skipped  int              // passages since the last that was read
	settled  bool             // the last passage that was read confirmed a long lead
}

const (
	// longestLead bounds how far a language can fall behind, at about 300 words. So
	// texts that were joined into one document get their own language in the end.
	longestLead = 1200 * nat
	// In a settled document, only one passage in so many is read.
	settledStride = 8
)

// NewDocument returns a Document at its start.
func (c *Chooser) NewDocument() *Document {
	d := &Document{chooser: c}
	d.Reset()
	return d
}

// Clone returns a copy, for the same goroutine, that can read on alone.
func (d *Document) Clone() *Document {
	clone := *d
	return &clone
}

// Identify returns the verdict on a whole document.
func (c *Chooser) Identify(text string) Verdict { return c.NewDocument().Read(text) }

// Reset starts another document.
func (d *Document) Reset() {
	c := d.chooser
	fallback := c.identifier.codes[c.fallback]
	*d = Document{chooser: c, passage: d.passage, current: c.fallback, verdict: Verdict{Language: fallback, Candidate: fallback}}
}

// A Verdict is what is known of a document after one of its passages.
type Verdict struct {
	// Language is that of the document so far. It is a candidate, unless the text is
	// plainly in another language, which may be Unknown.
	Language string
	// Candidate is Language if that is one. Otherwise it is a candidate that is very like
	// that language, or else the fallback.
	Candidate string
	// Stray is the language of this passage alone, if it is plainly not the document's.
	Stray string
}

// Skip passes over the next passage if it need not be read, and reports whether it
// did. Otherwise the passage must be given to Read.
func (d *Document) Skip() bool {
	if !d.settled || d.skipped == settledStride-1 {
		return false
	}
	d.skipped++
	return true
}

// Read takes the next passage into account.
func (d *Document) Read(text string) Verdict {
	c, english := d.chooser, d.chooser.identifier.english
	d.skipped = 0
	d.passage.read(text, c.identifier)
	defer d.passage.release()
	if len(d.passage.words) == 0 {
		return d.verdict
	}

	credit := d.passage.plainEnglish()
	if credit > 0 && d.current == english {
		d.evidence.credit[english] += credit
		d.evidence.most += credit
		d.evidence.latin = true
		d.settled = d.evidence.credit[english] >= longestLead
		return d.verdict
	}
	d.boundLeads()
	e := c.examine(&d.passage, &d.evidence)
	d.evidence.add(&e, 1, 1)
	d.reconsider()

	verdict := d.verdict
	if own := e.leader(); d.isStray(own, &e) {
		verdict.Stray = c.name(own, &e)
	}
	d.settled = verdict.Stray == "" && d.evidence.credit[d.current] >= longestLead && d.evidence.leader() == d.current
	return verdict
}

// boundLeads halves old evidence once there is plenty, and records the current class's leads.
func (d *Document) boundLeads() {
	if d.evidence.most == 0 {
		return
	}
	if most := d.evidence.credit[d.evidence.leader()]; most > 2*longestLead {
		old := d.evidence
		d.evidence = evidence{}
		d.evidence.add(&old, 2*longestLead, most)
	}
	for _, k := range d.chooser.classes {
		d.peakLead[k] = max(d.peakLead[k], d.evidence.lead(d.current, k))
	}
}

// reconsider changes the document's language if the evidence is strong enough. The
// clearer the old language once was, the more is needed.
func (d *Document) reconsider() {
	const doubtfulLead = 8 * nat
	c := d.chooser
	proposed, candidate := c.judge(&d.evidence)
	clarity := max(d.peakLead[proposed]-doubtfulLead, 0)
	needed := 4 * clarity
	if proposed == c.fallback {
		needed = clarity / 2 // as after an epigraph
	}
	if proposed != d.current && d.evidence.lead(proposed, d.current) >= min(needed, longestLead/2) {
		d.current = proposed
		clear(d.peakLead[:])
	}
	d.verdict.Language = c.name(d.current, &d.evidence)
	if c.isCandidate[d.current] {
		candidate = d.current
	}
	d.verdict.Candidate = c.identifier.codes[candidate]
}

func (d *Document) isStray(own class, e *evidence) bool {
	const clearLead = 16 * nat
	codes := d.chooser.identifier.codes
	return codes[own] != codes[d.current] && e.lead(own, d.current) >= clearLead+e.credit[d.current]/2
}
