"""A teacher's accuracy on gold words."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .corpus import Column, Example, Source, count_words, read_entities, read_trees
from .network import Teacher
from .predict import predict

_SCORED: dict[str, Callable[[Example], Sequence[object]]] = {
    # As in the official scorer, relations count without their subtypes.
    "LAS": lambda e: [(h, r.split(":")[0]) for h, r in zip(e.heads, e.relations, strict=True)],
    "UPOS": lambda e: e.upos,
    "XPOS": lambda e: e.xpos,
    "FEATS": lambda e: e.feats,
    "lemmas": lambda e: e.lemmas,
}


@dataclass
class DevSet:
    treebank: str
    trees: list[Example]
    entities: list[Example]


def dev_set(source: Source, words: int) -> DevSet:
    """A fixed sample of about `words` of a source's dev trees, and as many of its entities."""
    trees = read_trees(source.dev, source) if source.dev else []
    marked = [example for example in trees if example.entities]
    if source.entities_dev:
        marked = list(read_entities(source.entities_dev, source.name))
    return DevSet(source.name, _sample(trees, words), _sample(marked, words))


def _sample(examples: list[Example], words: int) -> list[Example]:
    share = min(1.0, words / max(1, count_words(examples)))
    return random.Random(0).sample(examples, round(share * len(examples)))


def scores(teacher: Teacher, dev: DevSet) -> dict[str, float]:
    """Each column's accuracy and the entities' F1, in per cent, where the set has them."""
    result = {}
    if dev.trees:
        pairs = _pairs(teacher, dev.trees)
        for name, column in _SCORED.items():
            cells = (zip(column(gold), column(ours), strict=True) for gold, ours in pairs)
            right = sum(a == b for sentence in cells for a, b in sentence)
            result[name] = 100 * right / count_words(dev.trees)
    if dev.entities:
        right = total = 0
        for gold, ours in _pairs(teacher, dev.entities):
            wanted, found = spans(gold.entities), spans(ours.entities)
            right += len(wanted & found)
            total += len(wanted) + len(found)
        result["entities"] = 200 * right / max(total, 1)
    return result


def _pairs(teacher: Teacher, gold: list[Example]) -> list[tuple[Example, Example]]:
    predictions = predict(teacher, [example.forms for example in gold], gold[0].treebank)
    return [(g, p.example) for g, p in zip(gold, predictions, strict=True)]


def spans(tags: Column) -> set[tuple[int, int, str]]:
    """Each entity's first word, last word and kind."""
    found: list[tuple[int, int, str]] = []
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and found and found[-1][1:] == (i - 1, tag[2:]):
            found[-1] = (found[-1][0], i, tag[2:])
        elif tag != "O":
            found.append((i, i, tag[2:]))
    return set(found)


def describe(result: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in result.items())
