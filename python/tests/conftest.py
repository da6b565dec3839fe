import itertools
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


NAMES = {"PER": ["Ann", "Bo", "Cy Lee", "Di Fox"], "LOC": ["Oslo", "New York"]}
# Each word is form/lemma/UPOS/head/deprel. A label in NAMES stands for each of its names.
PATTERNS = [
    "PER/_/PROPN/2/nsubj came/come/VERB/0/root and/and/CCONJ/4/cc left/leave/VERB/2/conj",
    "PER/_/PROPN/2/nsubj left/leave/VERB/0/root LOC/_/PROPN/2/obj",
    "PER/_/PROPN/2/nsubj saw/see/VERB/0/root PER/_/PROPN/2/obj",
    "LOC/_/PROPN/2/nsubj grew/grow/VERB/0/root",
]


def treebank():
    for pattern in PATTERNS:
        items = [item.split("/") for item in f"{pattern} ././PUNCT/2/punct".split()]
        for texts in itertools.product(*(NAMES.get(item[0], item[:1]) for item in items)):
            # The id of each item's first word, after that of the root
            ids = [0, *itertools.accumulate((len(text.split()) for text in texts), initial=1)]
            for (label, lemma, upos, head, deprel), text, first in zip(
                items, texts, ids[1:], strict=False
            ):
                for n, form in enumerate(text.split()):
                    arc = f"{first}\tflat" if n else f"{ids[int(head)]}\t{deprel}"
                    misc = [f"NER={'I' if n else 'B'}-{label}"] if label in NAMES else []
                    misc += ["SpaceAfter=No"] if first + n == ids[-2] - 1 else []
                    word = f"{form}\t{form if label in NAMES else lemma}\t{upos}"
                    yield f"{first + n}\t{word}\t_\t_\t{arc}\t_\t{'|'.join(misc) or '_'}\n"
            yield "\n"


@pytest.fixture(scope="session")
def entity_model(command, tmp_path_factory):
    """A model that knows the sentences of PATTERNS, and their entities, by heart."""
    folder = tmp_path_factory.mktemp("entities")
    (folder / "train").write_text("".join(treebank()) * 3)
    data = ["--train", folder / "train", "--dev", folder / "train"]
    recipe = ["--preset=fast", "--units=16", "--epochs=20", "--batch-words=40", "--rate=0.02"]
    command("train", "--quiet", *data, *recipe, "-o", folder / "model")
    return folder / "model"


@pytest.fixture
def parser(tiny_model):
    with conllu_parse.Parser(tiny_model, workers=2) as parser:
        yield parser


@pytest.fixture(scope="session")
def portuguese():
    with conllu_parse.Parser("Portuguese") as parser:
        yield parser
