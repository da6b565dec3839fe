package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// encode looks up the batch's words and runs the trunks over them.
func (p *Parser) encode() {
	b := &p.batch
	b.Reset()
	readsUPOS := p.model.Card.Recipe.Reads(recipe.UPOS)
	// Only the stock engine reads a table of parameters as it is, and not folded.
	folded := !p.options.Stock || p.trunks[0].Embedding.Forms == nil
	for s, sentence := range p.sentences {
		if isPlaceholder(sentence.words) {
			p.stats.PlaceholderUPOS++
		}
		for i, spelled := range sentence.spelled {
			row := b.Layout.Row(s, i)
			p.setForm(row, spelled, folded)
			input, known := &b.Inputs.Words[row], false
			if input.Tags, known = b.Reader.AppendTags(input.Tags[:0], &sentence.words[i], readsUPOS); !known {
				p.stats.UnknownUPOS++
			}
			if len(input.Tags) == 0 {
				p.stats.Untagged++
			}
		}
	}
	for _, t := range p.trunks {
		t.engine.encode(b)
	}
}

// isPlaceholder tells the X that some tools write for every word from the odd
// short sentence that a treebank tags so, such as a file's name.
func isPlaceholder(words []conllu.Word) bool {
	const fewest = 4
	return len(words) >= fewest && !slices.ContainsFunc(words, func(w conllu.Word) bool { return w.UPOS != "X" })
}

// setForm takes a known word's row to include its affixes and its vector if folded is set.
func (p *Parser) setForm(row int, spelled string, folded bool) {
	r, input := &p.batch.Reader, &p.batch.Inputs.Words[row]
	id := r.Word(spelled)
	if r.Common(id) {
		p.stats.CommonWords++
	}
	if id == r.Unknown() && r.IsNewAddress() {
		r.Word("Name") // for its shape alone
		input.Forms = r.AppendShape(append(input.Forms[:0], id))
		return
	}
	input.Forms = r.AppendShape(append(input.Forms[:0], id))
	if folded && id != r.Unknown() {
		return
	}
	before, vector := len(input.Forms), r.Vector()
	input.Forms = r.AppendAffixes(input.Forms)
	p.batch.SetVector(row, vector)
	if vector < 0 && id == r.Unknown() && r.Foreign(len(input.Forms)-before) {
		p.stats.ForeignWords++
	}
}
