"""Times spaCy's tagger and parser on the tokens of a CoNLL-U file."""

import sys
import time

import spacy
from spacy.tokens import Doc

nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
with open(sys.argv[1], encoding="utf-8") as corpus:
    blocks = corpus.read().strip().split("\n\n")
rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
docs = [Doc(nlp.vocab, words=[row[1] for row in sentence if row[0].isdigit()]) for sentence in rows]

start = time.process_time()
parsed = list(nlp.pipe(docs, batch_size=256))
print(time.process_time() - start)
assert all(doc.has_annotation("DEP") for doc in parsed)
