import pytest
from spacy import displacy
from spacy.matcher import DependencyMatcher, Matcher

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
