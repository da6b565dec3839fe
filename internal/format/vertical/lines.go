// Package vertical reads and writes the files of CWB and Sketch Engine, which have a word
// or a tag on each line.
package vertical

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A lineKind is a kind of line in a vertical file.
type lineKind uint8

const (
	wordLine lineKind = iota
	blankLine
	glueTag
	sentenceTag
	sentenceEndTag
	paragraphTag
	paragraphEndTag
	documentTag
	documentEndTag
	entityTag // the start or the end of a named entity, as the writer marks it
	otherTag
)

// bounds reports whether a line of this kind cannot be inside a sentence.
func (k lineKind) bounds() bool { return k == sentenceTag || k >= paragraphTag && k <= documentEndTag }

// nameOf returns a tag's name, with the slash of an end tag.
func nameOf(tag string) string { return tag[1 : 2+strings.IndexAny(tag[2:], " />")] }

func isEmptyElement(tag string) bool { return strings.HasSuffix(tag, "/>") }

// classify takes a line's content, and returns it without the space around a tag.
func classify(line string) (lineKind, string) {
	if line != "" && line[0] > ' ' && line[0] != '<' {
		return wordLine, line
	}
	tag := strings.Trim(line, " \t")
	if tag == "" {
		return blankLine, ""
	}
	if len(tag) < len("<s>") || tag[0] != '<' || tag[len(tag)-1] != '>' || strings.Contains(tag, "\t") {
		return wordLine, line
	}
	switch name := nameOf(tag); name {
	case "g":
		return glueTag, tag
	case "s", "sentence":
		return sentenceTag, tag
	case "/s", "/sentence":
		return sentenceEndTag, tag
	case "p", "paragraph":
		return paragraphTag, tag
	case "doc", "text":
		return documentTag, tag
	case "/p", "/paragraph":
		return paragraphEndTag, tag
	case "/doc", "/text":
		return documentEndTag, tag
	case "ner", "/ner":
		return entityTag, tag
	default:
		if first := name[0]; 'a' <= first|0x20 && first|0x20 <= 'z' || strings.IndexByte("/?!_", first) >= 0 || first >= utf8.RuneSelf {
			return otherTag, tag
		}
	}
	return wordLine, line // such as <3>
}

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`, "&apos;", "'")

func unescaped(text string) string {
	if strings.IndexByte(text, '&') < 0 {
		return text
	}
	return entities.Replace(text)
}

var attribute = regexp.MustCompile(`\s([^\s=]+)=(?:"([^"]*)"|'([^']*)')`)

// attributeOf returns the value of one of a tag's attributes, or "".
func attributeOf(tag, name string) string {
	for _, match := range attribute.FindAllStringSubmatch(tag, -1) {
		if match[1] == name {
			return unescaped(match[2] + match[3])
		}
	}
	return ""
}
