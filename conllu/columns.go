package conllu

// Columns is a set of the columns that are predicted only on request.
type Columns uint8

// The members of Columns.
const (
	Lemma Columns = 1 << iota
	XPOS
	Feats
)
