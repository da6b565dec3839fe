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
	p.spelled = resized(p.spelled, b.Layout.Rows())
	readsUPOS := p.model.Card.Recipe.Reads(recipe.UPOS)
	for s, sentence := range p.sentences {
		if isPlaceholder(sentence.words) {
			p.stats.PlaceholderUPOS++
		}
		for i, spelled := range sentence.spelled {
			row := b.Layout.Row(s, i)
			p.spelled[row] = spelled
			p.setTags(row, &sentence.words[i], readsUPOS)
		}
	}
	// Only the stock engine reads a table of parameters as it is, and not folded.
	folded := !p.options.Stock || p.trunks[0].Embedding.Forms == nil
	for row, id := range b.Reader.FindAll(p.spelled) {
		b.Reader.UseFound(row, p.spelled[row])
		p.setForm(row, id, folded)
	}
	for i, t := range p.trunks {
		t.engine.encode(b, &p.engines[i])
	}
}

func (p *Parser) setTags(row int, w *conllu.Word, readsUPOS bool) {
	input := &p.batch.Inputs.Words[row]
	tags, known := p.batch.Reader.AppendTags(input.Tags[:0], w, readsUPOS)
	input.Tags = tags
	if !known {
		p.stats.UnknownUPOS++
	}
	if len(tags) == 0 {
		p.stats.Untagged++
	}
}

// isPlaceholder tells the X that some tools write for every word from the odd
// short sentence that a treebank tags so, such as a file's name.
func isPlaceholder(words []conllu.Word) bool {
	const fewest = 4
	return len(words) >= fewest && !slices.ContainsFunc(words, func(w conllu.Word) bool { return w.UPOS != "X" })
}

// setForm describes the reader's current word, whose row in the table of forms is id.
// If folded is set, a known word's row includes its affixes and its vector.
func (p *Parser) setForm(row int, id int32, folded bool) {
	r, input := &p.batch.Reader, &p.batch.Inputs.Words[row]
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
