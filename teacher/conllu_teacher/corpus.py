"""What a teacher learns from: treebanks, and words with entity marks."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .conllu import (
    DEPREL,
    FEATS,
    FORM,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    InputError,
    Sentence,
    numbered_lines,
    read,
)

ENTITY_TAGS = ("O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG", "I-ORG")
_MARK = "NER="
# FEATS that teach nothing, unlike "_", which teaches that a word has no features.
UNKNOWN_FEATS = ""
# Where fewer than this share of the finite verbs lack a Mood, those are slips.
_SLIP_SHARE = 0.05

Column = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """The files of one treebank."""

    name: str
    train: Path
    dev: Path | None = None
    model: str = ""  # the manifest's model that learns from it
    language: str = ""  # UD's code
    entities_train: Path | None = None
    entities_dev: Path | None = None
    marks: tuple[Path, ...] = ()  # CoNLL-U of which only the entity marks are learned
    ignores_own_marks: bool = False  # those in `train` and `dev`
    weight: int = 1


@dataclass(slots=True)
class Example:
    """A sentence by columns. A column that is empty teaches nothing."""

    treebank: str
    forms: Column
    heads: tuple[int, ...] = ()
    relations: Column = ()
    upos: Column = ()
    xpos: Column = ()
    feats: Column = ()
    lemmas: Column = ()
    entities: Column = ()


@dataclass
class Corpus:
    source: Source
    trees: list[Example]
    entities_only: list[Example] = field(default_factory=list)


def count_words(examples: Sequence[Example]) -> int:
    return sum(len(example.forms) for example in examples)


def load(source: Source) -> Corpus:
    """Reads the training data. Entity marks join the tree with the same words, if there is one."""
    corpus = Corpus(source, read_trees(source.train, source))
    if not corpus.trees:
        raise InputError(f"{source.train} has no sentences")
    _forget_moodless_verbs(corpus.trees)
    if source.entities_train:
        by_forms = {example.forms: example for example in corpus.trees}
        for marked in read_entities(source.entities_train, source.name):
            if marked.forms in by_forms:
                by_forms[marked.forms].entities = marked.entities
            else:
                corpus.entities_only.append(marked)
    for path in source.marks:
        corpus.entities_only += _read_marks(path, source.name)
    return corpus


def _forget_moodless_verbs(trees: list[Example]) -> None:
    """A teacher would repeat such slips on the forms that it knows least, those of dialogue."""

    def is_moodless(feats: str) -> bool:
        return "VerbForm=Fin" in feats and "Mood=" not in feats

    finite = [feats for tree in trees for feats in tree.feats if "VerbForm=Fin" in feats]
    if sum(map(is_moodless, finite)) < _SLIP_SHARE * len(finite):
        for tree in trees:
            tree.feats = tuple(UNKNOWN_FEATS if is_moodless(f) else f for f in tree.feats)


def _read_marks(path: Path, treebank: str) -> list[Example]:
    marked = [
        Example(treebank, tuple(sentence.column(FORM)), entities=_marked_tags(sentence))
        for sentence in read(path)
        if sentence.words
    ]
    if not _has_entity(marked):
        raise InputError(f"{path} has no entity marks")
    return marked


def _has_entity(examples: Sequence[Example]) -> bool:
    return any(tag != "O" for example in examples for tag in example.entities)


def read_trees(path: Path, source: Source) -> list[Example]:
    """Reads CoNLL-U. In a file with any `NER=` mark, a word without one is outside entities."""
    examples = [as_example(sentence, source.name) for sentence in read(path) if sentence.words]
    if source.ignores_own_marks or not _has_entity(examples):
        for example in examples:
            example.entities = ()
    return examples


def as_example(sentence: Sentence, treebank: str) -> Example:
    def column(index: int) -> Column:
        return tuple(sys.intern(word[index]) for word in sentence.words)

    return Example(
        treebank,
        forms=column(FORM),
        heads=tuple(sentence.heads()),
        relations=column(DEPREL),
        upos=column(UPOS),
        xpos=column(XPOS),
        feats=column(FEATS),
        lemmas=column(LEMMA),
        entities=_marked_tags(sentence),
    )


def _marked_tags(sentence: Sentence) -> Column:
    return tuple(_marked_tag(word[MISC]) for word in sentence.words)


def _marked_tag(misc: str) -> str:
    if _MARK not in misc:
        return "O"
    marks = (item.removeprefix(_MARK) for item in misc.split("|") if item.startswith(_MARK))
    return _known_tag(next(marks, "O").upper())


def _known_tag(tag: str) -> str:
    """Other kinds of entity than ours are outside."""
    return sys.intern(tag) if tag in ENTITY_TAGS else "O"


def read_entities(path: Path, treebank: str) -> Iterator[Example]:
    """Reads Universal NER's format, whose lines have a word's number, form and tag."""
    forms: list[str] = []
    tags: list[str] = []
    for place, line in [*numbered_lines(path), ("", "")]:
        if line.startswith("#"):
            continue
        if line.strip():
            cells = line.split("\t")
            if len(cells) < 3:
                raise InputError(f"{place}: a number, a form and a tag are needed")
            forms.append(sys.intern(cells[1]))
            tags.append(_known_tag(cells[2]))
        elif forms:
            yield Example(treebank, tuple(forms), entities=tuple(tags))
            forms, tags = [], []
