import json

import pytest

import conllu_parse
from conllu_parse import ParseError, Parser, ParseWarning, read

TEXTS = [
    "  O 🐕 gosta do\u00a0parque |  a\\b.\tSim!\n\n\n Ele disse-me\nque vem.\n",
    "Outro _ texto, sem fim",
]
GOATS = "1\tGoats\tgoat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tgraze\tgraze\tVERB\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture(scope="module")
def parsed():
    with Parser("pt", confidence=True) as parser:
        return list(parser.pipe(TEXTS))


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "saved").write_bytes(text.encode(encoding))
        return tmp_path / "saved"

    return save


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl.zst", "out.conllu.gz", "out.jsonl.xz"])
def test_records_are_the_parsers_documents(command, parsed, tmp_path, name):
    records = [
        {"id": 1234567890123456789, "genre": " a\nb", "text": TEXTS[0]},
        {"id": "b c", "text": TEXTS[1], "sent_id": "mine"},
    ]
    lines = "".join(json.dumps(record) + "\n" for record in records).encode()
    flags = ["-m", "pt", "--confidence", "--from", "jsonl", "--to", name.split(".")[1]]
    command(*flags, "-o", tmp_path / name, stdin=lines)
    docs = list(read(tmp_path / name))
    assert docs == parsed
    assert [(doc.id, doc.lang) for doc in docs] == [("1234567890123456789", "pt"), ("b c", "pt")]
    assert (docs[0].meta["genre"], docs[1].meta["sent_id"]) == (" a\nb", "mine")
    assert "text" not in docs[0].meta


def test_files_of_text_are_the_parsers_documents(command, parsed, tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in zip("ab", TEXTS, strict=True):
        (tmp_path / "in" / name).write_bytes(text.encode())
    flags = ["-m", "pt", "--confidence", "--from", "text", tmp_path / "in"]
    command(*flags, "-o", tmp_path / "out.conllu.bz2")
    command(*flags, "--to", "jsonl", "-o", tmp_path / "out.jsonl")
    for name in "out.conllu.bz2", "out.jsonl":
        docs = list(read(tmp_path / name))
        assert docs == parsed
        assert [doc.id for doc in docs] == ["a", "b"]


def test_conllu_that_was_written_as_jsonl_is_the_same(command, saved, tmp_path):
    first = f"# sent_id = s\n{GOATS}# newdoc id = d\n# genre = news\n{GOATS}{GOATS}"
    flags = ["-m", "en", "--fill", "all", saved(first), "-o"]
    command(*flags, tmp_path / "a.conllu")
    command("--to", "jsonl", *flags, tmp_path / "a.jsonl")
    for name in "a.conllu", "a.jsonl":
        docs = list(read(tmp_path / name))
        assert docs == list(read(tmp_path / "a.conllu"))
        assert [(doc.id, doc.meta) for doc in docs] == [("s", {}), ("d", {"genre": "news"})]
        assert docs[1].text == "Goats graze Goats graze "


def test_saved_conllu_is_written_back_as_it_was(command, saved):
    text = command("-m", "pt", "--confidence", "--from", "text", stdin=TEXTS[0].encode()).decode()
    (doc,) = read(saved(text))
    assert doc.to_conllu() == text
    assert doc.to_conllu("x").count("# sent_id") == len(doc.sentences)


def test_a_huge_document_comes_in_parts_as_it_is_read(saved, monkeypatch):
    monkeypatch.setattr(conllu_parse._read, "PART_WORDS", 4)
    docs = read(saved("# newdoc id = d\n" + GOATS * 5 + "bad\n"))
    parts = [next(docs), next(docs)]
    rows = [(row["document"], row["sentence"]) for doc in parts for row in doc.rows()[::2]]
    assert rows == [("d", 1), ("d", 2), ("d", 3), ("d", 4)]
    assert parts[1].text[parts[1].words[3].start :] == "graze "
    with pytest.raises(ParseError, match="saved:17: 1 columns"):
        next(docs)


def test_files_as_other_programs_save_them(saved):
    clean = list(read(saved(GOATS)))
    assert list(read(saved("\r\n" + GOATS.replace("\n", "\r\n"), "utf-8-sig"))) == clean
    assert list(read(saved(GOATS.replace("\n", " \t\n")))) == clean
    with pytest.raises(ParseError, match="CR alone"):
        list(read(saved("# sent_id = 1\r" + GOATS.replace("\n", "\r"))))
    assert list(read(saved(GOATS, "utf-16"), encoding="utf-16")) == clean
    with pytest.raises(ParseError, match="encoding="):
        list(read(saved(GOATS, "utf-16")))


def test_columns_are_found_by_name_and_empty_nodes_left_out(saved):
    header = "# global.columns = ID HEAD FORM X:Y DEPS\n"
    (doc,) = read(
        saved(header + "1\t0\ta\u2028b\t_\t0:root|1.1:conj:and|1:obl:in\n1.1\t_\t_\t_\t_")
    )
    assert [(w.form, w.head, w.arcs) for w in doc.words] == [
        ("a\u2028b", 0, [(0, "root"), (1, "obl:in")])
    ]


@pytest.mark.parametrize("to", ["conllu", "jsonl"])
def test_what_the_command_passed_on_is_not_lost(command, tiny_model, saved, to):
    lines = b'{"text":"a","title":"cut \\ud83d"}\n{"text":5}\n\n{"text":"b"}\n'
    flags = ["--from", "jsonl", "--to", to, "--on-error", "pass"]
    path = saved(command("-m", tiny_model, *flags, stdin=lines).decode())
    with pytest.warns(ParseWarning, match="neither a string"):
        docs = list(read(path))
    assert [(doc.text, bool(doc.error)) for doc in docs] == [("a", 0), ("", 1), ("b", 0)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (GOATS.replace("2\tgraze", "3\tgraze"), ":5: ID 3 where 2 is due"),
        (GOATS.replace("\t0\t", "\t1\t"), ":4: the heads form a cycle"),
        (GOATS.replace("\t0\t", "\tx\t"), ":5: the HEAD x"),
        (GOATS.splitlines()[0] + "\n\n", ":4: a HEAD is outside"),
        ("1-3" + "\t_" * 9 + "\n" + GOATS, ":4: a multiword token lacks"),
    ],
)
def test_a_malformed_sentence(saved, bad, message):
    path = saved(GOATS + bad + GOATS)
    with pytest.raises(ParseError, match=message):
        list(read(path))
    with pytest.warns(ParseWarning, match=message):
        docs = list(read(path, on_error="pass"))
    assert [(len(doc.words), bool(doc.error)) for doc in docs] == [(2, 0), (0, 1), (2, 0)]


def test_other_jsonl_is_refused(saved):
    with pytest.raises(ParseError, match="saved:1: the record has no `sentences`"):
        list(read(saved('{"text":"not parsed"}\n')))
    with pytest.raises(ParseError, match=r"saved:2: .*truncated"):
        list(read(saved('{"sentences":[]}\n{"sentences":[')))


@pytest.mark.parametrize("extension", ["zst", "gz", "xz", "bz2"])
def test_a_truncated_file_is_an_error(command, tiny_model, tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    command("-m", tiny_model, "-o", path, stdin=GOATS.encode() * 5000)
    assert sum(1 for _ in read(path)) == 5000  # in several frames
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(ParseError, match="after line"):
        list(read(path))
