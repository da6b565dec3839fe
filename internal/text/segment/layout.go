package segment

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
	"github.com/conllu-parse/conllu-parse/internal/text/unicode"
)

// A block is a run of lines that no sentence crosses the ends of: a heading, a list
// item, or some wrapped prose. Each is segmented as a text of its own.

// blockEnd returns the number of the line after the block that starts at s.lines[first].
func (s *Segmenter) blockEnd(first int) int {
	if s.LineEnds == LineEndsSpace {
		return len(s.lines)
	}
	end := first + 1
	for end < len(s.lines) && s.LineEnds == LineEndsAuto && !s.startsBlock(first, end) {
		end++
	}
	return end
}

// startsBlock reports whether line i starts a block, when the one before it is in a
// block that starts at first.
func (s *Segmenter) startsBlock(first, i int) bool {
	above, below := s.lines[i-1].text, s.lines[i].text
	switch {
	case s.lines[i].afterBlank, isMarkupLine(above), isMarkupLine(below):
		return true
	case markerOf(below) != noMarker:
		return s.startsItem(first, i)
	case !strings.ContainsFunc(above, unicode.IsLetter) && !strings.ContainsFunc(below, unicode.IsLetter):
		return true // rows of figures
	}
	aboveOpensSentence := i-1 == first || i-2 >= first && endsInTerminalMark(s.lines[i-2].text)
	return s.standsAlone(i-1, aboveOpensSentence)
}

// Lengths in characters.
const (
	longestHeading = 80
	narrowLine     = 32 // hardly any text is wrapped to so few
)

// isHeading reports whether line i, which is a whole block, is a heading or a short item.
// A paragraph of one line with no marker may be anything.
func (s *Segmenter) isHeading(i int) bool {
	text := s.lines[i].text
	return s.LineEnds == LineEndsAuto && (len(s.lines) > 1 || isMarkupLine(text) || markerOf(text) != noMarker) &&
		s.lines[i].characters() <= longestHeading
}

var markupLine = regexp.MustCompile("^(#{1,6}[ \t]|```|~~~|\\|.*\\|$|[-=*_~][-=*_~ ]{2,}$)")

// isMarkupLine reports a heading, a fence, a table's row or a rule, as Markdown has them.
func isMarkupLine(text string) bool {
	return strings.IndexByte("#`~|-=*_", text[0]) >= 0 && markupLine.MatchString(text)
}

// A marker is the kind of sign that starts a list item.
type marker uint8

const (
	noMarker     marker = iota
	bulletMarker        // a sign that has no other use
	dashMarker          // a dash or an asterisk, which prose has too
	numberMarker        // "1.", "2.3", "4)", "(b)" or "iv."
)

const (
	bullets = "•◦▪▫■□●○◆◇‣⁃►▶▸➤➢→✓✔☐☑※・·\uf0b7\uf0a7" // the last two are those of word processors' fonts
	dashes  = "-*+–—"
)

// itemCounter is a number such as "2" or "2.1", a letter, or a Roman numeral.
const itemCounter = `(\d{1,3}(\.\d{1,3})*|[a-zA-Zа-иА-Иα-κ]|[ivx]{2,4}|[IVX]{2,4})`

var itemNumber = regexp.MustCompile(`^(` + strings.Join([]string{
	`\(?` + itemCounter + `(\.?\)|\.)\s`, // "1. ", "b) " or "(iv) "
	`\d{1,2}(\.\d{1,2})+(\s+\p{Lu}|$)`,   // "2.3 Results"
	// The next three are Chinese and Japanese.
	`（?[\d０-９一二三四五六七八九十]{1,3}[、．）]`,
	`[①-⑳]`,
	`\d{1,2}\.[\p{Han}\p{Katakana}\p{Hiragana}]`,
	`\[\d{1,3}\]\s`, // "[12] "
}, "|") + `)`)

func markerOf(text string) marker {
	const longestNumber = 16 // bytes up to the mark that ends it
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first >= utf8.RuneSelf && strings.ContainsRune(bullets, first):
		return bulletMarker
	case strings.ContainsRune(dashes, first) && startsWith(text[size:], unicode.IsSpace):
		return dashMarker
	case unicode.IsLetter(first) && !strings.ContainsAny(text[:min(len(text), longestNumber)], ".)、．）"):
		return noMarker // spares most lines the search
	case itemNumber.MatchString(text):
		return numberMarker
	}
	return noMarker
}

