"""Marks entities with the spaCy model that is named.

A line of input is a sentence, with tabs between its words. A line of output has each word's mark.
"""

import sys

import spacy
from spacy.tokens import Doc

# spaCy's models have their own types. Any that is not a person, place or organisation is left out.
TYPES = {
    "PER": "PER",
    "PERSON": "PER",
    "PRS": "PER",
    "LOC": "LOC",
    "GPE": "LOC",
    "GPE_LOC": "LOC",
    "FAC": "LOC",
    "ORG": "ORG",
    "GPE_ORG": "ORG",
}

nlp = spacy.load(sys.argv[1])
lines = sys.stdin.buffer.read().decode().rstrip("\n").split("\n")
sentences = (line.split("\t") for line in lines)
docs = (
    Doc(nlp.vocab, words=words, sent_starts=[i == 0 for i in range(len(words))])
    for words in sentences
)
for doc in nlp.pipe(docs):
    print(
        "\t".join(
            f"{word.ent_iob_}-{TYPES[word.ent_type_]}" if word.ent_type_ in TYPES else ""
            for word in doc
        )
    )
