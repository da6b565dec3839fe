"""Prints the CPU seconds that `Parser.pipe` takes over a text, the command's own included."""

import os
import sys
from pathlib import Path

import conllu_parse

paragraphs = Path(sys.argv[1]).read_text("utf-8").strip().split("\n\n")

start = os.times()
with conllu_parse.Parser("en") as parser:
    assert all(doc.sentences[0].words[0].upos for doc in parser.pipe(paragraphs))
print(sum(os.times()[:4]) - sum(start[:4]))