// startsItem judges a line that starts like a list item. Wrapped prose may do so by
// chance, with a dash, an initial or an ordinal.
func (s *Segmenter) startsItem(first, i int) bool {
	const reach = 4 // lines in which to look for the next item
	above, below := s.lines[i-1].text, s.lines[i].text
	kind := markerOf(below)
	if kind == bulletMarker || strings.HasSuffix(above, ":") || strings.HasSuffix(above, "：") {
		return true
	}
	// The marker may be the initial of a name, as in "J. Smith".
	isInitial := startsWith(below, unicode.IsUpper) && strings.HasPrefix(below[len(leadingWord(below)):], ".")
	inList := markerOf(s.lines[first].text) == kind
	if inList && startsWith(s.lines[first].text, unicode.IsLetter) == startsWith(below, unicode.IsLetter) {
		return true
	}
	if s.needsContinuation(above) {
		return false
	}
	for next := i + 1; next < min(i+1+reach, len(s.lines)) && !isInitial; next++ {
		if markerOf(s.lines[next].text) == kind && (kind == numberMarker || next == i+1) {
			return true
		}
	}
	_, item, _ := strings.Cut(below, " ")
	isSpeechTag := kind == dashMarker && startsWith(item, unicode.IsLower)
	isHeading := i-1 == first && s.lines[first].characters() <= narrowLine && !s.hasVerb(above)
	return endsInTerminalMark(above) && !isSpeechTag || s.fillPercent(i-1) <= shortLine || isHeading && !isInitial
}

// Wrapping leaves a line short only if the next word would not have fitted. These are the
// most that a line may be filled, in percent, and still stand alone.
const (
	shortLine    = 60 // with no other evidence
	unfilledLine = 90 // with some
)

// standsAlone reports whether a block ends after line i, which has no markup. opensSentence says
// that a sentence starts with that line.
func (s *Segmenter) standsAlone(i int, opensSentence bool) bool {
	above, below := s.lines[i].text, strings.TrimLeftFunc(s.lines[i+1].text, isOpeningMark)
	switch {
	case !startsWith(below, isAlphanumeric), startsWith(below, isLowerCaseLetter), s.needsContinuation(above):
		return false
	case startsWith(below, isUnspacedLetter):
		return opensSentence && s.standsAloneUnspaced(i, below)
	case endsInTerminalMark(above) && strings.ContainsFunc(above, unicode.IsLower):
		return false // the model knows full stops better
	case opensSentence && (s.fillPercent(i) <= shortLine || s.looksLikeHeading(i, below)):
		return true
	}
	return s.fillPercent(i) <= unfilledLine && s.opensWithCapital(below) != noOpening
}

// looksLikeHeading judges a line that opens a sentence, and is too full for its length to tell.
func (s *Segmenter) looksLikeHeading(i int, below string) bool {
	const mostCaselessWords = 3
	above, length := s.lines[i].text, s.lines[i].characters()
	inCapitals := func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
	}
	opening := s.opensWithCapital(below)
	switch {
	case length > longestHeading:
		return false
	case inCapitals(above) && !inCapitals(below), opening == functionWordOpening:
		return true
	case s.hasVerb(above):
		return false
	case !startsWith(below, unicode.IsUpper):
		return len(strings.Fields(above)) <= mostCaselessWords && s.fillPercent(i) <= unfilledLine
	case opening == noOpening && s.entryOf(trailingWord(above)).tag() == adjectiveTag:
		return false // a name or a German noun follows its adjective
	}
	return endsInTerminalMark(below) && (opening != noOpening || length <= narrowLine) || s.fillPercent(i) <= unfilledLine
}

// An opening is how strongly a line's first word shows that a sentence starts.
type opening uint8

const (
	noOpening           opening = iota
	contentWordOpening          // it has a capital, though it seldom has one inside a sentence
	functionWordOpening         // and it is a word such as "The", which few names start with
)

func (s *Segmenter) opensWithCapital(text string) opening {
	word := leadingWord(text)
	if !startsWith(word, unicode.IsUpper) || strings.HasPrefix(text[len(word):], ".") && characters(word) == 1 {
		return noOpening
	}
	key := s.foldedKey(word)
	switch e := s.model.lexicon.find(key); {
	case !s.isMostlyLowerCase(key, e):
		return noOpening
	case e.isFunctionWord():
		return functionWordOpening
	}
	return contentWordOpening
}

