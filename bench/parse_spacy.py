"""Fills in CoNLL-U with the spaCy model that is named, keeping its words and sentences."""

import sys

import spacy
from spacy.tokens import Doc

nlp = spacy.load(sys.argv[1], exclude=["ner"])
for block in sys.stdin.buffer.read().decode().strip("\n").split("\n\n"):
    rows = [line.split("\t") for line in block.split("\n")]
    words = [row for row in rows if row[0].isdecimal()]
    doc = Doc(
        nlp.vocab,
        words=[word[1] for word in words],
        spaces=["SpaceAfter=No" not in word[9] for word in words],
        sent_starts=[i == 0 for i in range(len(words))],
    )
    for word, token in zip(words, nlp(doc), strict=True):
        is_root = token.head == token
        word[2] = token.lemma_ or "_"
        word[3] = token.pos_
        word[5] = str(token.morph) or "_"
        word[6] = "0" if is_root else str(token.head.i + 1)
        word[7] = "root" if is_root else token.dep_
    sys.stdout.buffer.write(("".join("\t".join(row) + "\n" for row in rows) + "\n").encode())
