"""What a parser returns, and what is read from saved output."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NotRequired, TypeAlias, TypedDict
from urllib.parse import quote

from ._conllu import sentence_lines
from ._phrases import Node, entity_ranges, noun_phrase_ranges
from ._sentence import Sentence, Word, nearest_root

Value: TypeAlias = "str | int | float | bool | list[Value] | dict[str, Value] | None"
"""Whatever JSON can hold."""


@dataclass(slots=True)
class Span:
    """A named entity or a noun phrase. `document.text[start:end]` is its `text`."""

    text: str
    label: str
    start: int
    end: int
    words: list[Word] = field(repr=False)
    sentence: Sentence = field(repr=False)

    @property
    def root(self) -> Word:
        """The word that links the span to the rest of its sentence."""
        return nearest_root(self.words, self.sentence)


class Row(TypedDict):
    """A word in a table. `sentence` counts from 1, like `id`."""

    document: str
    sentence: int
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
    entity: str | None
    head_form: str | None
    head_lemma: str | None
    head_upos: str | None
    start: int
    end: int
    confidence: NotRequired[float]


@dataclass(slots=True)
class Document:
    """Two documents are equal if their texts and sentences are."""

    text: str
    """The input or, if that was tokenised, its words with a space between each two."""
    sentences: list[Sentence]
    id: str = field(default="", compare=False)
    meta: dict[str, Value] = field(default_factory=dict, compare=False)
    """The other fields of a saved record, or the comments at a saved document's start."""
    error: str | None = field(default=None, compare=False)
    """Why the document, or a sentence of it, was refused and passed on."""
    first_sentence: int = field(default=1, compare=False, repr=False)
    """The number of its first sentence, which is not 1 in a later part of a huge document."""
    _entities_known: bool = field(default=True, compare=False, repr=False)

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    @property
    def lang(self) -> str | None:
        """The language of most of its sentences."""
        languages = Counter(sentence.lang for sentence in self.sentences)
        return languages.most_common(1)[0][0] if languages else None

    @property
    def entities(self) -> list[Span]:
        """People, places and organisations, with the labels `PER`, `LOC` and `ORG`."""
        if not self._entities_known:
            raise ValueError("entities were not looked for: make the parser with entities=True")
        return [
            self._span(sentence, indices, label)
            for sentence in self.sentences
            for indices, label in entity_ranges(word.entity for word in sentence.words)
        ]

    @property
    def noun_phrases(self) -> list[Span]:
        """Each noun or pronoun with the modifiers next to it, with the label `NP`."""
        return [
            self._span(sentence, indices, "NP")
            for sentence in self.sentences
            for indices in noun_phrase_ranges([_node(word) for word in sentence.words])
        ]

    def to_conllu(self, id_prefix: str | None = None) -> str:
        """Each `sent_id` is the prefix and the sentence's number. Without a prefix it starts
        with the document's id, and a saved sentence keeps the one that it had."""
        lines = []
        for number, sentence in self._numbered():
            comments = self._comments(sentence, number, id_prefix)
            lines += [*comments, *sentence_lines(sentence), ""]
        return "".join(f"{line}\n" for line in lines)

    def rows(self) -> list[Row]:
        """A dict for each word, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
            _row(self.id, number, word, sentence.head_of(word))
            for number, sentence in self._numbered()
            for word in sentence.words
        ]

    def _numbered(self) -> Iterator[tuple[int, Sentence]]:
        return enumerate(self.sentences, self.first_sentence)

    def _span(self, sentence: Sentence, indices: range, label: str) -> Span:
        words = sentence.words[indices.start : indices.stop]
        start, end = words[0].start, words[-1].end
        return Span(self.text[start:end], label, start, end, words, sentence)

    def _comments(self, sentence: Sentence, number: int, id_prefix: str | None) -> list[str]:
        """Those that a saved sentence had, after any that it lacks."""
        saved = sentence.meta
        kept = list(sentence.comments)
        added = []
        if id_prefix is not None:
            kept = [line for line in kept if line[1:].partition("=")[0].strip() != "sent_id"]
            added.append(f"# sent_id = {id_prefix}{number}")
        elif "sent_id" not in saved:
            name = quote(self.id, safe="")  # a sent_id has no space or slash
            if number == 1 and name and not kept:
                added.append(f"# newdoc id = {' '.join(self.id.split())}")
            added.append(f"# sent_id = {name}-{number}")
        if "text" not in saved:
            added.append(f"# text = {sentence.text}")
        if "lang" not in saved and sentence.lang not in (None, "en"):
            added.append(f"# lang = {sentence.lang}")
        return added + kept


def _node(word: Word) -> Node:
    if word.head is None:
        raise ValueError("noun phrases need trees, and this text has only been tokenised")
    return Node(word.head - 1 if word.head else None, word.deprel or "", word.upos or "")


def _row(document: str, sentence: int, word: Word, head: Word | None) -> Row:
    row = Row(
        document=document,
        sentence=sentence,
        id=word.id,
        form=word.form,
        lemma=word.lemma,
        upos=word.upos,
        xpos=word.xpos,
        feats=word.feats,
        head=word.head,
        deprel=word.deprel,
        deps=word.deps,
        misc=word.misc,
        entity=word.entity,
        head_form=head.form if head else None,
        head_lemma=head.lemma if head else None,
        head_upos=head.upos if head else None,
        start=word.start,
        end=word.end,
    )
    if word.confidence is not None:
        row["confidence"] = word.confidence
    return row
