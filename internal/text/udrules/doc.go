// Package udrules makes a parser's output obey the rules of Universal Dependencies
// (UD), such as "a verb has one subject" and "an aux is tagged AUX". It works on
// scores, and knows no network.
//
// In training, a Survey counts how often the treebank violates each rule in
// rules.go. The model saves the names of those that the treebank obeys. A model that
// must pass the validator saves all of the validator's rules, and its training data is
// first fitted to what the validator permits in the language (language.go, conform.go).
//
// In parsing, a Repairer is given a tree with each word's best relation and UPOS,
// and the scores of the others. It takes four steps:
//
//  1. It looks for violations (violations.go). Most sentences have none.
//  2. For each violation it lists the cells (a word's DEPREL, UPOS or HEAD) that could be
//     changed to remove it (candidates.go), and searches for the changes that lose least
//     score (search.go). Even if the model does not enforce the rules of one subject and
//     one object, it repairs their violations where that costs little.
//  3. It re-attaches punctuation that makes arcs cross (punctuation.go).
//  4. FEATS is predicted later, so it tells the caller what each word's FEATS must
//     have and lack (feats.go).
//
// Inside the package, words are numbered from 1 as in CoNLL-U, and 0 is the root's head.
package udrules
