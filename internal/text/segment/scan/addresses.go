package scan

import (
	"strings"
	"unicode/utf8"
)

// address returns the end of the web or mail address whose first run of letters
// or digits is Cells[first:next], or 0. Cells before *searched are known to start
// no host or mailbox, which keeps the time linear.
func (t *Text) address(first, next int, searched *int) int {
	switch {
	case t.spells(next, "://") && t.Cells[first].Rune < utf8.RuneSelf && t.Cells[first].Shape != Digit:
		return t.pathEnd(first, next+len("://"))
	case t.spells(first, "mailto:") && t.Cells[next+1].Shape.IsAlphanumeric():
		return t.pathEnd(first, next+1)
	case t.spells(first, "www.") && t.Cells[next+1].Shape.IsAlphanumeric():
		end, _ := t.hostEnd(first, first)
		return t.withPath(first, end)
	case first < *searched:
		return 0
	}
	end := next
	for t.fits(first, end) && (t.isNamePart(end) || t.isAmong(end, "._-+") && t.isNamePart(end+1)) {
		end++
	}
	*searched = end
	if t.spells(end, "...@") { // as archives of mailing lists shorten a name
		end += len("...")
	}
	if t.Cells[end].Rune == '@' && t.isNamePart(end+1) {
		end, _ = t.hostEnd(first, end+1)
		return end
	}
	if *searched == next { // the name is a single run, and so no host's
		return 0
	}
	end, label := t.hostEnd(first, first)
	switch last := t.Slice(label, end); {
	case label <= first+2:
		return 0 // no full stop, or only an initial before it
	case isDomain(last, t.Cells[end].Rune == '/'):
		return t.withPath(first, end)
	case isFileType(last):
		return end
	}
	return 0
}

func isFileType(label string) bool {
	switch label {
	case "pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "txt", "csv", "htm", "html", "xml", "json", "php", "js", "py",
		"jpg", "jpeg", "png", "gif", "svg", "mp3", "mp4", "zip", "gz", "exe", "PDF", "DOC", "XLS", "JPG":
		return true
	}
	return false
}

// isDomain knows the last labels that are rarely a word after a missing space.
func isDomain(label string, beforePath bool) bool {
	switch label {
	case "com", "org", "net", "edu", "gov", "info", "biz", "io", "eu", "uk", "fr", "nl", "ru", "ua", "ch", "cn", "jp",
		"kr", "br", "pt", "dk", "lv", "ro", "rs", "tr", "vn", "za", "tw", "nz", "pl", "cz", "рф", "COM", "Com", "ORG":
		return true
	}
	return beforePath && len(label) == 2 && 'a' <= min(label[0], label[1]) && max(label[0], label[1]) <= 'z'
}

// spells reports whether the cells from i on start with a text in lower case.
func (t *Text) spells(i int, text string) bool {
	for _, r := range text {
		if t.Cells[i].Rune != r { // the Edge differs from every rune
			return false
		}
		i++
	}
	return true
}

func (t *Text) isAmong(i int, set string) bool { return strings.ContainsRune(set, t.Cells[i].Rune) }

func (t *Text) isNamePart(i int) bool {
	s := t.Cells[i].Shape
	return s == Lower || s == Upper || s == Digit
}

// hostEnd returns the end of the host's name that begins at start, and the start of its
// last label. Here and below, first is the first cell of the whole address.
func (t *Text) hostEnd(first, start int) (end, label int) {
	for end, label = start, start; t.fits(first, end); end++ {
		if t.isAmong(end, ".-_") && t.isNamePart(end+1) {
			if t.Cells[end].Rune == '.' {
				label = end + 1
			}
		} else if !t.isNamePart(end) {
			break
		}
	}
	return end, label
}

// withPath extends a host's name by any port, path or query.
func (t *Text) withPath(first, end int) int {
	if t.Cells[end].Rune == '/' || t.isAmong(end, ":?") && t.isNamePart(end+1) {
		return t.pathEnd(first, end)
	}
	return end
}

// pathEnd leaves out closing punctuation, and a bracket that the address did not open.
func (t *Text) pathEnd(first, start int) int {
	end, depth := start, 0
	for i := start; t.fits(first, i); i++ {
		c := t.Cells[i]
		switch {
		case t.isNamePart(i) || (c.Shape == Caseless || c.Shape.IsUnspaced()) && (t.isAmong(i-1, "/=_") || t.Cells[i-1].Rune >= utf8.RuneSelf):
			end = i + 1
		case !c.Shape.IsMark() || t.Source[c.Start] >= utf8.RuneSelf || t.isAmong(i, `"<>`):
			return end
		case c.Shape == OpeningBracket:
			depth++
		case c.Shape == ClosingBracket:
			depth--
			if depth < 0 {
				return end
			}
			end = i + 1
		case t.isAmong(i, "/=_#&%+~-"):
			end = i + 1
		}
	}
	return end
}

// handle returns the end of the mention or hashtag that starts at a cell, or 0.
func (t *Text) handle(first int) int {
	cells := t.Cells
	sign := cells[first].Rune
	if sign != '@' && sign != '#' || !cells[first+1].Shape.IsWord() {
		return 0
	}
	// It may touch another handle, as in "#one#two", but no other word.
	if first > 0 && cells[first-1].Shape.IsAlphanumeric() && t.Atoms[len(t.Atoms)-1].Shape != Handle {
		return 0
	}
	end := first + 1
	for t.fits(first, end) && (cells[end].Shape.IsAlphanumeric() || cells[end].Rune == '_' ||
		sign == '@' && t.isAmong(end, ".-") && t.isNamePart(end+1) && cells[end+1].Shape != Upper) {
		end++
	}
	return end
}

// emoticon returns the end of the sideways face or heart that starts at a cell, or 0.
func (t *Text) emoticon(first int) int {
	cells, end := t.Cells, first+1
	followsSpace := first == 0 || cells[first-1].Shape == Space
	switch eyes := t.Source[cells[first].Start]; {
	case eyes == '<' && followsSpace && t.Source[cells[end].Start:] != "" && t.Source[cells[end].Start] == '3' && t.looksLikeHeart(first):
		end++
	case eyes == ':' || eyes == ';' || eyes == '=':
		if t.isAmong(end, "-'") { // a nose or a tear
			end++
		}
		mouth := end
		if !t.isAmong(mouth, "()") && (!followsSpace || !t.isAmong(mouth, "dpo/|")) {
			return 0
		}
		for cells[end].Rune == cells[mouth].Rune && t.fits(first, end) {
			end++
		}
	default:
		return 0
	}
	isBlank := func(i int) bool { return cells[i].Shape == Edge || cells[i].Shape == Space }
	next := cells[end].Shape
	if isBlank(end) || next == Emoji || (next.IsTerminal() || next == Comma) && isBlank(end+1) {
		return end
	}
	return 0
}

// looksLikeHeart tells the heart "<3" from "less than 3", which has a word in lower case after
// it, as in "<3 days", or a lone character before it, as in "x <3".
func (t *Text) looksLikeHeart(first int) bool {
	next := min(first+3, len(t.Cells)-1)
	return t.Cells[next].Shape != Lower && (first < 3 || t.Cells[first-3].Shape != Space)
}
