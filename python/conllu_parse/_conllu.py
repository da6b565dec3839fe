"""A sentence from lines of CoNLL-U, and back."""

from collections.abc import Iterator, Sequence

from ._sentence import MultiwordToken, Sentence, Word, misc_value

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_CONFIDENCE = "ParseConf"


class BadLine(Exception):
    """`index` is that of the line in its block."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def sentence_lines(sentence: Sentence) -> Iterator[str]:
    """The lines of its words and multiword tokens."""

    def line(*cells: str | int | None) -> str:
        return "\t".join("_" if cell is None else str(cell) for cell in cells)

    tokens = {token.first: token for token in sentence.multiword_tokens}
    for w in sentence.words:
        if token := tokens.get(w.id):
            yield line(f"{token.first}-{token.last}", token.form, *[None] * 7, token.misc)
        misc = w.misc
        if w.confidence is not None:
            misc = f"{misc + '|' if misc else ''}{_CONFIDENCE}={w.confidence:.2f}"
        yield line(w.id, w.form, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel, w.deps, misc)


def read_sentence(block: Sequence[str], columns: Sequence[str]) -> Sentence:
    """Reads the lines between two blank ones. Empty nodes are left out, and the sentence has
    no text or offsets yet."""
    sentence = Sentence("", 0, 0, [], [])
    comments = []
    for index, line in enumerate(block):
        if line.startswith("#"):
            comments.append(line.rstrip(" \t"))
            continue
        try:
            _add_row(sentence, _cells(line, columns))
        except ValueError as error:
            raise BadLine(index, str(error)) from None
    sentence.comments = tuple(comments)
    sentence.lang = sentence.meta.get("lang")
    if fault := structure_fault(sentence):
        raise BadLine(0, fault)
    return sentence


def structure_fault(sentence: Sentence) -> str | None:
    """Says why following a sentence's heads or multiword tokens would go wrong, if it would."""
    count = len(sentence.words)
    if any(not 1 <= token.first <= token.last <= count for token in sentence.multiword_tokens):
        return "a multiword token lacks some of its words, as in a file that was cut short"
    heads = [0, *(word.head or 0 for word in sentence.words)]
    if not 0 <= min(heads) <= max(heads) <= count:
        return "a HEAD is outside the sentence, as in a file that was cut short"
    # Each round doubles the number of arcs that have been followed from every word.
    for _ in range(count.bit_length()):
        heads = [heads[head] for head in heads]
    return "the heads form a cycle" if any(heads) else None


def _cells(line: str, columns: Sequence[str]) -> list[str]:
    """The ten standard cells, from a line that has the given columns."""
    cells = line.rstrip(" \t").split("\t")
    if len(cells) != len(columns):
        raise ValueError(f"{len(cells)} columns where {len(columns)} are needed")
    if columns is COLUMNS:
        return cells
    named = dict(zip(columns, cells, strict=True))
    return [named.get(column, "_") for column in COLUMNS]


def _add_row(sentence: Sentence, cells: list[str]) -> None:
    number, form, lemma, upos, xpos, feats, head, deprel, deps, misc = cells
    due = len(sentence.words) + 1
    first, is_range, last = number.partition("-")
    if "." in number:
        return
    if first != str(due) or (is_range and not last.isdecimal()):
        raise ValueError(f"ID {number} where {due} is due")
    if is_range:
        sentence.multiword_tokens.append(MultiwordToken(due, int(last), form, _given(misc), 0, 0))
        return
    if head != "_" and not head.isdecimal():
        raise ValueError(f"the HEAD {head} is not a number")
    word = Word(
        id=due,
        form=form,
        lemma=lemma if form == "_" and upos != "_" else _given(lemma),  # `_` is its own lemma
        upos=_given(upos),
        xpos=_given(xpos),
        feats=_given(feats),
        head=None if head == "_" else int(head),
        deprel=_given(deprel),
        deps=_given(deps),
        misc=_given(misc),
        start=0,
        end=0,
    )
    separate_confidence(word)
    sentence.words.append(word)


def separate_confidence(word: Word) -> None:
    """Moves a word's confidence from its MISC to its own field."""
    value = misc_value(word.misc, _CONFIDENCE)
    if word.misc and value is not None:
        word.confidence = float(value)
        items = word.misc.split("|")
        word.misc = "|".join(item for item in items if item != f"{_CONFIDENCE}={value}") or None


def _given(cell: str) -> str | None:
    return None if cell == "_" else cell
