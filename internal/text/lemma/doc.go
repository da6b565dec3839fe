// Package lemma turns a form and its tags into a lemma. A table answers for a
// form that was seen with its UPOS. For any other, a log-linear model ranks the edit
// scripts that fit the form, as in Lemming (Müller et al. 2015), and then the ways to
// capitalise the result. Lemmatiser.answer shows those steps in order, and the files
// train*.go make a model. docs/lemmas.md has the method.
//
// A model has three tables, which hold hashes and no text:
//
//   - The form table has an entry for each reading of a form of the training text.
//   - The listings are entries from the list, which is the full-form lexicon of the flag
//     --lexicon. They are only evidence, which the weights may overrule.
//   - The headwords are the lemmas that are known to exist. Such a lemma is attested.
//
// A change replaces one end of a form, and a rule is a change with its counts. A script is a
// change for each end, and an edit is a script written as the numbers of its two rules.
// A shape says where a form has capitals, and a casing where its lemma has them.
//
// Gold words are the treebank's, and silver words are those that a model labelled.
package lemma
