// Package segment cuts text into tokens and sentences and expands multiword
// tokens, in the way of the treebank that it learned from.
//
// # Terms
//
// A text is seen at four sizes. Most of the code passes indexes of these, and a range
// from first to end leaves out end.
//
//   - A cell is one character as a reader sees it (scan.Cell).
//   - An atom is a run of letters or digits, a punctuation mark or the like (scan.Atom). Its
//     shape is its class, and its key is a hash of its lower-cased text.
//   - A unit is a run of joined atoms. Nearly always it becomes one token.
//   - A block is a run of lines that is segmented by itself, such as a heading.
//
// Atoms and units have empty margins at both ends, so code looks a few places to either
// side without a test of the bounds.
//
// A model knows words from three sources. Its lexicon has an entry for each string of the
// treebank, its vocabulary has a usage for each word of raw text, and its lists are those
// of package languages. A user may add a WordList. The file of the flag --lexicon goes into
// the vocabulary, and not into the lexicon.
//
// # Layers
//
// There are three layers, and Segmenter.segment shows their order.
//
// The reading (reading.go, lines.go) is the text in the model's own spelling, with its
// broken words joined. Package scan groups it into atoms.
//
// The learned decisions are four linear models: which atoms join into a token (joins.go),
// how a row of characters without spaces divides into words (rows.go), which tokens are
// several words (multiword.go) and where sentences end (sentences.go). Each score is a
// hand-written prior plus learned weights. Saved weights are only right for the priors
// and features that they were trained with, so package scan, full_stops.go and every
// *_features.go and *_prior.go are frozen, with all that they call: a change must be
// guarded by a new version.
//
// In those files, each f.Add(a, b) is one feature template: the conjunction of a and b, or a
// alone if b is 0. A template is known by its place in its group, so their order is frozen
// too. Shifts only pack several small values into one argument, and min caps a value so that
// the rare large ones share a weight. l1, l2 and l3 are what stands to the left of the boundary,
// nearest first, and r1, r2 and r3 what stands to its right.
//
// Layout and the certainties, which are rules that hold whatever the treebank does, overrule
// those decisions (layout.go, certain_*.go, clitics.go, wordlist.go). They feed no feature,
// and so may change freely. That is why some cases, such as the full stop of an
// abbreviation, are judged both by a prior and by a certainty.
//
// The files train*.go make a model. docs/tokens.md has the method and the rules.
package segment
