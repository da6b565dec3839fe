package spagomodel

import (
	"slices"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/spagomodel/recipe"
)

// encode looks up the batch's words and runs the trunks over them.
func (p *Parser) encode() {
	b := &p.batch
	b.Layout.Reset(b.Lengths)
	b.inputOf = resized(b.inputOf, b.Layout.Rows())
	p.distinct.reset(b.Layout.Rows())
	for s, sentence := range p.sentences {
		if isPlaceholder(sentence.words) {
			p.stats.PlaceholderUPOS++
		}
		for i, spelled := range sentence.spelled {
			b.inputOf[b.Layout.Row(s, i)] = p.distinct.add(spelled, &sentence.words[i])
		}
	}
	b.Inputs.Reset(len(p.distinct.words), vectorWidth(p.model.Lexicon))
	readsUPOS := p.model.Card.Recipe.Reads(recipe.UPOS)
	// Only the stock engine reads a table of parameters as it is, and not folded.
	folded := !p.options.Stock || p.trunks[0].Embedding.Forms == nil
	for number, id := range b.Reader.FindAll(p.distinct.spelled) {
		b.Reader.UseFound(number, p.distinct.spelled[number])
		p.setForm(number, id, folded)
		p.setTags(number, readsUPOS)
	}
	for i, t := range p.trunks {
		t.engine.encode(b, &p.engines[i])
	}
}

// setTags describes the tags of a distinct word.
func (p *Parser) setTags(number int, readsUPOS bool) {
	input := &p.batch.Inputs.Words[number]
	tags, known := p.batch.Reader.AppendTags(input.Tags[:0], p.distinct.words[number], readsUPOS)
	input.Tags = tags
	if !known {
		p.stats.UnknownUPOS += p.distinct.counts[number]
	}
	if len(tags) == 0 {
		p.stats.Untagged += p.distinct.counts[number]
	}
}

// isPlaceholder tells the X that some tools write for every word from the odd
// short sentence that a treebank tags so, such as a file's name.
func isPlaceholder(words []conllu.Word) bool {
	const fewest = 4
	return len(words) >= fewest && !slices.ContainsFunc(words, func(w conllu.Word) bool { return w.UPOS != "X" })
}

// setForm describes a distinct word: the reader's current one, whose row in the table of
// forms is id. If folded is set, a known word's row includes its affixes and its vector.
func (p *Parser) setForm(number int, id int32, folded bool) {
	r, input := &p.batch.Reader, &p.batch.Inputs.Words[number]
	if r.Common(id) {
		p.stats.CommonWords += p.distinct.counts[number]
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
	p.batch.SetVector(number, vector)
	if vector < 0 && id == r.Unknown() && r.Foreign(len(input.Forms)-before) {
		p.stats.ForeignWords += p.distinct.counts[number]
	}
}
