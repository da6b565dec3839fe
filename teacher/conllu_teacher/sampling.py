"""Which sentences each update learns from."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .batches import like_sized
from .corpus import Corpus, Example, count_words

Group = list[Example]  # of one treebank, and of like length

# An update takes several groups, so that it sees several treebanks and lengths.
_GROUPS_PER_UPDATE = 3
# Sentences in the first person, and those in the second, are repeated to make up this share.
_PERSON_SHARE = 0.1
_MAX_REPEATS = 4
# Sentences that have only entity marks teach less than trees do.
_ENTITY_WEIGHT = 0.6
# While it is tuned on one language, a teacher keeps up its entities and its second person
# with sentences of the others. Each takes this share, drawn from this many treebanks.
_REHEARSAL_SHARE = 0.07
_REHEARSED_TREEBANKS = 8


@dataclass
class Pool:
    """Sentences of one treebank, and how many words are to be drawn from them."""

    examples: list[Example]
    words: float


def balanced(corpora: Sequence[Corpus], epochs: float) -> list[Pool]:
    """Shares the words out by the square root of size, so that small treebanks are seen enough."""
    pools = []
    for corpus in corpora:
        weight = corpus.source.weight
        pools.append(Pool(_with_persons(corpus.trees), weight * count_words(corpus.trees) ** 0.5))
        if corpus.entities_only:
            root = count_words(corpus.entities_only) ** 0.5
            pools.append(Pool(corpus.entities_only, _ENTITY_WEIGHT * root))
    total = epochs * sum(c.source.weight * count_words(c.trees) for c in corpora)
    scale = total / sum(pool.words for pool in pools)
    return [Pool(pool.examples, pool.words * scale) for pool in pools]


def rehearsal(others: Sequence[Corpus], words: float) -> list[Pool]:
    """What is added to `words` of one language, from the treebanks that have most of it."""
    second_person = [[e for e in c.trees if _has_person(e, "2")] for c in others]
    marked = [[e for e in c.trees if e.entities] or c.entities_only for c in others]
    pools = []
    for kind in (second_person, marked):
        richest = sorted(filter(None, kind), key=len)[-_REHEARSED_TREEBANKS:]
        pools += [Pool(examples, _REHEARSAL_SHARE * words / len(richest)) for examples in richest]
    return pools


def _has_person(example: Example, person: str) -> bool:
    signs = [f"Person={person}", "Mood=Imp"] if person == "2" else [f"Person={person}"]
    words = zip(example.upos, example.feats, strict=True)
    return any(sign in feats for upos, feats in words if upos in {"VERB", "AUX"} for sign in signs)


def _with_persons(trees: list[Example]) -> list[Example]:
    examples = list(trees)
    for person in "12":
        personal = [example for example in trees if _has_person(example, person)]
        if personal:
            repeats = min(round(_PERSON_SHARE * len(trees) / len(personal)), _MAX_REPEATS)
            examples += personal * (repeats - 1)
    return examples


def plan(
    pools: Sequence[Pool], size: Callable[[Sequence[str]], int], batch_pieces: int, seed: int
) -> list[list[Group]]:
    """The groups of every update, fixed by the seed so that a resumed run meets the same ones.

    Each pool is spread evenly over the run, and repeats no sentence before it has shown all.
    """
    rng = random.Random(seed)
    timed: list[tuple[float, Group]] = []
    for pool in pools:
        groups: list[Group] = []
        for examples in _passes(pool, rng):
            sizes = [size(example.forms) + rng.random() for example in examples]
            indices = list(like_sized(sizes, batch_pieces // _GROUPS_PER_UPDATE))
            rng.shuffle(indices)
            groups += [[examples[i] for i in group] for group in indices]
        timed += [((i + rng.random()) / len(groups), group) for i, group in enumerate(groups)]
    ordered = [group for _, group in sorted(timed, key=lambda pair: pair[0])]
    return [ordered[i : i + _GROUPS_PER_UPDATE] for i in range(0, len(ordered), _GROUPS_PER_UPDATE)]


def _passes(pool: Pool, rng: random.Random) -> Iterator[list[Example]]:
    left = pool.words
    while left > 0:
        drawn = []
        for example in rng.sample(pool.examples, len(pool.examples)):
            if left <= 0:
                break
            drawn.append(example)
            left -= len(example.forms)
        yield drawn
