import copy
import itertools

import numpy as np
import pytest
import torch
from toy import is_tree

from conllu_teacher import adapters, corpus, lemmas
from conllu_teacher.corpus import ENTITY_TAGS
from conllu_teacher.features import FeatureTable
from conllu_teacher.inventory import Conventions, Inventory, survey
from conllu_teacher.predict import best_entities
from conllu_teacher.quantise import FrozenInt8Linear
from conllu_teacher.tree import best_tree


def test_eight_bit_products_and_gradients_are_near_the_plain_ones_beside_a_huge_row():
    torch.manual_seed(1)
    plain, rows, upstream = torch.nn.Linear(96, 40), torch.randn(2, 5, 96), torch.randn(2, 5, 40)
    rows[0, 0] *= 1000
    rows[1, 1] = 0
    rows.requires_grad_()
    outputs = [layer(rows) for layer in (plain, FrozenInt8Linear(plain))]
    gradients = [torch.autograd.grad(output, rows, upstream)[0] for output in outputs]
    for wanted, got in (outputs, gradients):
        assert ((got - wanted).norm(dim=-1) / wanted.norm(dim=-1)).max() < 0.03


def test_merged_adapters_give_the_same_outputs():
    torch.manual_seed(1)
    network, rows = torch.nn.Sequential(torch.nn.Linear(8, 5)), torch.randn(2, 3, 8)
    adapters.adapt(network)
    torch.nn.init.normal_(network[0].up)
    merged = copy.deepcopy(network)
    adapters.merge(merged)
    assert isinstance(merged[0], torch.nn.Linear)
    assert torch.allclose(merged(rows), network(rows), atol=1e-5)


def test_features_keep_to_the_upos_and_to_known_sets_unless_the_teacher_is_sure():
    values = {
        "NOUN": {"Number": ["Sing"], "NumType": ["Card"]},
        "VERB": {"Mood": ["Imp", "Ind"], "Tense": ["Past"]},
    }
    sets = {"NOUN": [["NumType", "Number"]], "VERB": [[], ["Mood", "Tense"]]}
    conventions = Conventions([], "root", ["NOUN", "VERB"], [], [], values, sets)
    classes = Inventory({"a": conventions}, False).feature_classes()
    table = FeatureTable(conventions, {pair: i for i, pair in enumerate(classes)}, conventions.upos)

    def decoded(upos, **given):
        scores = torch.tensor([[float(given.get(value, 0)) for _, value in classes]])
        return table.decode(scores, torch.tensor([conventions.upos.index(upos)]))[0]

    assert decoded("NOUN", Imp=9, Sing=3, Card=3) == "Number=Sing|NumType=Card"
    assert decoded("VERB", Sing=9, Imp=5, Past=-1) == "Mood=Imp|Tense=Past"
    assert decoded("VERB", Imp=5, Past=-4) == "Mood=Imp"
    assert decoded("VERB", Imp=-5, Ind=-5, Past=1) == "_"


@pytest.mark.parametrize(("with_mood", "is_taught"), [(20, False), (19, True)])
def test_a_finite_verb_without_a_mood_is_taught_only_where_it_is_usual(
    tmp_path, with_mood, is_taught
):
    cells = ["VerbForm=Fin", "VerbForm=Inf"] + ["Mood=Ind|VerbForm=Fin"] * with_mood
    path = tmp_path / "train.conllu"
    path.write_text("".join(f"1\tvoy\tir\tVERB\t_\t{cell}\t0\troot\t_\t_\n\n" for cell in cells))
    loaded = corpus.load(corpus.Source("a", path))
    inventory = survey([loaded], None)
    classes = {pair: i for i, pair in enumerate(inventory.feature_classes())}
    table = FeatureTable(inventory.treebanks["a"], classes, ["VERB"])
    losses = [table.loss(torch.zeros(1, len(classes)), tree.feats) for tree in loaded.trees[:3]]
    assert [loss > 0 for loss in losses] == [is_taught, True, True]
    assert [] not in inventory.treebanks["a"].feature_sets["VERB"]


def test_entities_are_the_best_of_all_well_formed_sequences():
    def well_formed(tags):
        pairs = itertools.pairwise(("O", *tags))
        return all(not tag.startswith("I") or before[1:] == tag[1:] for before, tag in pairs)

    rng = np.random.default_rng(1)
    everything = list(filter(well_formed, itertools.product(ENTITY_TAGS, repeat=4)))
    for scores in rng.normal(size=(20, 4, len(ENTITY_TAGS))):
        totals = [scores[range(4), list(map(ENTITY_TAGS.index, t))].sum() for t in everything]
        assert best_entities(scores.tolist()) == everything[np.argmax(totals)]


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
