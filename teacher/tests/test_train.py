import json
import re
from pathlib import Path

import pytest
import torch
from toy import interrupt, labelled, training, treebank
from transformers import AutoModel, AutoTokenizer

from conllu_teacher import sampling, score, train
from conllu_teacher.__main__ import main
from conllu_teacher.corpus import Corpus, Example, Source, count_words, load
from conllu_teacher.manifest import sources
from conllu_teacher.network import Teacher


def weights(folder):
    return torch.load(folder / "weights.pt")


def same(a, b):
    return all(torch.equal(a[name], b[name]) for name in a)


def test_training_resumes_to_the_same_weights(folder, monkeypatch):
    main([*training(folder, "unbroken"), "--epochs", "2"])
    monkeypatch.setattr(train, "_CHECKPOINT_SECONDS", 0)
    interrupt(monkeypatch, train, "_update", 2)
    with pytest.raises(KeyboardInterrupt):
        main([*training(folder, "resumed"), "--epochs", "2"])
    with pytest.raises(SystemExit, match="other settings"):
        main([*training(folder, "resumed"), "--epochs", "3"])
    main([*training(folder, "resumed"), "--epochs", "2"])
    assert same(weights(folder / "unbroken"), weights(folder / "resumed"))


@pytest.mark.parametrize("flag", ["--bfloat16", "--int8"])
def test_fewer_bits_take_nearly_the_same_steps(folder, flag):
    main([*training(folder, "32-bit"), "--epochs", "1"])
    main([*training(folder, "fewer"), "--epochs", "1", flag])
    want, got = (weights(folder / name)["shared.arc.weight"] for name in ("32-bit", "fewer"))
    assert 0 < (want - got).norm() < 0.2 * want.norm()


def test_a_whole_encoder_learns_in_its_own_weights(folder, tmp_path):
    command = [*training(folder, "whole"), "--whole", "--frozen", "1", "--epochs", "60"]
    main(command)
    tuned = Teacher.load(folder / "whole").layers
    original = AutoModel.from_pretrained(folder / "encoder").encoder.layer
    assert tuned.state_dict().keys() == original.state_dict().keys()
    assert same(tuned[0].state_dict(), original[0].state_dict())
    assert not torch.equal(tuned[1].output.dense.weight, original[1].output.dense.weight)
    words = treebank(30, labelled=False)
    assert labelled(folder / "whole", tmp_path, words).read_text() == treebank(30)
    with pytest.raises(SystemExit, match="cannot train them whole"):
        main([*command, "--int8"])


@pytest.mark.parametrize(("epochs", "share"), [("2", 0), ("3", 0.1)])
def test_pieces_are_masked_only_in_a_run_of_many_epochs(folder, monkeypatch, epochs, share):
    seen, forward = [], Teacher.forward

    def watched(teacher, batch, head):
        seen.extend(batch.pieces[batch.attention.bool()].tolist())
        return forward(teacher, batch, head)

    monkeypatch.setattr(Teacher, "forward", watched)
    main([*training(folder, "masked" + epochs), "--epochs", epochs])
    tokenizer = AutoTokenizer.from_pretrained(folder / "encoder")
    start, end = tokenizer("")["input_ids"]
    assert seen.count(start) == seen.count(end) == 200 * int(epochs)
    assert seen.count(tokenizer.mask_token_id) == pytest.approx(share * 500 * int(epochs), rel=0.25)


def test_the_checkpoint_that_is_best_on_dev_is_kept(folder, monkeypatch):
    seen, results = [], iter([10.0, 90.0, 20.0, 30.0])

    def scores(teacher, dev):
        seen.append(teacher.learned())
        return {"LAS": next(results)}

    monkeypatch.setattr(score, "scores", scores)
    main([*training(folder, "best"), "--epochs", "4", "--dev", str(folder / "train.conllu")])
    assert [same(w, weights(folder / "best")) for w in seen] == [False, True, False, False]


def bare(text):
    """The toy treebank in other conventions, without lemmas, XPOS, Mood or entities."""
    text = re.sub(r"^(\d\t\w+)\t\w+\t(\w+)\t\w+", r"\1\t_\t\2\t_", text, flags=re.M)
    return text.replace("Mood=Ind|", "").replace("\tobj\t", "\tdobj\t").replace("|NER=B-PER", "")


