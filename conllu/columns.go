package conllu

// Columns is a set of the columns that are predicted only on request.
type Columns uint8

// The members of Columns.
const (
	Lemma Columns = 1 << iota
	XPOS
	Feats
)

// A DepsMode says what becomes of DEPS and of empty nodes, which belong to the old tree.
type DepsMode uint8

// The modes. All but DepsKeep leave out empty nodes.
const (
	DepsAuto     DepsMode = iota // the new tree's enhanced graph, for a sentence that had one
	DepsEnhanced                 // that graph for every sentence
	DepsKeep
	DepsClear
)
