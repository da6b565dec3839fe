"""Runs the recipes of docs/other-tools.md, as that page has them, on hard input."""

import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

import pandas
import pytest

from conllu_parse import read
from conllu_parse._command import COMMAND

PAGE = (Path(__file__).parents[2] / "docs" / "other-tools.md").read_text("utf-8")
RECIPES = re.findall(r"^```\w+\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)

LONG_ID = 1234567890123456789
SENTENCE = "The farmer bought two goats at the market.\n\n"
COPIES = 1_000_000 // len(SENTENCE) + 1


def recipe(word):
    (found,) = [text for text in RECIPES if word in text]
    return found


def run_python(word):
    names = {}
    exec(recipe(word), names)
    return names


def run_shell(word):
    """Returns the documents that a recipe writes."""
    environment = os.environ | {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    with open("output", "wb") as output:
        shell = ["bash", "-o", "pipefail", "-c", recipe(word)]
        subprocess.run(shell, stdout=output, env=environment, check=True)
    return list(read("output"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def output(command):
    """A document of 1 MB, and after it the first multiword token, error records and blank line."""
    lines = [
        json.dumps({"id": LONG_ID, "text": SENTENCE * COPIES}),
        json.dumps({"id": LONG_ID + 1, "text": 5}),
        "not JSON, and so without an id",
        "",
        json.dumps({"id": LONG_ID + 2, "text": ""}),
        json.dumps({"id": LONG_ID + 3, "text": "We don't sell them."}),
    ]
    flags = ["--from", "jsonl", "--to", "jsonl", "--on-error", "pass"]
    return command(*flags, stdin="\n".join(lines).encode())


@pytest.fixture
def parsed_jsonl(output):
    Path("parsed.jsonl").write_bytes(output)


def test_every_recipe_has_a_test():
    assert len(RECIPES) == 6


def test_pandas(parsed_jsonl):
    words = run_python("json_normalize")["words"]
    assert words.doc_id.value_counts().to_dict() == {LONG_ID: 9 * COPIES, LONG_ID + 3: 6}
    assert list(words.form[-6:]) == ["We", "do", "n't", "sell", "them", "."]


def test_duckdb(parsed_jsonl):
    table = subprocess.check_output(["duckdb", "-csv", "-c", recipe("read_json(")], text=True)
    assert table.splitlines() == ["lemma,count", f"buy,{COPIES}", "sell,1"]


def test_datasets(parsed_jsonl, output, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    dataset = run_python("from_generator")["dataset"]
    assert Counter(dataset["document"]) == {str(LONG_ID): COPIES, str(LONG_ID + 3): 1}
    assert dataset[-1]["multiword_tokens"] == [{"first": 2, "last": 3, "form": "don't"}]
    assert dataset[-1]["words"][3]["lemma"] == "sell"

    Path("parsed.jsonl").write_bytes(output.splitlines()[-1])
    assert len(run_python("from_generator")["dataset"]) == 1


def test_parquet():
    texts = ['She said "no".\n\nHe left 🐕', None, "Goats graze."]
    ids = [LONG_ID + number for number in range(3)]
    pandas.DataFrame({"id": ids, "text": texts, "score": float("inf")}).to_parquet("texts.parquet")
    docs = run_shell("parquet")
    assert [doc.meta["id"] for doc in docs] == ids
    assert [doc.text for doc in docs] == [text or "" for text in texts]
    assert docs[2].words[0].lemma == "goat"


def write_pdf(path, pages):
    """Each page is a list of lines, in PDF's notation for strings."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        "/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = f"BT /F 12 Tf 14 TL 72 720 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    Path(path).write_bytes(f"{text}xref\n0 {size}\n{table}{trailer}".encode())


def test_pdf():
    first = [r"The caf\351 was closed by the com-", "mittee after a long debate in", "the spring."]
    write_pdf("paper.pdf", [first, ["It opened again."]])
    (doc,) = run_shell("pdftotext")
    assert [len(sentence.words) for sentence in doc.sentences] == [15, 4]
    assert (doc.words[1].form, doc.words[6].lemma) == ("café", "committee")


def test_html():
    Path("page.html").write_text(
        "<html><head><style>p {color: red}</style></head><body><h1>Goat news</h1>"
        "<script>var hidden = 1;</script>"
        '<p>Ann &amp; Bo <a href="x.html">opened</a> a\n<b>caf&eacute;</b>.</p></body></html>'
    )
    (doc,) = run_shell("pandoc")
    assert [sentence.text for sentence in doc.sentences] == ["Goat news", "Ann & Bo opened a café."]
