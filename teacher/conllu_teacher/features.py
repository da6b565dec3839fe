"""FEATS as one choice for each feature, by a classifier that all languages share."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .corpus import UNKNOWN_FEATS
from .inventory import Conventions, split_feats

IMPOSSIBLE = -1e4
IGNORED = -100  # a target that cross_entropy leaves out
# How much likelier, as a log-probability, a set of features that the treebank never has
# together must be than one that it has.
_NEW_SET_PENALTY = 1.5


class FeatureTable(nn.Module):
    """One treebank's view of the shared classifier: a row for each feature, absence first."""

    columns: Tensor  # [feature, value], into the shared classes
    exists: Tensor  # [feature, value]
    allowed: Tensor  # [UPOS, feature, value]
    sets: Tensor  # [set, feature]
    set_upos: Tensor  # [set]

    def __init__(
        self, conventions: Conventions, classes: dict[tuple[str, str], int], upos: list[str]
    ) -> None:
        super().__init__()
        found: dict[str, set[str]] = {}
        for features in conventions.values.values():
            for feature, values in features.items():
                found.setdefault(feature, {""}).update(values)
        self.features = sorted(found, key=str.lower)  # as CoNLL-U orders them
        self.values = [sorted(found[feature]) for feature in self.features]
        self._choices = {UNKNOWN_FEATS: [IGNORED] * len(self.features)}

        shape = (len(self.features), max(map(len, self.values), default=2))
        columns = torch.zeros(shape, dtype=torch.long)
        exists = torch.zeros(shape, dtype=torch.bool)
        allowed = torch.zeros((len(upos), *shape), dtype=torch.bool)
        for row, (feature, values) in enumerate(zip(self.features, self.values, strict=True)):
            columns[row, : len(values)] = torch.tensor([classes[feature, v] for v in values])
            exists[row, : len(values)] = True
            for tag, features in conventions.values.items():
                possible = [values.index(v) for v in ["", *features.get(feature, [])]]
                allowed[upos.index(tag), row, possible] = True
        pairs = [(tag, names) for tag, sets in conventions.feature_sets.items() for names in sets]
        sets = [[float(feature in names) for feature in self.features] for _, names in pairs]
        buffers = {
            "columns": columns,
            "exists": exists,
            "allowed": allowed,
            "sets": torch.tensor(sets),
            "set_upos": torch.tensor([upos.index(tag) for tag, _ in pairs]),
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor, persistent=False)

    def loss(self, scores: Tensor, feats: Sequence[str]) -> Tensor:
        """The summed cross-entropy of scores[word, class], over the treebank's features alone."""
        wanted = torch.tensor([self._encode(cell) for cell in feats], device=scores.device)
        by_feature = scores[:, self.columns].masked_fill(~self.exists, IMPOSSIBLE)
        return nn.functional.cross_entropy(
            by_feature.flatten(0, 1), wanted.flatten(), reduction="sum"
        )

    def _encode(self, feats: str) -> list[int]:
        if feats not in self._choices:
            given = split_feats(feats)
            rows = zip(self.features, self.values, strict=True)
            self._choices[feats] = [values.index(given.get(name, "")) for name, values in rows]
        return self._choices[feats]

    def decode(self, scores: Tensor, upos: Tensor) -> list[str]:
        """The FEATS of each word, given scores[word, class] and its chosen UPOS."""
        by_feature = scores[:, self.columns].masked_fill(~self.allowed[upos], IMPOSSIBLE)
        present = by_feature[..., 1:]
        gains = present.logsumexp(-1) - by_feature[..., 0]
        by_set = (gains @ self.sets.T).masked_fill(self.set_upos != upos[:, None], IMPOSSIBLE)
        best_score, best_set = by_set.max(-1)
        is_new = gains.relu().sum(-1) - _NEW_SET_PENALTY > best_score
        chosen = torch.where(is_new[:, None], gains > 0, self.sets[best_set] > 0)
        choices = (present.argmax(-1) + 1) * chosen
        return [self._format(row) for row in choices.tolist()]

    def _format(self, choices: list[int]) -> str:
        items = (f"{self.features[i]}={self.values[i][c]}" for i, c in enumerate(choices) if c)
        return "|".join(items) or "_"
