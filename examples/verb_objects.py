import sys
from collections import Counter
from pathlib import Path

import conllu_parse

texts = (path.read_text("utf-8-sig") for path in sorted(Path(sys.argv[1]).rglob("*.txt")))
with conllu_parse.Parser("en") as parser:
    sentences = (s for doc in parser.pipe(texts) for s in doc.sentences)
    objects = ((s.head_of(w), w) for s in sentences for w in s.words if w.deprel == "obj")
    pairs = Counter((verb.lemma, noun.lemma) for verb, noun in objects if verb)
for (verb, noun), count in pairs.most_common(20):
    print(count, verb, noun, sep="\t")
