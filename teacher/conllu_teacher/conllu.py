"""CoNLL-U sentences, read so that they can be written back with new labels."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xopen import xopen

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)


class InputError(Exception):
    """A fault in the user's files or flags, with a message meant for them."""


@dataclass
class Sentence:
    """Every line of a sentence as its cells; `words` shares the rows that are words."""

    place: str
    rows: list[list[str]] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)

    def column(self, index: int) -> list[str]:
        return [word[index] for word in self.words]

    def heads(self) -> list[int]:
        """The HEAD column, which must be filled in."""
        cells = self.column(HEAD)
        if not all(cell.isdecimal() and int(cell) <= len(cells) for cell in cells):
            raise InputError(f"{self.place}: a word's HEAD is missing or outside the sentence")
        return [int(cell) for cell in cells]

    def format(self) -> str:
        return "".join("\t".join(row) + "\n" for row in self.rows) + "\n"


def numbered_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Yields each line of a file, which may be compressed, after its place for messages."""
    with xopen(path, "rb", threads=0) as lines:
        for number, raw in enumerate(lines, 1):
            place = f"{path}:{number}"
            try:
                yield place, raw.decode("utf-8-sig").rstrip("\r\n")
            except UnicodeDecodeError:
                raise InputError(f"{place}: not UTF-8") from None


def read(path: Path) -> Iterator[Sentence]:
    """Yields the sentences of a file."""
    sentence: Sentence | None = None
    for place, line in numbered_lines(path):
        if line.strip():
            sentence = sentence or Sentence(place)
            _add_line(sentence, line, place)
        elif sentence:
            yield sentence
            sentence = None
    if sentence:
        yield sentence


def _add_line(sentence: Sentence, line: str, place: str) -> None:
    if line.startswith("#"):
        sentence.rows.append([line])
        return
    row = line.split("\t")
    if len(row) != MISC + 1:
        raise InputError(
            f"{place}: {len(row)} columns where 10 are needed; "
            "`conllu-parse --from text` turns raw text into CoNLL-U"
        )
    sentence.rows.append(row)
    if row[ID].isdecimal():
        sentence.words.append(row)
        if int(row[ID]) != len(sentence.words):
            raise InputError(f"{place}: ID {row[ID]} where {len(sentence.words)} is due")
