import subprocess
import sys

import pytest
from spacy import displacy
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc

import conllu_parse


@pytest.fixture(scope="module")
def nlp():
    return conllu_parse.load_spacy("pt")


@pytest.mark.parametrize(
    "text", ["", " ", "  Olá", "Gosto do  mar.\n\n Ele\u00a0vem. ", "Disse-me 🐕\tque sim.\r\n"]
)
def test_the_text_is_kept(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert "".join(s.text_with_ws for s in doc.sents) == text


def test_annotations(nlp):
    doc = nlp("As crianças gostam do mar.\n\nO cão comprou a carne.")
    assert [s.root.lemma_ for s in doc.sents] == ["gostar", "comprar"]
    children, token = doc[1], doc[3]
    assert (children.pos_, children.dep_, children.head.dep_) == ("NOUN", "nsubj", "ROOT")
    assert children.morph.get("Number") == ["Plur"]
    assert (token.text, token.lemma_, token.head.text) == ("do", "de o", "mar")
    assert (doc.lang_, token.is_stop) == ("pt", True)


def test_matchers_and_displacy(nlp):
    doc = nlp("O cão comprou a carne.")
    matcher = Matcher(nlp.vocab)
    matcher.add("buying", [[{"LEMMA": "comprar"}, {"POS": "DET"}, {"DEP": "obj"}]])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["comprou a carne"]
    arcs = DependencyMatcher(nlp.vocab)
    verb = {"RIGHT_ID": "v", "RIGHT_ATTRS": {"POS": "VERB"}}
    subject = {"LEFT_ID": "v", "REL_OP": ">", "RIGHT_ID": "s", "RIGHT_ATTRS": {"DEP": "nsubj"}}
    arcs.add("subject", [[verb, subject]])
    assert [tokens for _, tokens in arcs(doc)] == [[2, 1]]
    assert ">nsubj<" in displacy.render(doc, jupyter=False)


def test_pipe_runs_added_components_and_keeps_contexts():
    nlp = conllu_parse.load_spacy("pt")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PET", "pattern": [{"LEMMA": "gato"}]}])
    pairs = list(nlp.pipe([("Vi os gatos.", 1), ("", 2), (nlp("Sim."), 3)], as_tuples=True))
    assert [(doc.text, n) for doc, n in pairs] == [("Vi os gatos.", 1), ("", 2), ("Sim.", 3)]
    assert [entity.text for entity in pairs[0][0].ents] == ["gatos"]


def test_languages_that_need_other_packages_in_spacy_need_none_here(tiny_model):
    assert [t.text for t in conllu_parse.load_spacy("ja")("猫が好き")] == ["猫", "が", "好き"]
    assert conllu_parse.load_spacy(tiny_model).lang == "xx"


WORDS = ["Os", "cães", "ladram", ".", "\n", "O", "gato", "dormiu", "."]


def test_a_doc_is_parsed_with_its_own_tokens(nlp):
    def docs():
        return [Doc(nlp.vocab, words=WORDS, user_data={"n": n}) for n in range(2)]

    given = docs()
    parsed = [*nlp.pipe(given), nlp(docs()[0]), nlp(docs()[0].to_bytes())]
    assert parsed[1] is given[1]
    for doc in parsed:
        assert [token.text for token in doc] == WORDS
        assert [sentence.root.lemma_ for sentence in doc.sents] == ["ladrar", "dormir"]
        assert (doc[6].pos_, doc[6].dep_, doc[6].head.i) == ("NOUN", "nsubj", 7)
        assert "n" in doc.user_data


def test_a_docs_own_sentences_are_kept(nlp):
    starts = [word in ("Os", "dormiu") for word in WORDS]
    doc = nlp(Doc(nlp.vocab, words=WORDS, sent_starts=starts))
    assert [sentence.start for sentence in doc.sents] == [0, 7]


def test_a_docs_tags_are_kept_unless_it_is_retagged_but_never_its_tree(nlp):
    def doc(vocab):
        tree = {"heads": [0, 0, 0], "deps": ["ROOT", "dep", "dep"]}
        return Doc(vocab, words=WORDS[:3], lemmas=["", "mine", ""], **tree)

    kept = nlp(doc(nlp.vocab))
    assert [(t.lemma_, t.head.i) for t in kept] == [("o", 1), ("mine", 2), ("ladrar", 2)]
    again = conllu_parse.load_spacy("pt", retag=True)
    assert again(doc(again.vocab))[1].lemma_ == "cão"


def test_our_own_doc_is_not_parsed_again(nlp):
    assert nlp(nlp.make_doc("Gosto do mar."))[1].lemma_ == "de o"


def test_noun_chunks(nlp):
    doc = nlp("O gato  preto da Maria dorme. Ela comprou dois livros velhos.")
    chunks = ["O gato  preto", "Maria", "Ela", "dois livros velhos"]
    assert [chunk.text for chunk in doc.noun_chunks] == chunks
    assert [chunk.text for chunk in list(doc.sents)[1].noun_chunks] == chunks[2:]
    assert list(nlp("").noun_chunks) == []


def test_stop_words(nlp):
    assert "uma" in nlp.Defaults.stop_words


def test_options_pass_through(tiny_model):
    nlp = conllu_parse.load_spacy(tiny_model, confidence=True, on_error="pass", max_length=9)
    with pytest.warns(conllu_parse.ParseWarning):
        short, long, missing = nlp.pipe(["dogs bark", "dogs bark loudly", None])
    assert all(0 < token._.confidence <= 1 for token in short)
    assert (long.text, long.has_annotation("DEP")) == ("dogs bark loudly", False)
    assert "max_length" in long._.error
    assert len(missing) == 0


def test_a_pipeline_is_saved_and_loaded_with_its_parser(tmp_path):
    nlp = conllu_parse.load_spacy("pt", confidence=True)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PET", "pattern": [{"LEMMA": "gato"}]}])
    nlp.to_disk(tmp_path)
    script = """if True:
        import pickle, spacy, sys
        loaded = spacy.load(sys.argv[1])
        for nlp in loaded, pickle.loads(pickle.dumps(loaded)).from_bytes(loaded.to_bytes()):
            doc = nlp(spacy.tokens.Doc(nlp.vocab, words=["Vi", "os", "gatos"]))
            print(doc[2].dep_, doc[2]._.confidence > 0, *doc.ents, *doc.noun_chunks, sep=",")
    """
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output == "obj,True,gatos,os gatos\n" * 2


def test_entities_come_by_default_and_are_drawn(entity_model):
    nlp = conllu_parse.load_spacy(entity_model, deps="enhanced")
    doc = nlp(" Ann came and left. Cy Lee left New York.")
    found = [("Ann", "PER"), ("Cy Lee", "PER"), ("New York", "LOC")]
    assert [(entity.text, entity.label_) for entity in doc.ents] == found
    assert [(doc[head].text, deprel) for head, deprel in doc[1]._.arcs] == [
        ("came", "nsubj"),
        ("left", "nsubj"),
    ]
    assert ">LOC<" in displacy.render(doc, style="ent", jupyter=False)
    merged = displacy.render(doc, options={"collapse_phrases": True}, jupyter=False)
    assert ">Cy Lee<" in merged
    assert [e.text for e in nlp(Doc(nlp.vocab, words=["Oslo", "grew", "."])).ents] == ["Oslo"]
    assert not conllu_parse.load_spacy(entity_model, entities=False)("Oslo grew.").ents


def test_an_entity_ruler_adds_to_the_entities(entity_model):
    nlp = conllu_parse.load_spacy(entity_model)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CHANGE", "pattern": "grew"}])
    assert [entity.label_ for entity in nlp("Oslo grew.").ents] == ["LOC", "CHANGE"]


def test_tokenising_alone():
    doc = conllu_parse.load_spacy("Portuguese", tokenize_only=True)(" Gosto do mar. Ele vem.")
    assert [sentence.text for sentence in doc.sents] == [" Gosto do mar.", "Ele vem."]
    assert (doc.lang_, doc.has_annotation("DEP")) == ("pt", False)


def test_the_language_may_be_chosen():
    nlp = conllu_parse.load_spacy("auto")
    doc = nlp("Die Kinder sind mit dem Zug nach Hause gefahren, weil es geregnet hat.")
    assert (doc.lang_, doc._.lang, doc[1].lemma_) == ("xx", "de", "Kind")
