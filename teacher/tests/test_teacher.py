"""These run on a tiny random encoder, and download nothing."""

import itertools
import random

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from conllu_teacher import label, lemmas, train
from conllu_teacher.__main__ import main
from conllu_teacher.conllu import DEPREL, FORM, HEAD, MISC, read
from conllu_teacher.quantise import Int8Linear
from conllu_teacher.tree import best_tree

NOUNS = ["goat", "pilot", "ferry"]
VERBS = ["see", "paint"]


def treebank(n, labelled=True):
    rng, lines = random.Random(n), []
    for i in range(n):
        subject, verb, thing = rng.choice(NOUNS), rng.choice(VERBS), rng.choice(NOUNS)
        rows = [
            (subject.title(), subject, "NOUN", "NN", "Number=Sing", 2, "nsubj"),
            (verb + "s", verb, "VERB", "VBZ", "Person=3", 0, "root"),
            (thing + "s", thing, "NOUN", "NNS", "Number=Plur", 2, "obj"),
        ]
        lines.append(f"# sent_id = {i}\n")
        for k, row in enumerate(rows[: 2 + i % 2], 1):
            cells = row if labelled else (row[0], *"______")
            lines.append("\t".join(map(str, (k, *cells, "_", "Kept=Yes"))) + "\n")
        lines.append("\n")
    return "".join(lines)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    words = [w for noun in NOUNS for w in (noun.title(), noun + "s")] + [v + "s" for v in VERBS]
    vocabulary = {word: i for i, word in enumerate(["<pad>", "<s>", "</s>", "<unk>", *words])}
    pieces = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Whitespace()
    pieces.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 1), ("</s>", 2)]
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces, pad_token="<pad>", unk_token="<unk>"
    )
    tokenizer.save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=16,
    )
    BertModel(config).save_pretrained(folder / "encoder")
    (folder / "train.conllu").write_text(treebank(200))
    main([*training(folder, "teacher"), "--epochs", "40"])
    return folder


def training(lab, output):
    paths = ["--encoder", lab / "encoder", "--train", lab / "train.conllu", "-o", lab / output]
    return ["train", *map(str, paths), "--frozen", "1", "--threads", "1"]


def labelled(lab, folder, text, *flags):
    (folder / "in.conllu").write_bytes(text.encode())
    output = folder / "out.conllu"
    main(["label", str(lab / "teacher"), str(folder / "in.conllu"), "-o", str(output), *flags])
    return output


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = heads[word]
        return word == 0

    return list(heads[1:]).count(0) == 1 and all(map(reaches_root, range(len(heads))))


@pytest.mark.parametrize("flags", [(), ("--int8",)])
def test_every_column_is_learned_and_the_rest_kept(lab, tmp_path, flags):
    text = "\ufeff" + treebank(30, labelled=False).replace("\n", "\r\n")
    assert labelled(lab, tmp_path, text, *flags).read_text() == treebank(30)


def test_eight_bit_products_are_near_the_plain_ones_beside_a_huge_row():
    torch.manual_seed(1)
    plain, rows = torch.nn.Linear(96, 40), torch.randn(2, 5, 96)
    rows[0, 0] *= 1000
    rows[1, 1] = 0
    with torch.inference_mode():
        wanted, got = plain(rows), Int8Linear(plain)(rows)
    assert ((got - wanted).norm(dim=-1) / wanted.norm(dim=-1)).max() < 0.03


def test_a_sentence_past_the_encoders_length_gets_a_tree_and_its_doubts(lab, tmp_path):
    forms = ["Goat", "sees", "a.b.c.d.e.f.g.h.i.j.k.l", " "] * 15
    text = "".join(f"{i}\t{form}" + "\t_" * 8 + "\n" for i, form in enumerate(forms, 1))
    (sentence,) = read(labelled(lab, tmp_path, text, "--probabilities"))
    assert sentence.column(FORM) == forms
    assert is_tree([0, *sentence.heads()])
    assert all((word[HEAD] == "0") == (word[DEPREL] == "root") for word in sentence.words)
    assert any("UposProbs=NOUN:0." in misc for misc in sentence.column(MISC))


def interrupt(monkeypatch, module, name, after):
    original, calls = getattr(module, name), itertools.count()

    def failing(*args):
        if next(calls) == after:
            raise KeyboardInterrupt
        return original(*args)

    monkeypatch.setattr(module, name, failing)
    return calls


def test_labelling_resumes_only_the_same_job(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(label, "_PIECE_SENTENCES", 10)
    calls, text = interrupt(monkeypatch, label, "predict", 2), treebank(30, labelled=False)
    with pytest.raises(KeyboardInterrupt):
        labelled(lab, tmp_path, text)
    assert not (tmp_path / "out.conllu").exists()
    with pytest.raises(SystemExit, match="changed since"):
        labelled(lab, tmp_path, text.replace("Goat", "Pilot"))
    with (tmp_path / "out.conllu.partial").open("a") as partial:
        partial.write("half a sentence")
    assert labelled(lab, tmp_path, text).read_text() == treebank(30)
    assert next(calls) == 4


def test_training_resumes_to_the_same_weights(lab, monkeypatch):
    main([*training(lab, "unbroken"), "--epochs", "2"])
    monkeypatch.setattr(train, "_CHECKPOINT_SECONDS", 0)
    interrupt(monkeypatch, train, "_update", 2)
    with pytest.raises(KeyboardInterrupt):
        main([*training(lab, "resumed"), "--epochs", "2"])
    with pytest.raises(SystemExit, match="other settings"):
        main([*training(lab, "resumed"), "--epochs", "3"])
    main([*training(lab, "resumed"), "--epochs", "2"])
    want, got = (torch.load(lab / name / "heads.pt") for name in ("unbroken", "resumed"))
    assert all(torch.equal(want[name], got[name]) for name in want)


def test_16_bit_training_takes_nearly_the_same_steps(lab):
    main([*training(lab, "32-bit"), "--epochs", "1"])
    main([*training(lab, "16-bit"), "--epochs", "1", "--bfloat16"])
    want, got = (torch.load(lab / name / "heads.pt")["arc.weight"] for name in ("32-bit", "16-bit"))
    assert 0 < (want - got).norm() < 0.2 * want.norm()


def test_bad_input_names_its_line(lab, tmp_path):
    with pytest.raises(SystemExit, match=r"in.conllu:2: 1 columns .* --from text"):
        labelled(lab, tmp_path, "# text\nJust words.\n")


def test_the_tree_is_the_best_of_all_with_one_root():
    rng = np.random.default_rng(1)
    for n in [2, 3, 4, 5, 6] * 10:
        scores = rng.normal(size=(n, n))
        everything = ((0, *heads) for heads in itertools.product(range(n), repeat=n - 1))
        best = max(filter(is_tree, everything), key=lambda heads: scores[range(n), heads].sum())
        assert tuple(best_tree(scores)) == best


def test_a_script_carries_over_to_words_that_it_fits():
    assert lemmas.derive("Flies", "fly").apply("ferries") == "ferry"
    assert lemmas.derive("gesagt", "sagen").apply("gemacht") == "machen"
    assert lemmas.derive("flies", "fly").apply("goats") is None
    assert lemmas.derive("goats", "goat").apply("s") is None
