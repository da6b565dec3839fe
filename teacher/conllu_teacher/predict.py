"""Filling in a sentence's columns with a teacher."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .batches import like_sized
from .conllu import DEPREL, DEPS, FEATS, FORM, HEAD, ID, LEMMA, MISC, UPOS, XPOS, Sentence
from .lemmas import Script
from .network import Teacher
from .tree import best_tree

_BATCH_PIECES = 640
_LEMMA_CANDIDATES = 8
# Alternatives are recorded where the choice is less probable than _SURE, down to _NEGLIGIBLE.
_SURE = 0.97
_NEGLIGIBLE = 0.02
_ALTERNATIVES = 3


@torch.inference_mode()
def predict(
    teacher: Teacher, sentences: Sequence[Sentence], treebank: int, probabilities: bool = False
) -> None:
    """Overwrites every labelled column, and drops the enhanced graph of the old tree."""
    teacher.eval()
    sentences = [sentence for sentence in sentences if sentence.words]
    sizes = [teacher.batcher.size(sentence.column(FORM)) for sentence in sentences]
    for group in like_sized(sizes, _BATCH_PIECES):
        _predict_batch(teacher, [sentences[i] for i in group], treebank, probabilities)


def _predict_batch(
    teacher: Teacher, sentences: list[Sentence], treebank: int, probabilities: bool
) -> None:
    inventory = teacher.inventory
    batch = teacher.batcher.batch([s.column(FORM) for s in sentences], teacher.device)
    scores = teacher(batch, torch.full((len(sentences),), treebank, device=teacher.device))

    arcs = scores.arcs.log_softmax(-1).cpu().double()
    heads = torch.zeros(arcs.shape[:2], dtype=torch.long)
    for i, sentence in enumerate(sentences):
        n = len(sentence.words) + 1
        heads[i, :n] = torch.from_numpy(best_tree(arcs[i, :n, :n].numpy()))
    relations = teacher.relations(scores.states, heads.to(teacher.device)).cpu()
    is_root = torch.tensor([name == inventory.root for name in inventory.relations])
    relations = relations.masked_fill(is_root != (heads == 0)[..., None], -1e4)

    positions = [str(i) for i in range(arcs.shape[1])]
    chosen = {
        HEAD: (heads, positions),
        DEPREL: (relations.argmax(-1), inventory.relations),
        UPOS: (scores.tags["upos"].argmax(-1), inventory.tags["upos"]),
        XPOS: (scores.tags["xpos"].argmax(-1), inventory.tags["xpos"]),
        FEATS: (scores.tags["feats"].argmax(-1), inventory.tags["feats"]),
    }
    for column, (indices, names) in chosen.items():
        for sentence, row in zip(sentences, indices.tolist(), strict=True):
            for word, index in zip(sentence.words, row[1:], strict=False):
                word[column] = names[index]

    _lemmatise(sentences, scores.tags["lemma"], inventory.tags["lemma"])
    for sentence in sentences:
        sentence.rows = [row for row in sentence.rows if len(row) == 1 or "." not in row[ID]]
        for word in sentence.words:
            word[DEPS] = "_"
    if probabilities:
        _record(sentences, "HeadProbs", arcs, positions)
        _record(sentences, "DeprelProbs", relations, inventory.relations)
        _record(sentences, "UposProbs", scores.tags["upos"], inventory.tags["upos"])


def _lemmatise(sentences: list[Sentence], scores: Tensor, scripts: list[str]) -> None:
    ranked = scores.topk(min(_LEMMA_CANDIDATES, len(scripts))).indices.tolist()
    for sentence, row in zip(sentences, ranked, strict=True):
        for word, candidates in zip(sentence.words, row[1:], strict=False):
            lemmas = (Script.named(scripts[i]).apply(word[FORM]) for i in candidates)
            word[LEMMA] = next(filter(None, lemmas), word[FORM])


def _record(sentences: list[Sentence], key: str, scores: Tensor, names: list[str]) -> None:
    """Adds `key=name:0.61,name:0.35` to the MISC of each word that is in doubt."""
    values, indices = scores.softmax(-1).topk(min(_ALTERNATIVES, len(names)))
    for i, position in (values[..., 0] < _SURE).nonzero().tolist():
        if not 0 < position <= len(sentences[i].words):
            continue
        pairs = zip(indices[i, position].tolist(), values[i, position].tolist(), strict=True)
        item = ",".join(f"{names[k]}:{p:.2f}" for k, p in pairs if p >= _NEGLIGIBLE)
        word = sentences[i].words[position - 1]
        if item:
            word[MISC] = f"{key}={item}" if word[MISC] == "_" else f"{word[MISC]}|{key}={item}"
