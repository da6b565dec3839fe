import sys
from collections import Counter

import conllu_parse

DOERS = {"nsubj", "nsubj:xsubj", "obl:agent"}

deeds: Counter[tuple[str, str | None]] = Counter()
for doc in conllu_parse.read(sys.argv[1]):
    for person in (entity for entity in doc.entities if entity.label == "PER"):
        for head, deprel in person.root.arcs:
            verb = person.sentence.words[head - 1]
            if deprel in DOERS and verb.upos == "VERB":
                deeds[person.text, verb.lemma] += 1
for (name, lemma), count in deeds.most_common(20):
    print(count, name, lemma, sep="\t")
