package segment

import (
	"regexp"
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// judgeFullStop decides on the full stops of dates, ordinals and abbreviations.
func (s *Segmenter) judgeFullStop(p *place) verdict {
	atoms, stop := s.text.Atoms, p.terminal
	word := &atoms[stop-1]
	if p.isClosed() || atoms[stop].Gap != scan.NoGap || !word.Shape.IsAlphanumeric() {
		return undecided
	}
	if next := &atoms[p.next]; !next.Spaced() && (next.Shape.IsNumber() || next.Shape == scan.Upper) {
		return mustGoOn // "POSIX.1", "ASP.NET"
	}
	if word.Shape.IsNumber() || s.isRomanNumeral(stop-1) {
		return s.judgeNumber(p)
	}
	e, dotted := s.abbreviationBefore(stop)
	isAbbreviation := dotted || e&abbreviation != 0
	switch {
	case s.isLowerCase(p.next):
		if isAbbreviation || s.mayBeAbbreviation(stop-1) && s.usesCapitals(p.sentence) {
			return mustGoOn
		}
	case isAbbreviation && e.tag() != leadingRole && word.Shape.StartsLower() && atoms[stop-2].Shape.IsNumber():
		// After a number it is a unit, as in "1957 г.", and belongs to nothing that follows.
		if atoms[p.next].Spaced() && s.hasSentenceCapital(p.next) {
			return mustEnd
		}
	case atoms[p.next].Shape == scan.Title && s.isPersonalTitle(stop-1) && !s.hasSentenceCapital(p.next):
		return mustGoOn
	}
	return undecided
}

// mayBeAbbreviation reports a word that the language lists as one, though the treebank has it
// with no full stop, and the second letter of "И. о.". Any other must be short and not common,
// and look cut off or be missing from the vocabulary.
func (s *Segmenter) mayBeAbbreviation(i int) bool {
	const longestRare, longestUnknown = 4, 6
	a, e := &s.text.Atoms[i], s.states[i].entry
	if s.model.lists.has(inLeading, a.Key) || a.Shape == scan.Letter && s.text.Atoms[i-1].Shape == scan.Stop {
		return true
	}
	if a.Shape == scan.Upper || e.frequency() == often || a.Len() > longestUnknown || a.Len() > longestRare && e != 0 {
		return false
	}
	isMissing := s.model.hasVocabulary() && a.Shape.StartsLower() && s.model.vocabulary.find(a.Key) == 0
	return isMissing || looksTruncated(s.text.Slice(a.First, a.End))
}

// truncatedWord matches what looks like only the start of a word: up to three letters, four that
// are one closed syllable, or any that end with two consonants or "x".
var truncatedWord = regexp.MustCompile(strings.NewReplacer("V", "["+vowels+"]", "C", "[^"+vowels+"]").Replace(`^.{1,3}$|^CVVC$|^CCVC$|CC$|x$`))

const vowels = "aeiouyæøаеиоуыэюяієїαεηιουω"

func looksTruncated(word string) bool {
	return truncatedWord.MatchString(strings.Map(unicode.ToLower, spelling.WithoutDiacritics(word)))
}

// isPersonalTitle reports a capitalised word of one of two kinds. Either the language lists it as a
// leading abbreviation, even if it is a plain word in lower case. Or it is short and rare, and
// follows an article, as in "el Cnel."
func (s *Segmenter) isPersonalTitle(i int) bool {
	const longest, rareLogCount = 4, 2
	atoms, article := s.text.Atoms, s.states[i-1].entry
	isRare := s.states[i].entry.frequency() < sometimes && s.model.vocabulary.find(atoms[i].Key).logCount() <= rareLogCount
	hasArticle := s.model.lists.ArticledTitles && (article.tag() == determinerTag || article&multiword != 0)
	return atoms[i].Shape == scan.Title && (s.model.lists.has(inLeading, atoms[i].Key) || atoms[i].Len() <= longest && isRare && hasArticle)
}

// judgeNumber decides on a full stop after digits or a Roman numeral.
func (s *Segmenter) judgeNumber(p *place) verdict {
	atoms, number := s.text.Atoms, p.terminal-1
	if s.inHeading && number == s.units[p.sentence.first].first+1 && atoms[number].Spaced() {
		return mustGoOn // "Chapter 2. The Arrival"
	}
	if date := s.dateEnd(number); date > 0 {
		if p.next < date || !atoms[p.next].Shape.IsCapital() {
			return mustGoOn
		}
		return undecided
	}
	if !s.model.lists.DottedOrdinals || !atoms[number].Spaced() {
		return undecided
	}
	previous := s.states[number-1].entry
	switch {
	case s.isLowerCase(p.next) && s.usesCapitals(p.sentence):
		return mustGoOn
	case !atoms[p.next].Shape.IsCapital(), atoms[number].Shape == scan.FourDigits:
		return undecided
	case !atoms[number].Shape.IsNumber():
		return s.endsIfSentenceCapital(p.next) // "Wilhelm II. Norwegen"
	case previous.tag() == determinerTag && !s.opensSentence(p.next):
		return mustGoOn // "der 3. Mai"
	case atoms[number-1].Shape == scan.Title && number-1 > s.units[p.sentence.first].first && s.hasSentenceCapital(p.next):
		return mustEnd // "Gleis 2. Bitte"
	}
	return undecided
}

// dateEnd returns the end of the date such as "2024. 3. 15." or "15. 3. 2024" that a
// number is in, or 0.
func (s *Segmenter) dateEnd(number int) int {
	atoms := s.text.Atoms
	for first := max(number-(dateAtoms-1), scan.Margin); first <= number; first++ {
		if !atoms[first].Shape.IsNumber() || atoms[first+1].Shape != scan.Stop || !isSmallNumber(&atoms[first+2]) || atoms[first+3].Shape != scan.Stop {
			continue
		}
		if atoms[first+2].Gap != atoms[first+4].Gap {
			continue // "in 2007. 11.3. The next section"
		}
		if atoms[first].Shape == scan.FourDigits && isSmallNumber(&atoms[first+4]) || isSmallNumber(&atoms[first]) && atoms[first+4].Shape == scan.FourDigits {
			return first + dateAtoms
		}
	}
	return 0
}
