"""The best spanning tree with one root (Chu and Liu; Edmonds)."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]


def best_tree(scores: Matrix) -> Indices:
    """The head of each node, given scores[dependent, head]. Node 0 is ROOT, and its own head."""
    scores = scores.copy()
    spread = scores.max() - scores.min()
    np.fill_diagonal(scores, -np.inf)
    heads = _best_forest(scores)
    if np.count_nonzero(heads[1:] == 0) > 1:
        # Every tree with one root pays this once, and no second root can earn it back.
        scores[:, 0] -= 1 + len(scores) * spread
        heads = _best_forest(scores)
    return heads


def _best_forest(scores: Matrix) -> Indices:
    contractions = []
    while True:
        heads: Indices = scores.argmax(1)
        heads[0] = 0
        cycle = _find_cycle(heads)
        if cycle is None:
            break
        rest = np.setdiff1d(np.arange(len(heads)), cycle)
        # The cycle becomes the last node. Entering it breaks the arc of the member entered.
        entering = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
        leaving = scores[np.ix_(rest, cycle)]
        contractions.append((heads, rest, cycle[entering.argmax(0)], cycle[leaving.argmax(1)]))
        scores = np.block(
            [
                [scores[np.ix_(rest, rest)], leaving.max(1)[:, None]],
                [entering.max(0)[None], np.full((1, 1), -np.inf)],
            ]
        )
    for outer, rest, entered, left in reversed(contractions):
        under_cycle = heads[:-1] == len(rest)
        outer[rest] = np.where(under_cycle, left, rest[heads[:-1] % len(rest)])
        outer[entered[heads[-1]]] = rest[heads[-1]]
        heads = outer
    return heads


def _find_cycle(heads: Indices) -> Indices | None:
    parents: list[int] = heads.tolist()
    reached_from = [0] * len(parents)
    for start in range(1, len(parents)):
        node = start
        while node and not reached_from[node]:
            reached_from[node] = start
            node = parents[node]
        if node and reached_from[node] == start:
            cycle = [node]
            while parents[cycle[-1]] != node:
                cycle.append(parents[cycle[-1]])
            return np.array(cycle)
    return None
