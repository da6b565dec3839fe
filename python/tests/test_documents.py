import multiprocessing
import pickle
import re
import tracemalloc

import numpy
import pandas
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
def test_conllu_is_the_commands_own(command, flags):
    theirs = command("-m", "pt", "--from", "text", *flags, stdin=TEXT.encode())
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
    verb, park = portuguese(TEXT, id=7).rows()[2:6:3]
    heads = ["document", "head_form", "head_lemma", "head_upos"]
    assert [park[key] for key in heads] == ["7", "gosta", "gostar", "VERB"]
    assert [verb[key] for key in heads] == ["7", None, None, None]
    with Parser(tiny_model, confidence=True) as parser:
        assert 0 < parser("dogs").rows()[0]["confidence"] <= 1


def test_tokens_are_as_written(portuguese):
    tokens = portuguese(TEXT).sentences[0].tokens
    assert [token.text for token in tokens] == ["O", "🐕", "gosta", "do", "parque", "."]
    assert [TEXT[token.start : token.end] for token in tokens] == [t.text for t in tokens]
    assert [word.text for word in tokens[3].words] == ["de", "o"]


def test_no_two_sentences_have_one_id(parser, tiny_model):
    def send(queue):
        queue.put(parser("Dogs bark.").to_conllu())

    fork = multiprocessing.get_context("fork")
    queue = fork.SimpleQueue()
    child = fork.Process(target=send, args=[queue])
    child.start()
    child.join()
    assert child.exitcode == 0
    with Parser(tiny_model) as other:
        docs = [parser("Dogs bark."), other("Dogs bark."), *parser.pipe(["A.\n\nB."] * 2)]
    conllu = queue.get() + "".join(doc.to_conllu() for doc in docs)
    queue.close()
    ids = re.findall("# sent_id = (.*)", conllu)
    assert len(set(ids)) == len(ids) == 7


def test_ids_may_be_given(parser):
    docs = list(parser.pipe(["A", "B"], ids=[1234567890123456789, "news/a b"]))
    assert [doc.id for doc in docs] == ["1234567890123456789", "news/a b"]
    assert docs[1].to_conllu().startswith("# newdoc id = news/a b\n# sent_id = news%2Fa%20b-1\n")
    with pytest.raises(ValueError, match="shorter"):
        list(parser.pipe(["A", "B"], ids=[1]))


@pytest.mark.parametrize(
    "texts",
    [
        ["I loved it.", "It broke."],
        ["good value"],
        ["Great!", "Terrible."],
        ["ok", "fine", "bad", "it broke on day one"],
        ["我喜欢它。", "它坏了。"],
    ],
)
def test_a_list_of_texts_is_not_taken_for_words(parser, texts):
    with pytest.raises(TypeError, match=r"give many texts to pipe\(\)"):
        parser(texts)
    assert [word.form for word in parser([texts]).words] == texts


@pytest.mark.parametrize(
    "words", [["Mr.", "U.S.", "etc."], ["Yahoo!", "won", "1 000 000 000", "$", "."]]
)
def test_odd_words_are_still_words(parser, words):
    assert [word.form for word in parser(words).words] == words


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_empty_cells_are_empty_documents(parser, dtype):
    column = pandas.Series(["dogs", None, float("nan"), "cats"], dtype=dtype)
    assert [doc.text for doc in parser.pipe(column)] == ["dogs", "", "", "cats"]


def test_numpys_strings_are_strings(parser):
    array = numpy.array(["dogs", "bark"])
    assert [doc.text for doc in parser.pipe(array)] == ["dogs", "bark"]
    assert parser(array).text == "dogs bark"


def test_surrogates_shift_no_offset(portuguese):
    dog = "\ud83d\udc15"
    doc = portuguese(f"{dog} e {dog} gostam do mar \ud83d .\n\nSim")
    assert [w.form for w in doc.words if not w.form.isascii()] == ["🐕", "🐕", "\ufffd"]
    cut = [doc.text[t.start : t.end] for s in doc.sentences for t in s.tokens]
    assert cut == doc.text.split()
    assert doc.text[doc.sentences[-1].start : doc.sentences[-1].end] == "Sim"
    words = portuguese([dog, "late"])
    assert [words.text[w.start : w.end] for w in words.words] == [dog, "late"]


def test_a_large_text_takes_little_memory(portuguese):
    paragraph = "As crianças gostam muito do mar, e o cão comprou a carne.\n\n"
    small = portuguese(paragraph)
    tracemalloc.start()
    large = portuguese(paragraph * 2000)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500 * len(large.words)
    assert kept < 280 * len(large.words)
    assert len(large.sentences) == 2000
    assert large.sentences[0] == small.sentences[0]


def test_a_text_past_the_limit_is_refused(tiny_model):
    with Parser(tiny_model, max_length=4) as parser:
        assert parser("dogs").words
        with pytest.raises(ParseError, match="5 characters, and max_length is 4"):
            parser("goats")


def test_refusals_need_not_end_a_pipe(tiny_model):
    with Parser(tiny_model, on_error="pass", max_length=4) as parser:
        texts = ["a", [[""]], "goats", "b"]
        with pytest.warns(ParseWarning) as warnings:
            docs = list(parser.pipe(texts, ids="wxyz"))
    assert [(len(doc.words), bool(doc.error)) for doc in docs] == [(1, 0), (0, 1), (0, 1), (1, 0)]
    assert [str(warning.message)[:11] for warning in warnings] == ["document x:", "document y:"]


