package manifest

import (
	"fmt"
	"slices"
	"strings"
)

const (
	shareAlike3 = "CC BY-SA 3.0"
	shareAlike4 = "CC BY-SA 4.0"
)

// Licence returns the model's licence, which is its treebank's if that is the
// older share-alike one.
func (m Model) Licence() string {
	if m.Treebanks[0].Licence == shareAlike3 {
		return shareAlike3
	}
	return shareAlike4
}

// TreebankCredit names the model's treebanks and their annotators.
func (m Model) TreebankCredit() string {
	var treebanks []string
	for _, t := range m.Treebanks {
		treebanks = append(treebanks, fmt.Sprintf("%s %s (%s), annotated by %s", t.Name(), t.Release, t.Licence, t.Annotators))
	}
	return "Trained on " + strings.Join(treebanks, "; ") + "."
}

var vectorCredits = map[Vectors]string{
	GloVe:   "It holds values derived from GloVe vectors (PDDL 1.0) by Pennington, Socher and Manning.",
	Teacher: "It holds values derived from XLM-RoBERTa (MIT) by Conneau and others.",
}

// VectorCredit names the makers of the model's pretrained vectors, if it has any.
func (m Model) VectorCredit() string { return vectorCredits[m.Vectors] }

// Credit names those who made the model's data.
func (m Model) Credit() string {
	sentences := []string{m.TreebankCredit(), m.VectorCredit()}
	sentences = append(sentences, m.lexiconCredits...)
	if len(m.Text) > 0 {
		sentences = append(sentences, "The text that a model labelled, and that model's own data, are credited in models/LICENSE.")
	}
	return paragraph(sentences)
}

// Note says where the model's data is not the official training set.
func (m Model) Note() string {
	var sentences []string
	for _, t := range m.Treebanks {
		note := t.SplitNote()
		if note != "" && len(m.Treebanks) > 1 {
			note = t.Name() + ": " + note
		}
		sentences = append(sentences, note)
	}
	if len(m.Text) > 0 {
		sentences = append(sentences, "It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.")
	}
	return paragraph(sentences)
}

// Name returns the treebank's usual name, such as "UD English EWT".
func (t Treebank) Name() string { return strings.NewReplacer("_", " ", "-", " ").Replace(t.Repository) }

// SplitNote explains the treebank's split, unless it is plainly the official one.
func (t Treebank) SplitNote() string { return paragraph([]string{splitNotes[t.Split], t.Note}) }

func paragraph(sentences []string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}
