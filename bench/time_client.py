"""Prints the CPU seconds that `Parser.pipe` takes over a text, the command's own included.

Each paragraph is a document. Every word is built with all its fields, and the loop reads the
lemma of each. Starting the command is timed; starting Python and reading the file are not.
"""

import os
import sys
from pathlib import Path

import conllu_parse

paragraphs = Path(sys.argv[1]).read_text("utf-8").strip().split("\n\n")

start = os.times()
with conllu_parse.Parser(workers=1) as parser:
    lemmas = {word.lemma for doc in parser.pipe(paragraphs) for word in doc.words}
print(sum(os.times()[:4]) - sum(start[:4]))
assert len(lemmas) > 1
