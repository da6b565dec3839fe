"""The command as a co-process that answers each line with a line."""

import contextlib
import os
import subprocess
import sys
import threading
import warnings
from collections import deque
from collections.abc import Sequence
from io import FileIO
from pathlib import Path
from queue import SimpleQueue
from typing import TypeAlias

from ._errors import ParseError, ParseWarning

COMMAND = Path(__file__).parent / "bin" / f"conllu-parse{'.exe' if os.name == 'nt' else ''}"

_WARNING = "conllu-parse: warning: "
_BAD_LINE = "conllu-parse: <stdin>:"  # whose answer has the same message
# A pipe of this size holds a worker's whole batch of answers, so the command seldom waits.
_PIPE_SIZE = 1 << 20

Mailbox: TypeAlias = SimpleQueue[bytearray | None]
"""Receives the answers to a caller's lines, in order. None says that the command has ended."""


class CoProcess:
    """Threads of its own serve the three pipes, so no caller can block one or leave a line half
    written. They hold no reference to the owner, which can therefore be collected.

    A caller shares only SimpleQueues with them. A KeyboardInterrupt cannot come in the middle of
    an operation on one, whereas it can leave a lock, or the Future that has one, held for good.
    """

    def __init__(self, arguments: Sequence[str]) -> None:
        self._owner_pid = os.getpid()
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
        self._requests: SimpleQueue[tuple[bytes, Mailbox] | None] = SimpleQueue()
        self._waiting: deque[Mailbox] = deque()
        self._warnings: deque[str] = deque()
        self._messages: deque[str] = deque(maxlen=50)
        self._ended: str | None = None  # why, once it has
        self._writer, self._listener, self._reader = (
            threading.Thread(target=job, daemon=True)
            for job in (self._write, self._listen, self._read)
        )
        for thread in (self._writer, self._listener, self._reader):
            thread.start()

    def ask(self, line: bytes, mailbox: Mailbox) -> None:
        """Never blocks. The line must have one newline, at its end."""
        self._requests.put((line, mailbox))
        # The queue is closed only after this is set, so a request that finds it unset is served.
        if self._ended is not None:
            raise ParseError(self._ended)

    def answer(self, mailbox: Mailbox) -> bytearray:
        """Waits for the next answer, and issues the command's warnings in the caller's thread."""
        line = mailbox.get()
        if line is None:
            raise ParseError(self._ended)
        if self._warnings:
            with contextlib.suppress(IndexError):  # another thread may take them
                while True:
                    warnings.warn(self._warnings.popleft(), ParseWarning, stacklevel=2)
        return line

    def close(self) -> None:
        """Fails the requests that are left. A forked child leaves the process to its parent."""
        if os.getpid() != self._owner_pid:
            return
        self._ended = self._ended or "the parser is closed"
        self._process.kill()
        # The garbage collector may call this in any thread.
        if threading.current_thread() not in (self._writer, self._listener, self._reader):
            self._process.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with self._process.stdin as pipe:
            _widen(pipe.fileno())
            lines: list[bytes] = []
            while request := self._requests.get():
                line, mailbox = request
                self._waiting.append(mailbox)
                lines.append(line)
                if not self._requests.empty():
                    continue  # one write serves all that are waiting
                rest = memoryview(b"".join(lines))
                lines.clear()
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
        assert isinstance(self._process.stdout, FileIO)
        with self._process.stdout as pipe:
            _widen(pipe.fileno())
            block = bytearray(_PIPE_SIZE)
            view = memoryview(block)
            begun = bytearray()  # it grows in place, so a huge answer is never held twice
            while size := pipe.readinto(block):
                start = 0
                while (end := block.find(b"\n", start, size)) >= 0:
                    begun += view[start:end]
                    self._waiting.popleft().put(begun)
                    begun = bytearray()
                    start = end + 1
                begun += view[start:size]
        status = self._process.wait()
        self._listener.join()
        self._ended = (
            self._ended or "\n".join(self._messages) or f"conllu-parse ended, status {status}"
        )
        self._requests.put(None)
        self._writer.join()
        for mailbox in self._waiting:
            mailbox.put(None)


def _widen(pipe: int) -> None:
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # a user's pipes have a limit together
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
