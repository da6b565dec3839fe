"""Prints the CPU seconds that spaCy, without NER, takes over the paragraphs of a text."""

import sys
import time
from pathlib import Path

import spacy

nlp = spacy.load("en_core_web_sm", exclude=["ner"])
paragraphs = Path(sys.argv[1]).read_text("utf-8").strip().split("\n\n")

start = time.process_time()
assert all(doc.has_annotation("LEMMA") for doc in nlp.pipe(paragraphs, batch_size=64))
print(time.process_time() - start)
