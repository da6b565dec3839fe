import subprocess
import sys
from pathlib import Path

import pytest

import conllu_parse

MODULE = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def tiny_model():
    return MODULE / "spagomodel" / "testdata" / "v2.model"


@pytest.fixture(scope="session")
def command():
    """Runs the command that the package holds, and returns its output."""

    def run(*arguments, stdin=b""):
        program = [sys.executable, "-m", "conllu_parse", *map(str, arguments)]
        return subprocess.run(program, input=stdin, stdout=subprocess.PIPE, check=True).stdout

    return run


@pytest.fixture
def parser(tiny_model):
    with conllu_parse.Parser(tiny_model, workers=2) as parser:
        yield parser


@pytest.fixture(scope="session")
def portuguese():
    with conllu_parse.Parser("Portuguese") as parser:
        yield parser
