"""Documents from the command's saved output."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec
from xopen import xopen

from ._conllu import COLUMNS, BadLine, read_sentence, separate_confidence, structure_fault
from ._document import Document, Value
from ._errors import OnError, ParseError, check_on_error, refuse
from ._layout import Layout
from ._sentence import Sentence

# A document ends a part at the first sentence past this many words, so memory stays bounded.
PART_WORDS = 100_000

# These comments describe their sentence, and are no part of a document's `meta`.
_SENTENCE_KEYS = {
    "newdoc",
    "newdoc id",
    "newpar",
    "newpar id",
    "sent_id",
    "text",
    "parse_conf",
    "lang",
}

_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_sentences = msgspec.json.Decoder(list[Sentence] | None).decode


def read(
    path: str | os.PathLike[str], *, encoding: str = "utf-8-sig", on_error: OnError = "fail"
) -> Iterator[Document]:
    """Streams a file of CoNLL-U or JSONL, plain or compressed, as the documents that were parsed.

    A record that the command passed on comes with its `error`, no sentences and a warning.
    A malformed sentence or line raises ParseError, unless `on_error` is "pass".
    """
    check_on_error(on_error)
    return _documents(_Reader(os.fspath(path), encoding, on_error).pieces())


@dataclass
class _Piece:
    """What one block or line adds to a document. Only a document's first piece has an id."""

    id: str | None
    sentences: list[Sentence] = field(default_factory=list)
    meta: dict[str, Value] = field(default_factory=dict)
    error: str | None = None


def _documents(pieces: Iterable[_Piece]) -> Iterator[Document]:
    document, layout, words = None, Layout(), 0
    for piece in pieces:
        if document is None or piece.id is not None or words >= PART_WORDS:
            if document is not None:
                yield _finished(document, layout)
            if document is None or piece.id is not None:
                document = Document("", [], piece.id or "", piece.meta)
            else:
                following = document.first_sentence + len(document.sentences)
                document = Document("", [], document.id, document.meta, first_sentence=following)
            layout, words = Layout(), 0
        document.error = document.error or piece.error
        for sentence in piece.sentences:
            layout.add(sentence)
            document.sentences.append(sentence)
            words += len(sentence.words)
    if document is not None:
        yield _finished(document, layout)


def _finished(document: Document, layout: Layout) -> Document:
    """Gives a document its text, which a record's `meta` then need not repeat."""
    document.text = layout.text()
    given = document.meta.get("text")
    if isinstance(given, str) and not document.sentences:
        document.text = given
    if given == document.text:
        del document.meta["text"]
    return document


