"""Copying entity marks onto the treebank whose words they were made for."""

from difflib import SequenceMatcher
from pathlib import Path

from .conllu import FORM, MISC, InputError, Sentence, read
from .corpus import Example, read_entities
from .score import spans

# Another release of a treebank has changed a few words, but not this share of them.
_MAX_CHANGED = 0.02


def marked(treebank: Path, entities: Path) -> str:
    """The treebank with `NER=` in MISC. Both files must have the same sentences in order."""
    sentences = [sentence for sentence in read(treebank) if sentence.words]
    examples = list(read_entities(entities, ""))
    if len(sentences) != len(examples):
        raise InputError(f"{treebank} has {len(sentences)} sentences, {entities} {len(examples)}")
    matched = sum(map(_copy_marks, sentences, examples))
    if matched < (1 - _MAX_CHANGED) * sum(len(sentence.words) for sentence in sentences):
        raise InputError(f"{entities} has other words than {treebank}")
    return "".join(sentence.format() for sentence in sentences)


def _copy_marks(sentence: Sentence, example: Example) -> int:
    """Marks each entity whose two ends are in the sentence. Returns how many words match."""
    matcher = SequenceMatcher(None, example.forms, sentence.column(FORM), autojunk=False)
    places = {a + k: b + k for a, b, size in matcher.get_matching_blocks() for k in range(size)}
    for first, last, kind in spans(example.entities):
        if first in places and last in places:
            for i, word in enumerate(sentence.words[places[first] : places[last] + 1]):
                mark = f"NER={'I' if i else 'B'}-{kind}"
                word[MISC] = mark if word[MISC] == "_" else f"{word[MISC]}|{mark}"
    return len(places)
