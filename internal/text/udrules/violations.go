package udrules

// violations returns the enforced rules that word i violates with its tag, its arc
// to its head, or the number of its dependents. Crossing punctuation is checked
// apart, in punctuation.go.
func (t *tree) violations(i int32) set[rule] {
	w := &t.nodes[i]
	head := &t.nodes[w.head]
	found := tagViolations[w.relation][w.tag] | arcViolations[head.relation][w.relation]
	if i < w.head {
		found |= leftwardViolations[w.relation]
	}
	if w.relation == obl && nominalTags.has(head.tag) && nominalRelations.has(head.relation) {
		found.add(oblOfNominal)
	}
	if w.subjects() > 1 {
		found.add(oneSubject)
	}
	if w.roles[object] > 1 {
		found.add(oneObject)
	}
	if w.roles[passiveAux] > 0 && w.roles[activeSubject] > 0 {
		found.add(passiveAuxSubject)
	}
	if w.roles[passiveSubject] > 0 && w.roles[activeAux] > 0 && w.roles[passiveAux] == 0 {
		found.add(passiveSubjectAux)
	}
	if t.lemmaUse != nil && (w.tag == tagAUX || w.relation == cop) {
		found |= t.lemmaViolations(i)
	}
	// The rest reads FEATS, which is slow, and matters for few words.
	if found != 0 || w.isContinuation() || w.isFlatForeign || w.isContinued() {
		found = t.withExceptions(i, found) | t.expressionViolations(i)
	}
	return found & t.enforced
}

// lemmaViolations checks the lemma of an AUX or a cop against the language's lists.
func (t *tree) lemmaViolations(i int32) set[rule] {
	w := &t.nodes[i]
	var found set[rule]
	use := t.lemmaUse(&t.words[i-1], tagNames[w.tag])
	if w.tag == tagAUX && !use.Auxiliary {
		found.add(auxLemma)
	}
	if w.relation == cop && !use.Copula {
		found.add(copLemma)
	}
	return found
}

func (w *node) subjects() int32 { return w.roles[activeSubject] + w.roles[passiveSubject] }

// isContinued reports whether the word has a fixed or goeswith dependent.
func (w *node) isContinued() bool { return w.roles[fixedPart] > 0 || w.roles[goeswithPart] > 0 }

// countViolations counts each subject or object too many as one violation, so that
// going from three subjects to two is progress.
func (t *tree) countViolations(i int32) int32 {
	w, found := &t.nodes[i], t.violations(i)
	count := found.size()
	const counted = 2 // the one that is allowed, and the one that found stands for
	if found.has(oneSubject) {
		count += w.subjects() - counted
	}
	if found.has(oneObject) {
		count += w.roles[object] - counted
	}
	return count
}

// withExceptions corrects what the tables found for the exceptions that UD makes.
func (t *tree) withExceptions(i int32, found set[rule]) set[rule] {
	w := &t.nodes[i]
	head := &t.nodes[w.head]
	// The tag is judged again, this time with any ExtPos.
	found &^= tagViolations[w.relation][w.tag]
	found |= t.extPosViolations(i)
	if w.roles[goeswithPart] > 0 { // an advmod that is written apart may have any tag
		found.remove(advmodTag)
	}
	negatesHead := w.relation == advmod && head.relation != punct && t.isNegation(i)
	modifiesPossessive := head.relation == det && underPossessive.has(w.relation) && t.probablyHas(w.head, possessive)
	if negatesHead || modifiesPossessive {
		found &^= arcViolations[head.relation][w.relation]
	}
	return found
}

