"""Documents in and out of the command, as JSONL."""

import json
import os
import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Self, TypeAlias

from ._command import CoProcess, ParseError
from ._document import Document, MultiwordToken, Sentence, Word

Input: TypeAlias = str | Sequence[str] | Sequence[Sequence[str]]
"""Running text, the words of one sentence, or those of several."""

# How far `pipe` reads ahead for each worker: enough to keep it busy.
_BYTES_AHEAD = 1 << 18
_REQUEST_OVERHEAD = 64


class _Request(NamedTuple):
    text: str
    cost: int
    answer: Future[bytes]


class _Settings(NamedTuple):
    model: str
    workers: int | None
    confidence: bool


class Parser:
    """One running command, which any number of threads may share.

    `model` is the name or language of a built-in model, or a file. `workers` defaults to one for
    each core. The process ends with `close`, when the parser is collected, or with Python.
    A forked or unpickled copy starts a process of its own.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "en",
        *,
        workers: int | None = None,
        confidence: bool = False,
    ) -> None:
        name = model if isinstance(model, str) else os.path.abspath(model)
        self.__setstate__(_Settings(name, workers, confidence))

    def __getstate__(self) -> _Settings:
        return self._settings

    def __setstate__(self, settings: _Settings) -> None:
        self._settings, self._closed, self._restarting = settings, False, threading.Lock()
        self._start()
        self("")  # a bad model fails here

    @property
    def model(self) -> str:
        return self._settings.model

    def __call__(self, text: Input) -> Document:
        """Raises ParseError for an input that the command refuses, and stays usable."""
        return self._receive(self._send(text))

    def pipe(self, texts: Iterable[Input]) -> Iterator[Document]:
        """Parses on every core, in order, reading a bounded way ahead in the caller's thread.

        An error, also one from `texts`, comes after the documents before it.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the parser itself with one")
        return self._pipe(iter(texts))

    def close(self) -> None:
        self._closed = True
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start(self) -> None:
        model, workers, confidence = self._settings
        arguments = [f"--model={model}", "--from=jsonl", "--to=jsonl", "--on-error=pass", "--quiet"]
        arguments.append("--max-line-bytes=1GiB")  # the caller has the text in memory anyway
        if workers is not None:
            arguments.append(f"--workers={workers}")
        if confidence:
            arguments.append("--confidence")
        self._process = CoProcess(arguments)
        self._finalizer = weakref.finalize(self, self._process.close)

    def _pipe(self, texts: Iterator[Input]) -> Iterator[Document]:
        room = _BYTES_AHEAD * (self._settings.workers or os.cpu_count() or 1)
        sent: deque[_Request] = deque()
        failure = None
        while True:
            try:
                sent.append(self._send(next(texts)))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            room -= sent[-1].cost
            # A text that is larger than all the room still has company.
            while sent and (sent[0].answer.done() or (room < 0 and len(sent) > 2)):
                room += sent[0].cost
                yield self._receive(sent.popleft())
        while sent:
            yield self._receive(sent.popleft())
        if failure:
            raise failure

    def _send(self, text: Input) -> _Request:
        if self._process.owner_pid != os.getpid() and not self._closed:
            with self._restarting:
                if self._process.owner_pid != os.getpid():
                    self._start()
        if self._closed:
            raise ParseError("the parser is closed")
        plain, value = _plain(text)
        line = json.dumps({"text": value}).encode() + b"\n"
        return _Request(plain, len(line) + _REQUEST_OVERHEAD, self._process.ask(line))

    def _receive(self, request: _Request) -> Document:
        record = json.loads(request.answer.result())
        self._process.warn()
        if record["sentences"] is None:
            raise ParseError(record["error"])
        sentences = [
            Sentence(
                s["text"],
                s["start"],
                s["end"],
                [Word(**word) for word in s["words"]],
                [MultiwordToken(**token) for token in s["multiword_tokens"]],
            )
            for s in record["sentences"]
        ]
        return Document(request.text, sentences)


def _plain(text: Input) -> tuple[str, str | list[list[str]]]:
    """The text that offsets refer to, and the value to send."""
    if isinstance(text, str):
        return text, text
    if not isinstance(text, Iterable) or isinstance(text, bytes | bytearray | dict | set):
        raise TypeError(f"a text is a str or a sequence of words, not {type(text).__name__}")
    items = list(text)
    words = [item for item in items if isinstance(item, str)]
    sentences = [list(item) for item in items if not isinstance(item, str)]
    if words and sentences:
        raise TypeError("give the words of one sentence, or a list of words for each sentence")
    if words:
        sentences = [words]
    return " ".join(" ".join(sentence) for sentence in sentences), sentences
