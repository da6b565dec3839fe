package conll

import (
	"regexp"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/format"
)

// The keys under which annotations are written.
const (
	confidenceComment    = "parse_conf"
	confidenceItem       = "ParseConf"
	languageComment      = "lang"
	inputLanguageComment = "input_lang"
)

type writer struct{ options *format.Options }

// NewWriter writes CoNLL-U with its ten columns.
func NewWriter(o *format.Options) format.Writer { return writer{o} }

func (w writer) Append(dst []byte, d *conllu.Document) []byte {
	if d.Unparsed {
		return appendUnparsed(dst, d)
	}
	dst = append(dst, d.Comments...)
	for i := range d.Sentences {
		s := &d.Sentences[i]
		// Comments that came with a sentence already say what it opens.
		if i == 0 && s.Comments == "" {
			dst = appendOpenings(dst, d)
		}
		dst = w.appendSentence(dst, s, d.Language)
	}
	return dst
}

func appendUnparsed(dst []byte, d *conllu.Document) []byte {
	if d.Fault != nil {
		dst = format.AppendComment(appendOpenings(dst, d), "error", d.Fault.Error())
		dst = append(dst, `# unparsed = "`...)
	}
	dst = format.AppendInsideJSON(dst, d.Input)
	if !d.Unfinished {
		dst = append(dst, "\"\n\n"...)
	}
	return dst
}

// appendOpenings writes the comments that begin a document and a paragraph.
func appendOpenings(dst []byte, d *conllu.Document) []byte {
	if d.OpensDocument() {
		dst = appendFields(format.AppendNewdoc(dst, d.ID), d.Record)
	}
	if d.OpensParagraph() {
		dst = append(dst, "# newpar\n"...)
	}
	return dst
}

var (
	plainKey    = regexp.MustCompile(`\A[\pL\pN_][\pL\pN_.:-]*\z`)
	reservedKey = regexp.MustCompile(`\A(sent_id|text\z|newdoc|newpar|global\.|parse_conf\z|lang\z|parallel_id|meta::)`)
)

// appendFields writes a comment for each field of a record but its text.
func appendFields(dst []byte, r *conllu.Record) []byte {
	if r == nil {
		return dst
	}
	for _, f := range r.Fields {
		switch {
		case f.IsText:
		case !plainKey.MatchString(f.Name):
			dst = format.AppendComment(dst, string(format.AppendJSON(nil, f.Name)), f.Value)
		case reservedKey.MatchString(f.Name):
			dst = format.AppendComment(dst, "meta::"+f.Name, f.Value)
		default:
			dst = format.AppendComment(dst, f.Name, f.Value)
		}
	}
	return dst
}

func (w writer) appendSentence(dst []byte, s *conllu.Sentence, language string) []byte {
	dst = append(dst, s.Comments...)
	dst = append(append(dst, "# sent_id = "...), s.ID...)
	dst = append(s.AppendText(append(dst, "\n# text = "...)), '\n')
	if format.NamesLanguage(language) {
		dst = format.AppendComment(dst, languageComment, language)
	}
	if w.options.Confidence {
		dst = appendConfidenceComment(dst, s)
	}
	for i := range s.Tokens {
		dst = w.appendToken(dst, s, &s.Tokens[i])
	}
	return append(dst, '\n')
}

func appendConfidenceComment(dst []byte, s *conllu.Sentence) []byte {
	dst = append(dst, "# "+confidenceComment+" = "...)
	return append(format.AppendProbability(dst, s.Confidence()), '\n')
}

func (w writer) appendToken(dst []byte, s *conllu.Sentence, t *conllu.Token) []byte {
	if t.IsMultiword() {
		dst = append(format.AppendInt(dst, t.First+1), '-')
		dst = append(format.AppendInt(dst, t.End), '\t')
		dst = append(append(dst, t.Form...), "\t_\t_\t_\t_\t_\t_\t_\t"...)
		dst = append(endMisc(w.appendRange(startMisc(dst, t.Misc), t)), '\n')
	}
	for i := t.First; i < t.End; i++ {
		word := &s.Words[i]
		dst = append(format.AppendInt(dst, i+1), '\t')
		dst = append(append(dst, word.Form...), '\t')
		dst = appendCell(appendCell(dst, word.Lemma), word.UPOS)
		dst = appendCell(appendCell(dst, word.XPOS), word.Feats)
		dst = append(format.AppendHead(dst, word, "_"), '\t')
		dst = appendCell(appendCell(dst, word.Deprel), word.Deps)
		dst = startMisc(dst, word.Misc)
		if !t.IsMultiword() {
			dst = w.appendRange(dst, t)
		}
		dst = append(endMisc(appendMarks(dst, word, w.options)), '\n')
	}
	return dst
}

// appendMarks adds a word's entity mark and its confidence to MISC.
func appendMarks(dst []byte, w *conllu.Word, o *format.Options) []byte {
	if w.Entity != "" {
		dst = append(append(append(dst, format.EntityItem+"="...), w.Entity...), '|')
	}
	if o.Confidence {
		dst = append(format.AppendProbability(append(dst, confidenceItem+"="...), w.Confidence), '|')
	}
	return dst
}

func (w writer) appendRange(dst []byte, t *conllu.Token) []byte {
	if !w.options.Offsets {
		return dst
	}
	return append(format.AppendTokenRange(dst, t), '|')
}

// appendCell writes a value and the tab after it.
func appendCell(dst []byte, value string) []byte {
	if value == "" {
		return append(dst, '_', '\t')
	}
	return append(append(dst, value...), '\t')
}

// startMisc begins a MISC cell that has a bar after each item.
func startMisc(dst []byte, misc string) []byte {
	if misc == "" {
		return dst
	}
	return append(append(dst, misc...), '|')
}

// endMisc ends such a cell.
func endMisc(dst []byte) []byte {
	if dst[len(dst)-1] == '|' {
		return dst[:len(dst)-1]
	}
	return append(dst, '_')
}
