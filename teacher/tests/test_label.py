import pytest
from toy import conllu, interrupt, is_tree, labelled, treebank

from conllu_teacher import label
from conllu_teacher.__main__ import main
from conllu_teacher.conllu import DEPREL, FORM, HEAD, MISC, read


@pytest.mark.parametrize("flags", [(), ("--int8",)])
def test_every_column_is_learned_and_the_rest_kept(folder, tmp_path, flags):
    text = "\ufeff" + treebank(30, labelled=False).replace("\n", "\r\n")
    assert labelled(folder / "teacher", tmp_path, text, *flags).read_text() == treebank(30)


def test_nothing_of_an_earlier_analysis_is_left(folder, tmp_path):
    text = treebank(6, labelled=False).replace("Kept=Yes", "NER=I-ORG|Kept=Yes|ParseConf=0.5")
    text = text.replace("# sent_id = 1\n", "# sent_id = 1\n# parse_conf = 0.5\n")
    assert labelled(folder / "teacher", tmp_path, text).read_text() == treebank(6)


def test_a_sentence_past_the_encoders_length_gets_a_tree_and_alternatives(folder, tmp_path):
    forms = ["Goat", "sees", "a.b.c.d.e.f.g.h.i.j.k.l", " "] * 15
    text = "".join(f"{i}\t{form}" + "\t_" * 8 + "\n" for i, form in enumerate(forms, 1))
    (sentence,) = read(labelled(folder / "teacher", tmp_path, text, "--probabilities"))
    assert sentence.column(FORM) == forms
    assert is_tree([0, *sentence.heads()])
    assert all((word[HEAD] == "0") == (word[DEPREL] == "root") for word in sentence.words)
    assert any("UposProbs=NOUN:0." in misc for misc in sentence.column(MISC))


def test_labelling_resumes_only_the_same_job(folder, tmp_path, monkeypatch):
    teacher = folder / "teacher"
    monkeypatch.setattr(label, "_PIECE_SENTENCES", 10)
    calls, text = interrupt(monkeypatch, label, "predict", 2), treebank(30, labelled=False)
    with pytest.raises(KeyboardInterrupt):
        labelled(teacher, tmp_path, text)
    assert not (tmp_path / "out.conllu").exists()
    with pytest.raises(SystemExit, match="changed since"):
        labelled(teacher, tmp_path, text.replace("Goat", "Pilot"))
    with (tmp_path / "out.conllu.partial").open("a") as partial:
        partial.write("half a sentence")
    assert labelled(teacher, tmp_path, text).read_text() == treebank(30)
    assert next(calls) == 4


def test_bad_input_names_its_line(folder, tmp_path):
    with pytest.raises(SystemExit, match=r"in.conllu:2: 1 columns .* --from text"):
        labelled(folder / "teacher", tmp_path, "# text\nJust words.\n")


def test_score_counts_the_wrong_cells(folder, tmp_path, capsys):
    gold = tmp_path / "gold.conllu"
    gold.write_text(treebank(40).replace("\tobj\t", "\tiobj\t").replace("nsubj", "nsubj:x"))
    main(["score", str(folder / "teacher"), str(gold)])
    assert capsys.readouterr().out == (
        "LAS 80.00, UPOS 100.00, XPOS 100.00, FEATS 100.00, lemmas 100.00, entities 100.00\n"
    )


def test_marks_are_copied_past_a_word_that_was_split_since(tmp_path):
    filler = [f"w{i}" for i in range(200)]
    tagged = [("do", "O"), ("Rio", "B-LOC"), ("Negro", "I-LOC"), ("X", "B-OTH")]
    tagged += [(form, "O") for form in filler]
    treebank, entities, output = (tmp_path / name for name in ("a.conllu", "a.iob2", "b.conllu"))
    entities.write_text("".join(f"1\t{form}\t{tag}\n" for form, tag in tagged))
    command = ["mark", str(treebank), str(entities), "-o", str(output)]
    treebank.write_text(conllu(["de", "o", "Rio", "Negro", "X", *filler]))
    main(command)
    assert next(read(output)).column(MISC)[:5] == ["_", "_", "NER=B-LOC", "NER=I-LOC", "_"]
    treebank.write_text(conllu(["Other", "words"]))
    with pytest.raises(SystemExit, match="other words"):
        main(command)
