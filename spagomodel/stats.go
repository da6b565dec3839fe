package spagomodel

// Stats count what a Parser saw.
type Stats struct {
	Sentences, Words int

	// These are 0 unless both directions ran.
	AgreedHeads     int // words to which the unguided parsers gave the same head
	AgreedSentences int // sentences to which they gave the same tree
	Converged       int // sentences on which they agreed in the end

	ForeignWords int // words that are unknown, and spelled like no known word
	UnknownUPOS  int // words whose UPOS the model never saw
	Untagged     int // words with no tag that the model could use

	PlaceholderUPOS int // sentences of several words that are all tagged X
	CommonWords     int // words that are among the commonest of the model's language
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Sentences += other.Sentences
	s.Words += other.Words
	s.AgreedHeads += other.AgreedHeads
	s.AgreedSentences += other.AgreedSentences
	s.Converged += other.Converged
	s.ForeignWords += other.ForeignWords
	s.UnknownUPOS += other.UnknownUPOS
	s.Untagged += other.Untagged
	s.PlaceholderUPOS += other.PlaceholderUPOS
	s.CommonWords += other.CommonWords
}
