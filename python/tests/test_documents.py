import subprocess
import sys

import pytest

from conllu_parse import ParseError, Parser, ParseWarning

TEXT = "O 🐕 gosta do  parque.\n\nEle disse-me que vem amanhã."


def test_words_have_every_column_and_their_place(portuguese):
    doc = portuguese(TEXT)
    first = doc.sentences[0]
    assert [s.text for s in doc.sentences] == [
        "O 🐕 gosta do parque.",
        "Ele disse-me que vem amanhã.",
    ]
    assert [w.form for w in first.words] == ["O", "🐕", "gosta", "de", "o", "parque", "."]
    assert [TEXT[w.start : w.end] for w in first.words[1:6]] == [
        "🐕",
        "gosta",
        "do",
        "do",
        "parque",
    ]
    assert [(t.first, t.last, t.form) for t in first.multiword_tokens] == [(4, 5, "do")]
    verb, park = first.words[2], first.words[5]
    assert (verb.lemma, verb.upos, verb.deprel, verb.xpos) == ("gostar", "VERB", "root", None)
    assert first.head_of(park) is verb
    assert first.head_of(verb) is None
    assert [w.form for w in first.dependents_of(park)] == ["de", "o"]


@pytest.mark.parametrize("flags", [[], ["--confidence"]])
def test_conllu_is_the_commands_own(flags):
    command = [sys.executable, "-m", "conllu_parse", "-m", "pt", "--from", "text", *flags]
    theirs = subprocess.run(command, input=TEXT.encode(), capture_output=True, check=True).stdout
    with Parser("pt", confidence=bool(flags)) as parser:
        ours = parser(TEXT).to_conllu("a-")

    def lines(conllu):
        return [x for x in conllu.split("\n") if not x.startswith("#") or x.startswith("# text")]

    assert lines(ours) == lines(theirs.decode())
    assert "\n\n# sent_id = a-2\n" in ours


def test_rows(portuguese, tiny_model):
    rows = portuguese(TEXT).rows()
    assert [(r["sentence"], r["id"], r["form"]) for r in rows[6:8]] == [(1, 7, "."), (2, 1, "Ele")]
    assert "confidence" not in rows[0]
    with Parser(tiny_model, confidence=True) as parser:
        assert 0 < parser("dogs").rows()[0]["confidence"] <= 1


def test_tokenised_input_keeps_its_words(parser):
    one = parser(("New York", "isn't", "."))
    assert [[w.form for w in s.words] for s in one.sentences] == [["New York", "isn't", "."]]
    two = parser([["a", "é"], ("b",)])
    assert [len(s.words) for s in two.sentences] == [2, 1]
    assert [two.text[w.start : w.end] for w in two.words] == ["a", "é", "b"]


@pytest.mark.parametrize("empty", ["", " \n\n", []])
def test_nothing_gets_an_answer_of_its_own(parser, empty):
    assert parser(empty).sentences == []
    assert parser("dogs").words[0].form == "dogs"


@pytest.mark.parametrize("text", ['a\n{"text":"b"}\n', "a\u2028b\x85c\rd\0e", "\ufeffa", "\\u0041"])
def test_text_stays_text(parser, text):
    docs = list(parser.pipe([text, "next"]))
    kept = "".join(text[w.start : w.end] for w in docs[0].words)
    assert kept.strip("\ufeff") == "".join(text.strip("\ufeff").replace("\0", " ").split())
    assert docs[1].words[0].form == "next"


@pytest.mark.parametrize("bad", [None, 3, b"bytes", float("nan"), ["a", ["b"]], [1], [[1]]])
def test_other_types_are_refused(parser, bad):
    with pytest.raises(TypeError):
        parser(bad)


def test_a_refusal_has_the_commands_message_and_spoils_nothing(parser):
    with pytest.raises(ParseError, match="no word may hold a tab"):
        parser(["a\tb"])
    with pytest.raises(ParseError, match="surrogate"):
        parser("\ud800")
    assert parser("dogs").words[0].form == "dogs"


def test_a_bad_model_fails_at_once():
    with pytest.raises(ParseError, match="did you mean sv"):
        Parser("swedsh")
    with pytest.raises(ParseError, match="no such file"):
        Parser("--help")


def test_the_wrong_language_draws_a_warning():
    with Parser("pt") as parser, pytest.warns(ParseWarning, match="unlike any"):
        list(parser.pipe(["Это совсем другой язык, и модель его не знает."] * 3000))
