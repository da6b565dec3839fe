"""A sentence and its parts. They have the fields of the command's JSONL, and are read from it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct


class Arc(NamedTuple):
    """An arc of the enhanced graph, into the word that has it. A `head` of 0 is the root."""

    head: int
    deprel: str


class Word(Struct, gc=False):
    """A row of CoNLL-U, with None for `_`. `document.text[start:end]` is the word or its token."""

    id: int
    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int | None
    deprel: str | None
    deps: str | None
    misc: str | None
    start: int
    end: int
    confidence: float | None = None

    @property
    def text(self) -> str:
        """The form, by the name that Stanza and spaCy use."""
        return self.form

    @property
    def arcs(self) -> list[Arc]:
        """`deps`, taken apart, less any arcs from empty nodes."""
        if self.deps is None:
            raise ValueError('no enhanced graph: parse with deps="enhanced" or --deps enhanced')
        arcs = (arc.partition(":") for arc in self.deps.split("|"))
        return [Arc(int(head), deprel) for head, _, deprel in arcs if "." not in head]

    @property
    def entity(self) -> str | None:
        """The word's place in a named entity, such as `B-PER` or `I-PER`."""
        mark = misc_value(self.misc, "NER")
        return None if mark == "O" else mark


class MultiwordToken(Struct, gc=False):
    """A token such as `don't`, which stands for the words with the ids `first` to `last`."""

    first: int
    last: int
    form: str
    misc: str | None
    start: int
    end: int


class Token(Struct):
    """A piece of the text as it was written: one word, or a multiword token."""

    text: str
    words: list[Word]
    start: int
    end: int


class Sentence(Struct, eq=False):
    """`comments` are the comment lines that a saved sentence had. Two sentences are equal
    whatever those and `lang` are, since not every format records them."""

    text: str
    start: int
    end: int
    words: list[Word]
    multiword_tokens: list[MultiwordToken]
    lang: str | None = None
    comments: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and self._analysis() == other._analysis()

    def _analysis(self) -> tuple[str, list[Word], list[MultiwordToken]]:
        return self.text, self.words, self.multiword_tokens

    @property
    def tokens(self) -> list[Token]:
        return [Token(part.form, words, part.start, part.end) for part, words in tokens_of(self)]

    @property
    def meta(self) -> dict[str, str]:
        """The comments by their keys. One without `=`, such as `# newpar`, has an empty value."""
        pairs = (comment[1:].partition("=") for comment in self.comments)
        return {key.strip(): value.strip() for key, _, value in pairs}

    def head_of(self, word: Word) -> Word | None:
        """None for the root."""
        return self.words[word.head - 1] if word.head else None

    def dependents_of(self, word: Word) -> list[Word]:
        return [other for other in self.words if other.head == word.id]


def tokens_of(sentence: Sentence) -> Iterator[tuple[Word | MultiwordToken, list[Word]]]:
    """Yields each token's own row, with its words."""
    multiword = {token.first: token for token in sentence.multiword_tokens}
    covered = 0
    for word in sentence.words:
        if token := multiword.get(word.id):
            covered = token.last
            yield token, sentence.words[token.first - 1 : token.last]
        elif word.id > covered:
            yield word, [word]


def misc_value(misc: str | None, key: str) -> str | None:
    if misc is None or key not in misc:
        return None
    items = (item.partition("=") for item in misc.split("|"))
    return next((value for name, _, value in items if name == key), None)


def nearest_root(words: list[Word], sentence: Sentence) -> Word:
    """The word that speaks for several. Arcs between groups that it speaks for make no cycle."""

    def depth(word: Word) -> int:
        arcs = 0
        while head := sentence.head_of(word):
            word = head
            arcs += 1
        return arcs

    return min(words, key=depth) if len(words) > 1 else words[0]
