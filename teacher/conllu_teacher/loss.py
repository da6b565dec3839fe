"""How wrong a teacher is about some sentences of one treebank."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .corpus import ENTITY_TAGS, Example
from .features import IGNORED
from .inventory import script_of
from .network import Teacher

_TAG_WEIGHT = 0.4
_FEATURE_WEIGHT = 0.4
_ENTITY_WEIGHT = 1.0


def summed_loss(teacher: Teacher, group: Sequence[Example], masked: float) -> Tensor:
    """Either all of the sentences have trees, or none has. `masked` is a share of the pieces."""
    head = teacher.head(group[0].treebank)
    batch = teacher.batcher.batch([example.forms for example in group], teacher.device)
    teacher.batcher.mask(batch, masked)
    scores = teacher(batch, head)
    entities = [tag for e in group for tag in e.entities or [None] * len(e.forms)]
    total = _ENTITY_WEIGHT * _cross_entropy(scores.entities, ENTITY_TAGS, entities)
    if not group[0].heads:
        return total

    rows = [torch.tensor([0, *example.heads]) for example in group]
    heads = pad_sequence(rows, batch_first=True).to(teacher.device)
    total += torch.nn.functional.cross_entropy(
        batch.words(scores.arcs), batch.words(heads), reduction="sum"
    )
    total += _cross_entropy(
        teacher.relations(batch, scores, heads, head),
        teacher.shared.relation_names,
        [name for e in group for name in e.relations],
    )
    tagged: list[tuple[Tensor, list[str], list[str | None]]] = [
        (scores.upos, teacher.shared.upos_names, [tag for e in group for tag in e.upos]),
        (scores.xpos, head.conventions.xpos, [tag for e in group for tag in e.xpos]),
        (
            scores.scripts,
            head.conventions.scripts,
            [script for e in group for script in map(script_of, e.forms, e.lemmas)],
        ),
    ]
    for column, classes, wanted in tagged:
        total += _TAG_WEIGHT * _cross_entropy(column, classes, wanted)
    if head.features.features:
        feats = [cell for example in group for cell in example.feats]
        total += _FEATURE_WEIGHT * head.features.loss(scores.features, feats)
    return total


def _cross_entropy(scores: Tensor, classes: Sequence[str], wanted: Sequence[str | None]) -> Tensor:
    """A word whose label is not among the classes teaches nothing."""
    index: dict[str | None, int] = {name: i for i, name in enumerate(classes)}
    targets = torch.tensor([index.get(name, IGNORED) for name in wanted], device=scores.device)
    return torch.nn.functional.cross_entropy(scores, targets, reduction="sum")