class _Reader:
    """Cuts one file into pieces."""

    def __init__(self, path: str, encoding: str, on_error: OnError) -> None:
        self._path = path
        self._encoding = encoding
        self._on_error: OnError = on_error
        self._in_newdoc = False
        self._source: Value = None  # the input that the last record of JSONL came from

    def pieces(self) -> Iterator[_Piece]:
        lines = itertools.dropwhile(lambda numbered: not numbered[1].strip(), self._lines())
        for first in lines:
            if "\r" in first[1]:
                raise ParseError(f"{self._path}: its lines end in CR alone; save it with LF")
            read_format = self._jsonl if first[1].lstrip().startswith("{") else self._conllu
            yield from read_format(itertools.chain([first], lines))

    def _lines(self) -> Iterator[tuple[int, str]]:
        number = 0
        with xopen(self._path, "rt", threads=0, encoding=self._encoding, newline="\n") as file:
            try:
                for number, line in enumerate(file, 1):
                    yield number, line.rstrip("\r\n").removeprefix("\ufeff")
            except UnicodeDecodeError as error:
                cause = f"the text is not {error.encoding}; name its encoding with encoding="
                raise ParseError(f"{self._path}: after line {number}: {cause}") from error
            except Exception as error:  # each decompressor has errors of its own
                raise ParseError(f"{self._path}: after line {number}: {error}") from error

    def _refused(self, number: int, cause: str, on_error: OnError, piece: _Piece) -> _Piece:
        refuse(f"{self._path}:{number}: {cause}", on_error)
        piece.error = cause
        return piece

    def _place(self, number: int) -> str:
        """An id for a document that has none."""
        return f"{os.path.basename(self._path)}-{number}"

    def _conllu(self, lines: Iterable[tuple[int, str]]) -> Iterator[_Piece]:
        columns: Sequence[str] = COLUMNS
        for filled, group in itertools.groupby(lines, lambda numbered: bool(numbered[1].strip())):
            if not filled:
                continue
            numbers, block = zip(*group, strict=True)
            key, _, names = block[0].partition("=")
            if key.lstrip("# ").rstrip() == "global.columns":
                columns = names.upper().split()
            try:
                sentence = read_sentence(block, columns)
            except BadLine as fault:
                comments = tuple(line for line in block if line.startswith("#"))
                piece = self._sentence_piece(numbers[0], Sentence("", 0, 0, [], [], None, comments))
                yield self._refused(numbers[fault.index], str(fault), self._on_error, piece)
                continue
            if sentence.words or sentence.meta.keys() & {"newdoc", "newdoc id"}:
                yield self._sentence_piece(numbers[0], sentence)
            if not sentence.words and "error" in sentence.meta:
                piece = _Piece(self._place(numbers[0]))
                yield self._refused(numbers[0], sentence.meta["error"], "pass", piece)

    def _sentence_piece(self, number: int, sentence: Sentence) -> _Piece:
        """Until a `# newdoc` comes, each sentence is a document."""
        meta = sentence.meta
        sentences = [sentence] if sentence.words else []
        if "newdoc" in meta or "newdoc id" in meta:
            self._in_newdoc = True
            name = _unquoted(meta.get("newdoc id", ""))
        elif self._in_newdoc:
            return _Piece(None, sentences)
        else:
            name = meta.get("sent_id", "")
        fields: dict[str, Value] = {
            _unquoted(key.removeprefix("meta::")): _unquoted(value)
            for key, value in meta.items()
            if key not in _SENTENCE_KEYS
        }
        return _Piece(name or self._place(number), sentences, fields)

    def _jsonl(self, lines: Iterable[tuple[int, str]]) -> Iterator[_Piece]:
        for number, line in lines:
            if not line.strip():
                continue
            try:
                fields, sentences = _record(line)
            except ValueError as fault:
                yield self._refused(number, str(fault), self._on_error, _Piece(self._place(number)))
            else:
                yield self._record_piece(number, fields, sentences)

    def _record_piece(
        self, number: int, fields: dict[str, Value], sentences: list[Sentence] | None
    ) -> _Piece:
        """A record of the user's is a document. One that the command made of a paragraph, line
        or sentence is a piece of one."""
        earlier_source = self._source
        self._source = fields.get("document")
        match fields, sentences:
            case {"document": str(), "line": int(), "comments": list(lines)}, [sentence]:
                self._in_newdoc = self._in_newdoc and self._source == earlier_source
                sentence.comments = tuple(map(str, lines))
                return self._sentence_piece(number, sentence)
            case {"document": str(name), "line": int(), "offset": int(), **rest}, list(found) if (
                rest.keys() == {"text"}
            ):
                return _Piece(None if name == earlier_source else name, found)
        name = self._place(number) if fields.get("id") is None else str(fields["id"])
        if sentences is None:
            return self._refused(number, str(fields.get("error")), "pass", _Piece(name, [], fields))
        return _Piece(name, sentences, fields)


def _record(line: str) -> tuple[dict[str, Value], list[Sentence] | None]:
    """A line's sentences, and its other fields. It raises ValueError for a bad line."""
    fields = _decode_fields(line)
    if "sentences" not in fields:
        raise ValueError("the record has no `sentences`, so it is not output of conllu-parse")
    sentences = _decode_sentences(fields.pop("sentences"))
    for sentence in sentences or []:
        if fault := structure_fault(sentence) if sentence.words else "a sentence has no words":
            raise ValueError(fault)
        for word in sentence.words:
            separate_confidence(word)
    return {name: json.loads(bytes(value)) for name, value in fields.items()}, sentences


def _unquoted(value: str) -> str:
    """The command writes a name or value as a JSON string if a comment could not hold it."""
    if value.startswith('"'):
        with contextlib.suppress(ValueError):
            return str(json.loads(value))
    return value
