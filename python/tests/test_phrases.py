import pytest

import conllu_parse


def saved(tmp_path, words):
    """Reads a sentence that is written as `form/UPOS/head/deprel`, with an optional `/MISC`."""
    lines = []
    for number, word in enumerate(words.split(), 1):
        form, upos, head, deprel, misc = [*word.split("/"), "_"][:5]
        lines.append(f"{number}\t{form}\t_\t{upos}\t_\t_\t{head}\t{deprel}\t_\t{misc}\n")
    (tmp_path / "saved").write_text("".join(lines), "utf-8")
    (doc,) = conllu_parse.read(tmp_path / "saved")
    return doc


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        (
            "The/DET/4/det very/ADV/3/advmod old/ADJ/4/amod mayor/NOUN/8/nsubj of/ADP/6/case "
            "New/PROPN/4/nmod Town/PROPN/6/flat left/VERB/0/root it/PRON/8/obj",
            ["The very old mayor", "New Town", "it"],
        ),
        (
            "It/PRON/7/expl is/AUX/7/cop my/PRON/4/nmod:poss dog/NOUN/7/nmod:poss 's/PART/4/case "
            "soup/NOUN/7/compound bone/NOUN/0/root ./PUNCT/7/punct",
            ["my dog 's soup bone"],
        ),
        (
            "cats/NOUN/0/root ,/PUNCT/4/punct two/NUM/4/nummod dogs/NOUN/1/conj "
            "that/PRON/6/nsubj bark/VERB/4/acl:relcl",
            ["cats", "two dogs", "that"],
        ),
        (
            "un/DET/2/det chat/NOUN/0/root noir/ADJ/2/amod et/CCONJ/6/cc très/ADV/6/advmod "
            "fier/ADJ/3/conj de/ADP/8/case lui/PRON/6/obl",
            ["un chat noir et très fier", "lui"],
        ),
        (
            "mit/ADP/6/case dem/DET/6/det von/ADP/4/case ihr/PRON/5/obl gekauften/ADJ/6/amod "
            "Wagen/NOUN/0/root",
            ["dem von ihr gekauften Wagen"],
        ),
        ("krásnou/ADJ/3/amod má/VERB/0/root zahradu/NOUN/2/obj", ["zahradu"]),
        ("rumah/NOUN/0/root saya/PRON/1/nmod:poss", ["rumah", "saya"]),
    ],
)
def test_noun_phrases(tmp_path, words, phrases):
    assert [phrase.text for phrase in saved(tmp_path, words).noun_phrases] == phrases


def test_entities(tmp_path):
    doc = saved(
        tmp_path,
        "Ann/X/3/nsubj/NER=B-PER Lee/X/1/flat/NER=I-PER met/X/0/root/NER=O Bo/X/3/obj/NER=B-PER "
        "Cy/X/4/conj/NER=B-PER Old/X/7/amod/NER=I-LOC Town/X/3/obl/A=b|NER=E-LOC",
    )
    assert [(e.text, e.label, e.root.form) for e in doc.entities] == [
        ("Ann Lee", "PER", "Ann"),
        ("Bo", "PER", "Bo"),
        ("Cy", "PER", "Cy"),
        ("Old Town", "LOC", "Town"),
    ]
    assert all(doc.text[e.start : e.end] == e.text for e in doc.entities)
    assert [row["entity"] for row in doc.rows()[:3]] == ["B-PER", "I-PER", None]