// standsAloneUnspaced judges a line that opens a sentence, in a script without spaces.
// There a line may be broken anywhere, and so only its length can tell.
func (s *Segmenter) standsAloneUnspaced(i int, below string) bool {
	const shortUnspacedLine = 70 // percent
	above, fill := s.lines[i].text, s.fillPercent(i)
	isItem := markerOf(above) != noMarker && fill <= unfilledLine
	hasClauses := strings.ContainsFunc(above, func(r rune) bool { return scan.ShapeOf(r) == scan.Comma || scan.ShapeOf(r) == scan.WideStop })
	return (isItem || fill <= shortUnspacedLine && !hasClauses) && !s.splitsPhrase(above, below)
}

// isOpeningMark reports what may stand before a line's first word: a quotation mark, a bracket or Markdown's emphasis.
func isOpeningMark(r rune) bool {
	shape := scan.ShapeOf(r)
	return shape == scan.Apostrophe || shape == scan.Quote || shape.IsQuote() || shape == scan.OpeningBracket || r == '*' || r == '_'
}

// isLowerCaseLetter leaves out Georgian, which Unicode counts as lower case, and which opens a
// sentence with no capital.
func isLowerCaseLetter(r rune) bool { return unicode.IsLower(r) && !unicode.Is(unicode.Georgian, r) }

func isUnspacedLetter(r rune) bool { return scan.ShapeOf(r).IsUnspaced() }

// fillPercent returns how long a line would be with the next one's first word, as a percentage
// of the text's width.
func (s *Segmenter) fillPercent(i int) int {
	next := s.lines[i+1].text
	if end := strings.IndexFunc(next, func(r rune) bool { return unicode.IsSpace(r) || isUnspacedLetter(r) }); end >= 0 {
		next = next[:end]
	}
	return 100 * (s.lines[i].characters() + len(" ") + characters(next)) / s.widthNear(i)
}

// widthNear estimates the width of the text around a line: the median of the lines that
// were plainly wrapped, since the next starts in lower case, or else the longest line.
func (s *Segmenter) widthNear(i int) int {
	const reach = 3
	longest, wrapped := 0, make([]int, 0, 2*reach+1)
	for near := max(i-reach, 0); near < min(i+1+reach, len(s.lines)); near++ {
		length := s.lines[near].characters()
		longest = max(longest, length)
		if length > narrowLine && near+1 < len(s.lines) && startsWith(s.lines[near+1].text, isLowerCaseLetter) {
			wrapped = append(wrapped, length)
		}
	}
	if len(wrapped) == 0 {
		return longest
	}
	slices.Sort(wrapped)
	return wrapped[(len(wrapped)-1)/2]
}

func endsInTerminalMark(text string) bool {
	text = strings.TrimRightFunc(text, func(r rune) bool { return isCloser(scan.ShapeOf(r)) || scan.ShapeOf(r) == scan.Quote })
	last, _ := utf8.DecodeLastRuneInString(text)
	return scan.ShapeOf(last).IsTerminal()
}

// needsContinuation reports a line whose end needs more to follow: a comma, a hyphen, a title
// such as "Dr.", or a word such as "the", "of" or "and".
func (s *Segmenter) needsContinuation(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	if shape := scan.ShapeOf(last); shape == scan.Comma || shape == scan.OpeningBracket || shape.IsDash() || last == softHyphen {
		return true
	}
	word := trailingWord(strings.TrimSuffix(text, "."))
	if word == "" {
		return false
	}
	e := s.entryOf(word)
	if last == '.' {
		return e.tag() == leadingRole
	}
	return e.needsComplement() && !startsWith(word, unicode.IsUpper) && !s.model.lists.Postpositions
}

func (s *Segmenter) hasVerb(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetter(r) }) {
		if s.entryOf(word).isVerb() {
			return true
		}
	}
	return false
}

// splitsPhrase reports, of a script without spaces, that a particle touches a line end, or
// that a run of katakana or a known word lies across it.
func (s *Segmenter) splitsPhrase(above, below string) bool {
	const reach = 3 // characters on each side
	head, tail := []rune(unicode.NFC(trailingWord(above))), []rune(unicode.NFC(leadingWord(below)))
	if len(head) == 0 || len(tail) == 0 {
		return false
	}
	last, first := head[len(head)-1], tail[0]
	if s.model.lists.has(inParticles, keyOf(string(last))) || s.model.lists.has(inParticles, keyOf(string(first))) ||
		scan.ShapeOf(last) == scan.Katakana && scan.ShapeOf(first) == scan.Katakana {
		return true
	}
	for before := 1; before <= min(reach, len(head)); before++ {
		for after := 1; after <= min(reach, len(tail)); after++ {
			if s.entryOf(string(head[len(head)-before:])+string(tail[:after])).tokenShare() >= sometimes {
				return true
			}
		}
	}
	return false
}
