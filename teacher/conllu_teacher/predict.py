"""Labelling sentences with a teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import torch
from torch import Tensor

from .batches import like_sized
from .corpus import ENTITY_TAGS, Column, Example
from .features import IMPOSSIBLE
from .lemmas import Script
from .network import Teacher
from .tree import best_tree

BATCH_PIECES = 640
_LEMMA_CANDIDATES = 8
# Alternatives are recorded where the choice is less probable than _SURE, down to _NEGLIGIBLE.
_SURE = 0.97
_NEGLIGIBLE = 0.02
_ALTERNATIVES = 3


@dataclass
class Prediction:
    example: Example
    # For each word, items such as `HeadProbs=3:0.62,7:0.35`.
    alternatives: list[list[str]] = field(default_factory=list)


@torch.inference_mode()
def predict(teacher: Teacher, sentences: Sequence[Column], treebank: str) -> list[Prediction]:
    """Labels sentences of one word or more, in the conventions of a treebank."""
    teacher.eval()
    sizes = [teacher.batcher.size(forms) for forms in sentences]
    found: dict[int, Prediction] = {}
    for group in like_sized(sizes, BATCH_PIECES):
        predictions = _predict_batch(teacher, [sentences[i] for i in group], treebank)
        found.update(zip(group, predictions, strict=True))
    return [found[i] for i in range(len(sentences))]


def _predict_batch(teacher: Teacher, sentences: list[Column], treebank: str) -> list[Prediction]:
    head, shared = teacher.head(treebank), teacher.shared
    conventions = head.conventions
    batch = teacher.batcher.batch(sentences, teacher.device)
    scores = teacher(batch, head)

    arcs = scores.arcs.log_softmax(-1).cpu().double()
    heads = torch.zeros(arcs.shape[:2], dtype=torch.long)
    for i, sentence in enumerate(sentences):
        n = len(sentence) + 1
        heads[i, :n] = torch.from_numpy(best_tree(arcs[i, :n, :n].numpy()))
    heads = heads.to(teacher.device)
    relation_scores = teacher.relations(batch, scores, heads, head)
    is_root = [name == conventions.root for name in shared.relation_names]
    misfits = torch.tensor(is_root, device=teacher.device) != (batch.words(heads) == 0)[:, None]
    relation_scores = relation_scores.masked_fill(misfits, IMPOSSIBLE)

    forms = [form for sentence in sentences for form in sentence]
    head_numbers = batch.words(heads).tolist()
    relations = _best(relation_scores, shared.relation_names)
    upos = _best(scores.upos, shared.upos_names)
    xpos = _best(scores.xpos, conventions.xpos or ["_"])
    feats = head.features.decode(scores.features, scores.upos.argmax(-1))
    lemmas = _lemmas(forms, scores.scripts, conventions.scripts)
    entity_scores = scores.entities.log_softmax(-1).tolist()
    alternatives: list[list[str]] = [[] for _ in forms]
    positions = [str(i) for i in range(arcs.shape[1])]
    _record(alternatives, "HeadProbs", batch.words(scores.arcs), positions)
    _record(alternatives, "DeprelProbs", relation_scores, shared.relation_names)
    _record(alternatives, "UposProbs", scores.upos, shared.upos_names)

    predictions = []
    for sentence, end in zip(sentences, accumulate(map(len, sentences)), strict=True):
        words = slice(end - len(sentence), end)
        example = Example(
            treebank,
            sentence,
            heads=tuple(head_numbers[words]),
            relations=relations[words],
            upos=upos[words],
            xpos=xpos[words],
            feats=tuple(feats[words]),
            lemmas=lemmas[words],
            entities=best_entities(entity_scores[words]) if teacher.inventory.has_entities else (),
        )
        predictions.append(Prediction(example, alternatives[words]))
    return predictions


def _best(scores: Tensor, names: list[str]) -> Column:
    return tuple(names[i] for i in scores.argmax(-1).tolist())


def _lemmas(forms: list[str], scores: Tensor, scripts: list[str]) -> Column:
    if not scripts:
        return ("_",) * len(forms)
    ranked = scores.topk(min(_LEMMA_CANDIDATES, len(scripts))).indices.tolist()
    lemmas = []
    for form, candidates in zip(forms, ranked, strict=True):
        results = (Script.named(scripts[i]).apply(form) for i in candidates)
        lemmas.append(next(filter(None, results), form))
    return tuple(lemmas)


def best_entities(scores: list[list[float]]) -> Column:
    """The likeliest tags in which each I- continues an entity of its kind (Viterbi)."""
    paths: dict[str, tuple[float, Column]] = {"O": (0.0, ())}
    for row in scores:
        free = max(paths.values())
        extended = {}
        for tag, score in zip(ENTITY_TAGS, row, strict=True):
            before = [free]
            if tag.startswith("I-"):
                before = [paths[t] for t in (tag, "B" + tag[1:]) if t in paths]
            if before:
                total, tags = max(before)
                extended[tag] = (total + score, (*tags, tag))
        paths = extended
    return max(paths.values())[1]


def _record(alternatives: list[list[str]], key: str, scores: Tensor, names: list[str]) -> None:
    """Adds `key=name:0.61,name:0.35` for each word that is in doubt."""
    values, indices = scores.softmax(-1).topk(min(_ALTERNATIVES, len(names)))
    for word in (values[:, 0] < _SURE).nonzero().flatten().tolist():
        pairs = zip(indices[word].tolist(), values[word].tolist(), strict=True)
        item = ",".join(f"{names[k]}:{p:.2f}" for k, p in pairs if p >= _NEGLIGIBLE)
        if item:
            alternatives[word].append(f"{key}={item}")
