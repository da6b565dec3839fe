"""Texts into a running command, and documents out of it."""

import itertools
import multiprocessing
import os
import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from queue import SimpleQueue
from typing import Self, TypeAlias, TypeVar, Unpack

from msgspec import Struct

from ._command import CoProcess, Mailbox
from ._document import Document
from ._errors import ParseError, refuse
from ._options import AUTO, DEFAULT_MAX_LENGTH, Options, arguments, checked, is_choice
from ._protocol import Input, read_answer, request_line, text_and_value

# How far `pipe` reads ahead for each worker: enough to keep it busy.
_BYTES_AHEAD = 1 << 18
# What a request counts as besides its bytes, so that empty ones fill the room too.
_REQUEST_OVERHEAD = 64

_Id: TypeAlias = str | int | None
_T = TypeVar("_T")
_U = TypeVar("_U")

_importer_pid = os.getpid()
_numbers = itertools.count(1)


class _Request(Struct, gc=False):
    text: str
    id: str
    line: bytes
    refusal: str | None  # if the text is not sent, and an empty one keeps its place


class Parser:
    """One running command, which any number of threads may share.

    `model` is the name or language of a built-in model, several with commas between them, or a
    file. By default each text gets the model for its language. The process ends with `close`, when
    the parser is collected, or with Python. A forked or unpickled copy starts one of its own.
    """

    def __init__(self, model: str | os.PathLike[str] = AUTO, **options: Unpack[Options]) -> None:
        name = model if isinstance(model, str) else os.path.abspath(model)
        self.__setstate__((name, checked(options)))

    def __getstate__(self) -> tuple[str, Options]:
        return self._model, self._options

    def __setstate__(self, state: tuple[str, Options]) -> None:
        self._model, self._options = state
        self._processes: dict[int, CoProcess] = {}  # by the id of the process that started each
        self._finalizer = weakref.finalize(self, _close_all, self._processes)
        self("", id="")  # a bad model or option fails here

    @property
    def model(self) -> str:
        return self._model

    def __call__(self, text: Input, *, id: _Id = None, lang: str | None = None) -> Document:
        """Raises ParseError for an input that is refused, and stays usable."""
        request = self._request(text, id, lang)
        process = self._process()
        mailbox: Mailbox = SimpleQueue()
        process.ask(request.line, mailbox)
        return self._document(request, process.answer(mailbox))

    def pipe(
        self,
        texts: Iterable[Input],
        *,
        ids: Iterable[_Id] | None = None,
        langs: Iterable[str | None] | None = None,
    ) -> Iterator[Document]:
        """Parses on every core, in order, reading a bounded way ahead in the caller's thread.

        `ids` and `langs` have an item for each text. An error, also one from `texts`, comes after
        the documents before it.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the parser itself with one")
        named = _paired(texts, ids)
        return self._pipe(
            self._request(text, name, lang) for (text, name), lang in _paired(named, langs)
        )

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _process(self) -> CoProcess:
        """The command that serves this process, started if need be."""
        if not self._finalizer.alive:
            raise ParseError("the parser is closed")
        pid = os.getpid()
        if pid not in self._processes:
            started = CoProcess(arguments(self._model, self._options))
            if self._processes.setdefault(pid, started) is not started:
                started.close()  # another thread was quicker
        return self._processes[pid]

    def _pipe(self, requests: Iterator[_Request]) -> Iterator[Document]:
        room = _BYTES_AHEAD * (self._options.get("workers") or os.cpu_count() or 1)
        process = self._process()
        mailbox: Mailbox = SimpleQueue()
        sent: deque[_Request] = deque()
        failure = None
        while failure is None or sent:
            # A text that is larger than all the room still has company.
            has_room = room > 0 or len(sent) <= 2
            if failure is None and has_room and (mailbox.empty() or not sent):
                try:
                    request = next(requests)
                    process.ask(request.line, mailbox)
                except Exception as error:  # StopIteration too
                    failure = error
                else:
                    sent.append(request)
                    room -= len(request.line) + _REQUEST_OVERHEAD
                continue
            request = sent.popleft()
            room += len(request.line) + _REQUEST_OVERHEAD
            yield self._document(request, process.answer(mailbox))
            if self._process() is not process:  # this is a forked child, which no answer reaches
                process = self._process()
                mailbox = SimpleQueue()
                for request in sent:
                    process.ask(request.line, mailbox)
        if not isinstance(failure, StopIteration):
            raise failure

    def _request(self, given: Input, name: _Id, lang: str | None) -> _Request:
        text, value = text_and_value(given)
        limit = self._options.get("max_length", DEFAULT_MAX_LENGTH)
        refusal = None
        if len(text) > limit:
            value = ""
            refusal = (
                f"the text has {len(text)} characters, and max_length is {limit}; raise that, "
                "or parse it with the command and stream the result with conllu_parse.read"
            )
        lang = str(lang) if isinstance(lang, str) else None  # an empty cell names none
        if lang and not is_choice(self._model):
            raise ValueError(f"a text's lang chooses among models, and there is only {self._model}")
        line = request_line(value, lang)
        return _Request(text, _new_id() if name is None else str(name), line, refusal)

    def _document(self, request: _Request, answer: bytearray) -> Document:
        sentences, error = read_answer(answer, request.text)
        error = request.refusal or error
        if error:
            refuse(f"document {request.id}: {error}", self._options.get("on_error", "fail"))
        known = self._options.get("entities", False)
        return Document(request.text, sentences, request.id, error=error, _entities_known=known)


def _paired(items: Iterable[_T], others: Iterable[_U] | None) -> Iterator[tuple[_T, _U | None]]:
    """Pairs each item with one of the others, of which there must be as many, or with None."""
    if others is None:
        return zip(items, itertools.repeat(None))
    return zip(items, others, strict=True)


def _new_id() -> str:
    """An id that no other document of this program has, even in its other processes."""
    pid = os.getpid()
    if pid == _importer_pid and multiprocessing.parent_process() is None:
        return str(next(_numbers))
    return f"{pid}.{next(_numbers)}"


def _close_all(processes: dict[int, CoProcess]) -> None:
    for process in list(processes.values()):
        process.close()