def test_unknown_options_are_refused(tiny_model):
    with pytest.raises(TypeError, match="no option 'output'"):
        Parser(tiny_model, output="x")
    with pytest.raises(ValueError, match="on_error"):
        Parser(tiny_model, on_error="skip")


def test_what_was_not_asked_for_is_not_reported_as_absent(parser):
    doc = parser("dogs bark")
    with pytest.raises(ValueError, match="entities=True"):
        _ = doc.entities
    with pytest.raises(ValueError, match="enhanced"):
        _ = doc.words[0].arcs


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


@pytest.mark.parametrize("bad", [3, 2.5, b"bytes", ["a", ["b"]], [1], [[1]]])
def test_other_types_are_refused(parser, bad):
    with pytest.raises(TypeError):
        parser(bad)


def test_a_refusal_has_the_commands_message_and_spoils_nothing(parser):
    with pytest.raises(ParseError, match="empty"):
        parser([["a"], []])
    assert parser("dogs").words[0].form == "dogs"


def test_a_bad_model_fails_at_once():
    with pytest.raises(ParseError, match="did you mean sv"):
        Parser("swedsh")
    with pytest.raises(ParseError, match="no such file"):
        Parser("--help")


def test_the_wrong_language_draws_a_warning():
    with Parser("pt") as parser, pytest.warns(ParseWarning, match="Russian"):
        list(parser.pipe(["Это совсем другой язык, и модель его не знает."] * 3000))


def test_entities_and_enhanced_graphs(entity_model):
    with Parser(entity_model, entities=True, deps="enhanced") as parser:
        doc = parser("Ann came and left. Cy Lee left New York.")
    assert [(entity.text, entity.label, entity.start) for entity in doc.entities] == [
        ("Ann", "PER", 0),
        ("Cy Lee", "PER", 19),
        ("New York", "LOC", 31),
    ]
    assert doc.words[0].deps == "2:nsubj|4:nsubj"
    assert [(arc.head, arc.deprel) for arc in doc.words[0].arcs] == [(2, "nsubj"), (4, "nsubj")]


def test_tokenising_alone():
    with Parser("pt", tokenize_only=True) as parser:
        doc = parser(TEXT)
    assert [len(sentence.tokens) for sentence in doc.sentences] == [6, 6]
    assert {(word.upos, word.head) for word in doc.words} == {(None, None)}
    assert "\n3\tgosta" + "\t_" * 8 in doc.to_conllu()
    with pytest.raises(ValueError, match="only been tokenised"):
        _ = doc.noun_phrases


@pytest.mark.parametrize(("line_ends", "count"), [("space", 1), ("sentence", 2)])
def test_line_ends(line_ends, count):
    with Parser("en", line_ends=line_ends) as parser:
        assert len(parser("see you at the\nstation").sentences) == count


def test_a_word_list_is_found_from_any_folder(tmp_path, monkeypatch):
    (tmp_path / "words.tsv").write_text("C++/CLI\tcppcli\tPROPN\n")
    monkeypatch.chdir(tmp_path)
    with Parser("en", words="words.tsv") as parser:
        monkeypatch.chdir(tmp_path.parent)
        with pickle.loads(pickle.dumps(parser)) as copy:
            word = copy("I like C++/CLI a lot.").words[2]
    assert (word.form, word.lemma, word.upos) == ("C++/CLI", "cppcli", "PROPN")
    with pytest.raises(ParseError, match=r"words\.tsv"):
        Parser("en", words="words.tsv")


ENGLISH = "The children went home by train because it had been raining all day."
GERMAN = "Die Kinder sind mit dem Zug nach Hause gefahren, weil es den ganzen Tag geregnet hat."
TAMIL = "நேற்று முழுவதும் மழை பெய்ததால் குழந்தைகள் ரயிலில் வீட்டுக்குச் சென்றார்கள். " * 3


@pytest.mark.filterwarnings("error::conllu_parse.ParseWarning")
def test_the_language_is_chosen_unless_it_is_given(portuguese):
    with Parser() as parser:
        english, german = parser.pipe([ENGLISH, GERMAN])
        given = list(parser.pipe(["Gift"] * 3, langs=["de-AT", None, float("nan")]))
        assert parser("Sim", lang="pt-BR").lang == "pt"
    assert (english.lang, german.lang, german.sentences[0].lang) == ("en", "de", "de")
    assert german.words[1].lemma == "Kind"
    assert "\n# lang = de\n" in german.to_conllu()
    assert "# lang" not in english.to_conllu()
    assert [doc.lang for doc in given] == ["de", "en", "en"]
    with Parser("fr,de") as parser:
        assert [doc.lang for doc in parser.pipe(["Oui", GERMAN])] == ["fr", "de"]
    with pytest.raises(ValueError, match="only Portuguese"):
        portuguese("Gift", lang="de")


def test_a_language_without_a_model_is_refused_alone():
    with Parser() as parser:
        with pytest.raises(ParseError, match="no model"):
            parser(TAMIL)
        assert parser(ENGLISH).lang == "en"
    with Parser(on_error="pass") as parser, pytest.warns(ParseWarning, match="no model"):
        assert [doc.lang for doc in parser.pipe([GERMAN, TAMIL, ENGLISH])] == ["de", None, "en"]
