"""What a parser returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NotRequired, TypedDict


@dataclass(slots=True)
class Word:
    """A row of CoNLL-U, with None for `_`. `document.text[start:end]` is the word or its token."""

    id: int
    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int
    deprel: str
    deps: str | None
    misc: str | None
    start: int
    end: int
    confidence: float | None = None


@dataclass(slots=True)
class MultiwordToken:
    """A token such as `don't`, which stands for the words with the ids `first` to `last`."""

    first: int
    last: int
    form: str
    misc: str | None
    start: int
    end: int


@dataclass(slots=True)
class Sentence:
    text: str
    start: int
    end: int
    words: list[Word]
    multiword_tokens: list[MultiwordToken]

    def head_of(self, word: Word) -> Word | None:
        """None for the root."""
        return self.words[word.head - 1] if word.head else None

    def dependents_of(self, word: Word) -> list[Word]:
        return [other for other in self.words if other.head == word.id]

    def _lines(self) -> Iterator[str]:
        def row(*cells: str | int | None) -> str:
            return "\t".join("_" if cell is None else str(cell) for cell in cells)

        tokens = {token.first: token for token in self.multiword_tokens}
        yield f"# text = {self.text}"
        for w in self.words:
            if token := tokens.get(w.id):
                yield row(f"{token.first}-{token.last}", token.form, *[None] * 7, token.misc)
            misc = w.misc
            if w.confidence is not None:
                misc = f"{misc + '|' if misc else ''}ParseConf={w.confidence:.2f}"
            yield row(
                w.id, w.form, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel, w.deps, misc
            )


class Row(TypedDict):
    """A word in a table. `sentence` counts from 1, like `id`."""

    sentence: int
    id: int
    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int
    deprel: str
    misc: str | None
    start: int
    end: int
    confidence: NotRequired[float]


@dataclass(slots=True)
class Document:
    """`text` is the input or, if that was tokenised, its words with a space between each two."""

    text: str
    sentences: list[Sentence]

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    def to_conllu(self, id_prefix: str = "") -> str:
        """Each `sent_id` is the prefix and the sentence's number."""
        return "".join(
            "\n".join([f"# sent_id = {id_prefix}{number}", *sentence._lines(), "\n"])
            for number, sentence in enumerate(self.sentences, 1)
        )

    def rows(self) -> list[Row]:
        """A dict for each word, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        return [
            _row(number, word)
            for number, sentence in enumerate(self.sentences, 1)
            for word in sentence.words
        ]


def _row(sentence: int, word: Word) -> Row:
    row = Row(
        sentence=sentence,
        id=word.id,
        form=word.form,
        lemma=word.lemma,
        upos=word.upos,
        xpos=word.xpos,
        feats=word.feats,
        head=word.head,
        deprel=word.deprel,
        misc=word.misc,
        start=word.start,
        end=word.end,
    )
    if word.confidence is not None:
        row["confidence"] = word.confidence
    return row
