"""Finds named entities and noun phrases, as ranges of indices from 0."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


def entity_ranges(marks: Iterable[str | None]) -> list[tuple[range, str]]:
    """Returns each entity's range and label, from marks such as `B-PER` and `I-PER`.

    Other tools also write `S-` or `U-` for a lone word, and `E-` or `L-` for a last one.
    """
    found: list[tuple[range, str]] = []
    for index, mark in enumerate(marks):
        if not mark:
            continue
        place, _, label = mark.partition("-")
        if (
            place in ("I", "E", "L")
            and found
            and (found[-1][0].stop, found[-1][1]) == (index, label)
        ):
            found[-1] = range(found[-1][0].start, index + 1), label
        else:
            found.append((range(index, index + 1), label or place))
    return found


class Node(NamedTuple):
    """What finding noun phrases needs of a word. The root's head is None."""

    head: int | None
    deprel: str
    upos: str

    @property
    def relation(self) -> str:
        """The relation without its subtype."""
        return self.deprel.partition(":")[0]


_NOMINALS = {"NOUN", "PROPN", "PRON"}
# A word with one of these relations is a part of its head's name or form, and heads no phrase.
_PARTS = {"compound", "flat", "fixed", "goeswith", "det", "clf"}
_MODIFIERS = _PARTS | {"amod", "nummod"}
# Possessors and titles belong to the phrase only if they come before the noun.
_LEADING = {"nmod:poss", "nmod:desc"}
# What a modifier that follows the noun brings along, as in "un chat très noir et doux".
_WITHIN_TRAILING = _MODIFIERS | {"advmod", "conj"}


def noun_phrase_ranges(nodes: Sequence[Node]) -> list[range]:
    """Returns the base noun phrases, in order: each noun or pronoun with the determiners,
    numerals, adjectives, compounds and parts of names next to it. None lies inside another."""
    phrases = [
        range(_first_index(nodes, noun), _last_index(nodes, noun) + 1)
        for noun, node in enumerate(nodes)
        if node.upos in _NOMINALS and node.relation not in _PARTS and node.relation != "expl"
    ]
    outermost: list[range] = []
    for phrase in sorted(phrases, key=lambda phrase: (phrase.start, -phrase.stop)):
        if not outermost or phrase.start >= outermost[-1].stop:
            outermost.append(phrase)
    return outermost


def _first_index(nodes: Sequence[Node], noun: int) -> int:
    """A modifier before the noun comes whole, as in "der von ihr gekaufte Wagen"."""
    first = noun
    for index, path in _paths_to(nodes, noun, range(noun - 1, -1, -1)):
        dependent = path[-1]
        if dependent.relation in _MODIFIERS or dependent.deprel in _LEADING:
            first = index
        elif dependent.relation != "punct":
            break
    return first


def _last_index(nodes: Sequence[Node], noun: int) -> int:
    """A modifier after the noun comes without its complements, which are phrases of their own."""
    last = noun
    for index, path in _paths_to(nodes, noun, range(noun + 1, len(nodes))):
        modifies = path[-1].relation in _MODIFIERS
        if modifies and all(node.relation in _WITHIN_TRAILING for node in path):
            last = index
        elif path[0].relation not in ("punct", "cc"):
            break
    return last


def _paths_to(nodes: Sequence[Node], noun: int, indices: range) -> Iterator[tuple[int, list[Node]]]:
    """Yields each index with the words from it up to a dependent of the noun, for as long as
    they lie below the noun."""
    for index in indices:
        path = [nodes[index]]
        while path[-1].head != noun:
            if path[-1].head is None:
                return
            path.append(nodes[path[-1].head])
        yield index, path
