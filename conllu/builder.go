package conllu

// A Builder makes sentences in memory that it reuses after Reset, so that nothing is
// allocated for each word. The zero value is ready for use.
//
// When one of its slices grows, earlier sentences stay behind in the old one, where
// they remain valid.
type Builder struct {
	sentences []Sentence
	tokens    []Token
	words     []Word

	// Where the current document and the current sentence start in those slices.
	firstSentence, firstToken, firstWord int
}

// Words returns the words of the current sentence so far.
func (b *Builder) Words() []Word { return b.words[b.firstWord:] }

// AddWord adds a word to the current sentence. The result is valid until the next call.
func (b *Builder) AddWord(form string) *Word {
	b.words = append(b.words, Word{})
	w := &b.words[len(b.words)-1]
	w.Form = form
	return w
}

// HasLooseWords reports whether words have been added since the last token.
func (b *Builder) HasLooseWords() bool { return len(b.Words()) > b.wordsInTokens() }

func (b *Builder) wordsInTokens() int {
	if len(b.tokens) == b.firstToken {
		return 0
	}
	return b.tokens[len(b.tokens)-1].End
}

// AddToken makes a token of the words that have been added since the last token. The
// result is valid until the next call.
func (b *Builder) AddToken(form, after string) *Token {
	first := b.wordsInTokens()
	b.tokens = append(b.tokens, Token{})
	t, words := &b.tokens[len(b.tokens)-1], b.Words()
	t.Form, t.After, t.First, t.End = form, after, first, len(words)
	for i := first; i < len(words); i++ {
		words[i].Joined = after == "" || i+1 < len(words)
	}
	return t
}

// EndSentence adds the current sentence, which must have a token, to the current
// document. The result is valid until the next call.
func (b *Builder) EndSentence() *Sentence {
	tokens, words := len(b.tokens), len(b.words)
	b.sentences = append(b.sentences, Sentence{Tokens: b.tokens[b.firstToken:tokens:tokens], Words: b.words[b.firstWord:words:words]})
	b.firstToken, b.firstWord = tokens, words
	return &b.sentences[len(b.sentences)-1]
}

// EndDocument returns the sentences that have been ended since it was last called. The
// words of a sentence that has not been ended are dropped.
func (b *Builder) EndDocument() []Sentence {
	end := len(b.sentences)
	sentences := b.sentences[b.firstSentence:end:end]
	b.firstSentence, b.firstToken, b.firstWord = end, len(b.tokens), len(b.words)
	return sentences
}

// Reset lets go of all sentences, whose text would keep old input in memory.
func (b *Builder) Reset() {
	clear(b.sentences)
	clear(b.tokens)
	clear(b.words)
	*b = Builder{sentences: b.sentences[:0], tokens: b.tokens[:0], words: b.words[:0]}
}
