import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

MODULE = Path(__file__).parents[2]
EXAMPLES = MODULE / "examples"
MANUAL = (MODULE / "docs" / "python.md").read_text("utf-8")


def run(example, path):
    return subprocess.check_output([sys.executable, EXAMPLES / example, path], text=True)


@pytest.mark.parametrize("example", ["verb_objects.py", "who_does_what.py"])
def test_the_manual_shows_the_example(example):
    source = (EXAMPLES / example).read_text("utf-8")
    assert source in MANUAL


def test_verbs_and_their_objects(tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "1.txt").write_text("She wrote a letter. They bought the house.")
    (tmp_path / "1.txt").write_bytes(b"\xef\xbb\xbfWe are writing\r\ntwo letters.\r\n")
    table = run("verb_objects.py", tmp_path)
    assert table.splitlines() == ["2\twrite\tletter", "1\tbuy\thouse"]


@pytest.mark.parametrize("form", ["conllu", "jsonl"])
def test_people_and_what_they_do(command, entity_model, tmp_path, form):
    text = b"Ann came and left. Oslo grew. Cy Lee saw Ann.\n\nAnn left Oslo."
    saved = tmp_path / f"parsed.{form}.zst"
    flags = ["--from", "text", "--to", form, "--deps", "enhanced", "--entities"]
    command("-m", entity_model, *flags, "-o", saved, stdin=text)
    table = run("who_does_what.py", saved)
    assert table.splitlines() == ["2\tAnn\tleave", "1\tAnn\tcome", "1\tCy Lee\tsee"]


def test_passives_by_genre(command, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (source,) = [block for block in blocks if "passives" in block]
    texts = [("law", "It was signed."), ("chat", "I signed it."), ("law", "They were warned.")]
    lines = "\n".join(json.dumps({"genre": genre, "text": text}) for genre, text in texts)
    monkeypatch.chdir(tmp_path)
    command("--from", "jsonl", "--to", "jsonl", "-o", "parsed.jsonl.zst", stdin=lines.encode())
    names = {}
    exec(source, names)
    assert names["passives"] == {"law": 2, "chat": 0}
