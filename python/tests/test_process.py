import gc
import itertools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from conllu_parse import ParseError, Parser

pytestmark = pytest.mark.filterwarnings("ignore::conllu_parse.ParseWarning")


def pid_of(parser):
    return parser._process()._process.pid


def running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def first_words(docs):
    return [doc.words[0].form if doc.words else "" for doc in docs]


def test_a_large_batch_keeps_its_order(parser):
    names = [str(i) if i % 7 else "" for i in range(20_000)]
    assert first_words(parser.pipe(name and f"{name} dogs bark" for name in names)) == names


def test_a_text_past_the_commands_default_line_limit(parser):
    assert len(parser("dogs" + " " * 2**20 + "\n\nbark " + "\t" * 2**21).words) == 2


def test_pipe_reads_a_bounded_way_ahead_and_may_be_abandoned(parser):
    numbers = itertools.count()
    docs = parser.pipe(f"{i} dogs" for i in numbers)
    assert first_words(itertools.islice(docs, 3)) == ["0", "1", "2"]
    assert next(numbers) < 10_000
    assert parser("mine").words[0].form == "mine"
    assert next(docs).words[0].form == "3"


def test_an_error_comes_after_the_documents_before_it(parser):
    def texts():
        yield from "ab"
        raise KeyError

    for source, error in (texts(), KeyError), (["a", "b", [""], "c"], ParseError):
        got = []
        with pytest.raises(error):
            for doc in parser.pipe(source):
                got.append(doc.text)
        assert got == ["a", "b"]


def test_pipe_refuses_one_string(parser):
    with pytest.raises(TypeError, match="many texts"):
        parser.pipe("dogs")


def test_threads_get_their_own_answers(parser):
    def work(thread):
        names = [str(1000 * thread + i) for i in range(200)]
        return first_words(parser.pipe(names) if thread % 2 else map(parser, names)) == names

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(8)))


def test_a_killed_command_fails_every_request(parser):
    docs = parser.pipe(itertools.repeat("dogs bark"))
    next(docs)
    os.kill(pid_of(parser), signal.SIGKILL)
    with pytest.raises(ParseError, match="status -9"):
        list(docs)
    with pytest.raises(ParseError, match="status -9"):
        parser("dogs")


def test_closing_or_dropping_a_parser_ends_its_process(tiny_model):
    closed, dropped = Parser(tiny_model), Parser(tiny_model)
    pids = pid_of(closed), pid_of(dropped)
    assert all(map(running, pids))
    closed.close()
    closed.close()
    del dropped
    gc.collect()
    assert not any(map(running, pids))
    with pytest.raises(ParseError, match="closed"):
        closed("dogs")


@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_the_process_ends_with_python(tiny_model, ending):
    script = (
        "import conllu_parse, os, sys; p = conllu_parse.Parser(sys.argv[1]);"
        f"print(p._process()._process.pid, flush=True); {ending}"
    )
    pid = int(subprocess.run([sys.executable, "-c", script, tiny_model], stdout=-1).stdout)
    for _ in range(600):
        if not running(pid):
            return
        time.sleep(0.05)
    pytest.fail("it is still running")


def test_copies_have_processes_of_their_own(parser):
    with pickle.loads(pickle.dumps(parser)) as copy:
        assert pid_of(copy) != pid_of(parser)
        assert copy("dogs bark") == parser("dogs bark")

    def child():
        with parser:
            assert parser("child").words[0].form == "child"

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert parser("parent").words[0].form == "parent"


def test_a_forked_child_carries_on_with_an_inherited_pipe(parser):
    names = [str(i) for i in range(30_000)]
    docs = parser.pipe(names)
    assert first_words([next(docs)]) == ["0"]

    def child():
        assert first_words(docs) == names[1:]

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert first_words(docs) == names[1:]


# A real signal lands at a random place. Tracing raises the interrupt at each place in turn.
INTERRUPT_EVERYWHERE = """
import conllu_parse, faulthandler, sys

faulthandler.dump_traceback_later(60, exit=True)
parser = conllu_parse.Parser(sys.argv[1])


def trace(frame, event, argument):
    global left
    frame.f_trace_opcodes = True
    left -= 1
    if left == 0:
        raise KeyboardInterrupt
    return trace


interrupts = 0
while True:
    left = interrupts + 1
    try:
        sys.settrace(trace)
        docs = list(parser.pipe(["a", "b"]))
        sys.settrace(None)
        if left > 0:
            break
    except KeyboardInterrupt:
        pass
    interrupts += 1
    assert parser(str(interrupts)).words[0].form == str(interrupts)
print(interrupts)
"""


def test_a_caught_interrupt_spoils_nothing_wherever_it_comes(tiny_model):
    script = [sys.executable, "-c", INTERRUPT_EVERYWHERE, tiny_model]
    run = subprocess.run(script, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    assert int(run.stdout) > 300