def test_a_manifests_treebanks_keep_their_conventions_and_share_entities(folder, tmp_path):
    manifest = ""
    for name, text in {"full": treebank(200), "bare": bare(treebank(200))}.items():
        files = tmp_path / "treebanks" / name
        files.mkdir(parents=True)
        (files / "train.conllu").write_text(text)
        (files / "dev.conllu").write_text(text[: text.index("# sent_id = 9")])
        manifest += f'[[model]]\nname = "{name}"\n[[model.treebank]]\nfolder = "{name}"\n'
    (tmp_path / "manifest.toml").write_text(manifest)
    data = ["--manifest", tmp_path / "manifest.toml", "--treebanks", tmp_path / "treebanks"]
    main([*training(folder, "both", *data), "--epochs", "30"])
    main(training(folder, "tuned", *data, "--init", folder / "both", "--only", "bare"))
    assert not same(weights(folder / "both"), weights(folder / "tuned"))

    words = treebank(30, labelled=False)
    assert labelled(folder / "both", tmp_path, words, "--like", "full").read_text() == treebank(30)
    got = labelled(folder / "tuned", tmp_path, words, "--like", "bare").read_text()
    assert got.replace("|NER=B-PER", "") == bare(treebank(30))
    assert got.count("NER=B-PER") == treebank(30).count("NER=B-PER") > 0


def test_only_the_treebanks_with_entities_are_learned_if_asked(folder, tmp_path):
    for part in ("train", "dev"):
        for name in ("marked", "plain"):
            (tmp_path / name).mkdir(exist_ok=True)
            (tmp_path / name / f"{part}.conllu").write_text(treebank(20))
        (tmp_path / "marked" / f"{part}.iob2").write_text("1\tAnn\tB-PER\n")
    manifest = tmp_path / "manifest.toml"
    data = ["--manifest", manifest, "--treebanks", tmp_path, "--entities", tmp_path]
    command = [*training(folder, "only-marked", *data), "--only-marked", "--epochs", "1"]

    plain = '[[model]]\nname = "a"\n[[model.treebank]]\nfolder = "plain"\n'
    manifest.write_text(plain)
    with pytest.raises(SystemExit, match="no model with entities"):
        main(command)

    marked = '[[model]]\nname = "b"\nentities = "marked"\n[[model.treebank]]\nfolder = "marked"\n'
    manifest.write_text(plain + marked)
    main(command)
    assert list(Teacher.load(folder / "only-marked").inventory.treebanks) == ["marked"]


@pytest.mark.parametrize("ignored", [False, True])
def test_a_manifest_can_ignore_a_treebanks_marks(tmp_path, ignored):
    for part in ("train", "dev"):
        (tmp_path / f"{part}.conllu").write_text(treebank(20))
    model = f'[[model]]\nname = "a"\nignore_treebank_marks = {str(ignored).lower()}\n'
    (tmp_path / "manifest.toml").write_text(model + '[[model.treebank]]\nfolder = "."\n')
    (source,) = sources(tmp_path / "manifest.toml", tmp_path, tmp_path)
    assert any(tree.entities for tree in load(source).trees) != ignored


def test_marks_teach_entities_and_nothing_else(folder, tmp_path):
    (tmp_path / "trees.conllu").write_text(treebank(200).replace("|NER=B-PER", ""))
    marks = treebank(2000).replace("\tobj\t", "\tnsubj\t").replace("B-PER", "B-per")
    (tmp_path / "marks.conllu").write_text(marks)
    command = training(folder, "marks", "--train", tmp_path / "trees.conllu")
    main([*command, "--epochs", "60", "--marks", str(tmp_path / "marks.conllu")])
    words = treebank(30, labelled=False)
    assert labelled(folder / "marks", tmp_path, words).read_text() == treebank(30)
    with pytest.raises(SystemExit, match="no entity marks"):
        main([*command, "--marks", str(tmp_path / "trees.conllu")])


def test_ud_adds_values_but_no_features(folder, tmp_path):
    def feature(**counts):
        return {"permitted": 1, "byupos": {"VERB": counts}}

    permitted = {"xx": {"Mood": feature(Imp=3, Sub=0), "Tense": feature(Past=5)}}
    (tmp_path / "feats.json").write_text(json.dumps({"features": permitted}))
    flags = ["--epochs", "0.1", "--language", "xx", "--ud-features", str(tmp_path / "feats.json")]
    main([*training(folder, "permitted"), *flags])
    saved = json.loads((folder / "permitted" / "inventory.json").read_text())
    (conventions,) = saved["treebanks"].values()
    assert conventions["values"]["VERB"] == {"Mood": ["Imp", "Ind"], "Person": ["3"]}


def test_small_treebanks_and_the_second_person_are_seen_more():
    def corpus(name, sentences):
        feats = ["Person=2" if i % 50 == 0 else "Person=3" for i in range(sentences)]
        trees = [Example(name, ("a",), upos=("VERB",), feats=(cell,)) for cell in feats]
        return Corpus(Source(name, Path()), trees)

    pools = sampling.balanced([corpus("small", 100), corpus("large", 1600)], epochs=2)
    groups = [group for update in sampling.plan(pools, len, 60, seed=1) for group in update]
    drawn = [example for group in groups for example in group]
    assert all(len({example.treebank for example in group}) == 1 for group in groups)
    assert count_words(drawn) == pytest.approx(3400, abs=2)
    assert sum(example.treebank == "small" for example in drawn) == pytest.approx(680, abs=1)
    assert 0.065 < sum(example.feats == ("Person=2",) for example in drawn) / len(drawn) < 0.085