// extPosViolations checks word i's tag against its relation. The first word of a
// fixed expression is judged by the feature ExtPos, the tag of the whole
// expression, in place of its UPOS.
func (t *tree) extPosViolations(i int32) set[rule] {
	w := &t.nodes[i]
	violationsAs := func(upos tag) set[rule] {
		found := tagViolations[w.relation][upos]
		if upos == tagPROPN && w.roles[fixedPart] > 0 {
			found.add(fixedTag)
		}
		return found
	}
	if given := TraitsOf(t.words[i-1].Feats).extPos(); given != otherTag {
		return violationsAs(given)
	}
	if w.roles[fixedPart] == 0 {
		return violationsAs(w.tag)
	}
	if !w.fillFeats || t.enforced&setOf(fixedExtPos, fixedHeadTag) == 0 {
		return 0 // it is ExtPos that is missing, and the tag may well be right
	}
	for _, traits := range t.writable[w.tag] {
		if extPos := traits.extPos(); extPos != otherTag && violationsAs(extPos)&t.enforced == 0 {
			return 0 // Need will ask for such an ExtPos
		}
	}
	return violationsAs(w.tag)
}

// expressionViolations checks the rules for fixed, goeswith and flat:foreign.
func (t *tree) expressionViolations(i int32) set[rule] {
	w, word := &t.nodes[i], &t.words[i-1]
	var found set[rule]
	if w.isFlatForeign && (!t.mayBeForeign(i) || !t.mayBeForeign(w.head)) {
		found.add(foreignTags)
	}
	if w.relation == fixed && i > w.head && !t.continues(i, t.skipPunctuation(i, leftwards)) {
		found.add(fixedGap)
	}
	if w.roles[goeswithPart] > 0 && !t.mayHave(i, typo) {
		found.add(goeswithTypo)
	}
	if w.relation == goeswith && i > w.head && (!t.continues(i, i-1) || t.nodes[i-1].joined) {
		found.add(goeswithGap)
	}
	if w.relation == goeswith && (word.Feats != "" || word.Lemma != "") {
		found.add(goeswithBare)
	}
	return found
}

func (t *tree) mayBeForeign(i int32) bool { return t.nodes[i].tag == tagX && t.mayHave(i, onlyForeign) }

// mayHave reports whether word i has a trait, can be given it, or has no FEATS to judge by.
func (t *tree) mayHave(i int32, trait Traits) bool {
	if w := &t.nodes[i]; w.fillFeats {
		return t.canWrite(w.tag, Need{has: trait})
	}
	feats := t.words[i-1].Feats
	return feats == "" || TraitsOf(feats)&trait != 0
}

// probablyHas reports whether word i has a trait, or will stay without FEATS and has a tag that
// allows the trait. Unlike mayHave it is false for a word whose FEATS is still to be
// predicted: to satisfy a rule, such a word would have to be forced to have the trait.
func (t *tree) probablyHas(i int32, trait Traits) bool {
	if feats := t.words[i-1].Feats; feats != "" {
		return TraitsOf(feats)&trait != 0
	}
	return !t.nodes[i].fillFeats && t.canWrite(t.nodes[i].tag, Need{has: trait})
}

// isNegation reports whether word i, an advmod, is a word like "not". A particle
// whose FEATS is still to be predicted is taken for one, since nearly all are.
func (t *tree) isNegation(i int32) bool {
	w := &t.nodes[i]
	if w.tag == tagPART && w.fillFeats {
		return t.mayHave(i, negative)
	}
	return (w.tag == tagPART || w.tag == tagADV) && t.probablyHas(i, negative)
}

// continues reports whether word i belongs to the same expression as an earlier word.
func (t *tree) continues(i, earlier int32) bool {
	w, other := &t.nodes[i], &t.nodes[earlier]
	return earlier == w.head || other.head == w.head && other.relation == w.relation
}

// Steps through a sentence.
const (
	leftwards  = -1
	rightwards = 1
)

// skipPunctuation returns the nearest word to one side of word i that is not
// punctuation. It stops early at the sentence's edge, after a long run of
// punctuation and, going left, at word i's head.
func (t *tree) skipPunctuation(i, step int32) int32 {
	const longestRun = 8
	head := t.nodes[i].head
	for range longestRun {
		if i+step < 1 || i+step > t.lastWord() {
			break
		}
		i += step
		if t.nodes[i].relation != punct || step == leftwards && i == head {
			break
		}
	}
	return i
}
