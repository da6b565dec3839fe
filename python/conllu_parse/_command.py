"""The command as a co-process that answers each line with a line."""

import contextlib
import os
import subprocess
import threading
import warnings
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue

COMMAND = Path(__file__).parent / "bin" / f"conllu-parse{'.exe' if os.name == 'nt' else ''}"

_WARNING = "conllu-parse: warning: "
_BAD_LINE = "conllu-parse: <stdin>:"  # whose answer has the same message


class ParseError(Exception):
    """The command refused an input or has ended. The message is its own."""


class ParseWarning(UserWarning):
    """The command doubts its input, such as text in another language than the model's."""


class CoProcess:
    """Threads of its own serve the three pipes, so no caller can block one or leave a line half
    written. They hold no reference to the owner, which can therefore be collected."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.owner_pid = os.getpid()
        # In a group of its own it outlives a Ctrl-C that Python catches. It ends with its input.
        # Unbuffered pipes have no locks for a fork to inherit.
        self._process = subprocess.Popen(
            [COMMAND, *arguments],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lock = threading.Lock()
        self._requests: SimpleQueue[tuple[bytes, Future[bytes]] | None] = SimpleQueue()
        self._waiting: deque[Future[bytes]] = deque()
        self._warnings: deque[str] = deque()
        self._messages: deque[str] = deque(maxlen=50)
        self._ended: str | None = None
        self._writer, self._listener, self._reader = (
            threading.Thread(target=job, daemon=True)
            for job in (self._write, self._listen, self._read)
        )
        for thread in (self._writer, self._listener, self._reader):
            thread.start()

    def ask(self, line: bytes) -> Future[bytes]:
        """Never blocks. The line must have one newline, at its end."""
        answer: Future[bytes] = Future()
        with self._lock:
            if self._ended is not None:
                raise ParseError(self._ended)
            self._requests.put((line, answer))
        return answer

    def warn(self) -> None:
        """Issues the command's warnings in the caller's thread."""
        with contextlib.suppress(IndexError):
            while self._warnings:
                warnings.warn(self._warnings.popleft(), ParseWarning, stacklevel=4)

    def close(self) -> None:
        """Fails the requests that are left. A forked child leaves the process to its parent."""
        if os.getpid() != self.owner_pid:
            return
        # No lock: the garbage collector may call this in a thread that holds it.
        self._ended = self._ended or "the parser is closed"
        self._process.kill()
        if threading.current_thread() not in (self._writer, self._listener, self._reader):
            self._process.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with self._process.stdin as pipe:
            while request := self._requests.get():
                self._waiting.append(request[1])
                rest = memoryview(request[0])
                with contextlib.suppress(OSError):  # the reader finds out why it has gone
                    while rest:
                        rest = rest[pipe.write(rest) :]

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            for raw in pipe:
                line = raw.decode(errors="replace").rstrip()
                if line.startswith(_WARNING):
                    self._warnings.append(line.removeprefix(_WARNING))
                elif not line.startswith(_BAD_LINE):
                    self._messages.append(line)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            begun: list[bytes] = []
            while block := pipe.read(1 << 16):
                *ends, rest = block.split(b"\n")
                for end in ends:
                    self._waiting.popleft().set_result(b"".join([*begun, end]))
                    begun.clear()
                begun.append(rest)
        status = self._process.wait()
        self._listener.join()
        with self._lock:
            self._ended = reason = (
                self._ended or "\n".join(self._messages) or f"conllu-parse ended, status {status}"
            )
            self._requests.put(None)
        self._writer.join()
        for answer in self._waiting:
            answer.set_exception(ParseError(reason))
