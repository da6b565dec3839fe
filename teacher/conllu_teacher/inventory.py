"""What a teacher can say, in all and in each treebank's conventions."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from . import lemmas
from .conllu import InputError
from .corpus import UNKNOWN_FEATS, Corpus, Example, count_words

# The values of each feature that go with each UPOS.
FeatureValues = dict[str, dict[str, list[str]]]

# A lemma edit that is seen less often belongs to one irregular word, and cannot be learned.
_MIN_SCRIPT_COUNT = 2


@dataclass
class Conventions:
    """The labels of one treebank. A list is empty if the treebank lacks that column."""

    relations: list[str]
    root: str
    upos: list[str]
    xpos: list[str]
    scripts: list[str]
    values: FeatureValues
    # For each UPOS, the sets of features that words have together.
    feature_sets: dict[str, list[list[str]]]


@dataclass
class Inventory:
    treebanks: dict[str, Conventions]
    has_entities: bool

    def relations(self) -> list[str]:
        return sorted({name for c in self.treebanks.values() for name in c.relations})

    def upos(self) -> list[str]:
        return sorted({name for c in self.treebanks.values() for name in c.upos})

    def feature_classes(self) -> list[tuple[str, str]]:
        """Every pair of feature and value. The value "" is the feature's absence."""
        pairs = {
            (feature, value)
            for conventions in self.treebanks.values()
            for features in conventions.values.values()
            for feature, values in features.items()
            for value in ["", *values]
        }
        return sorted(pairs)

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def loads(text: str) -> "Inventory":
        saved = json.loads(text)
        treebanks = {name: Conventions(**c) for name, c in saved["treebanks"].items()}
        return Inventory(treebanks, saved["has_entities"])


def split_feats(feats: str) -> dict[str, str]:
    return {
        item.partition("=")[0]: item.partition("=")[2] for item in feats.split("|") if "=" in item
    }


def script_of(form: str, lemma: str) -> str | None:
    """The name of a word's lemma edit, or None if it has no lemma."""
    return None if lemma == "_" else lemmas.derive(form, lemma).name()


def survey(corpora: Sequence[Corpus], ud_features: Path | None) -> Inventory:
    """`ud_features` is the validator's feats.json, which adds values that a treebank lacks."""
    permitted = json.loads(ud_features.read_text("utf-8"))["features"] if ud_features else {}
    treebanks = {}
    for corpus in corpora:
        by_feature = permitted.get(corpus.source.language, {})
        counts = {name: f["byupos"] for name, f in by_feature.items() if f["permitted"]}
        treebanks[corpus.source.name] = _conventions(corpus, counts)
    has_entities = any(e.entities for c in corpora for e in c.trees + c.entities_only)
    return Inventory(treebanks, has_entities)


def _conventions(corpus: Corpus, permitted: dict[str, dict[str, dict[str, int]]]) -> Conventions:
    trees = corpus.trees
    roots = Counter(e.relations[e.heads.index(0)] for e in trees if 0 in e.heads)
    if not roots:
        raise InputError(f"no word of {corpus.source.train} has HEAD 0")
    xpos = Counter(tag for e in trees for tag in e.xpos)
    has_xpos = xpos.pop("_", 0) < count_words(trees) / 2
    scripts = Counter(s for e in trees for s in map(script_of, e.forms, e.lemmas) if s)
    bundles = _bundles(trees)
    return Conventions(
        relations=sorted({name for e in trees for name in e.relations}),
        root=roots.most_common(1)[0][0],
        upos=sorted(bundles),
        xpos=sorted(xpos) if has_xpos else [],
        scripts=sorted(name for name, count in scripts.items() if count >= _MIN_SCRIPT_COUNT),
        values=_values(bundles, permitted),
        feature_sets={
            upos: [list(names) for names in sorted({tuple(sorted(b)) for b in seen})]
            for upos, seen in bundles.items()
        },
    )


def _bundles(trees: list[Example]) -> dict[str, list[dict[str, str]]]:
    """The different FEATS of each UPOS."""
    bundles: dict[str, list[dict[str, str]]] = {}
    for upos, feats in sorted({pair for e in trees for pair in zip(e.upos, e.feats, strict=True)}):
        seen = bundles.setdefault(upos, [])
        if feats != UNKNOWN_FEATS:
            seen.append(split_feats(feats))
    return bundles


def _values(
    bundles: dict[str, list[dict[str, str]]], permitted: dict[str, dict[str, dict[str, int]]]
) -> FeatureValues:
    """A treebank gets only the features that it marks, with any value that UD permits it."""
    marked = sorted({feature for seen in bundles.values() for b in seen for feature in b})
    values: FeatureValues = {}
    for upos, seen in bundles.items():
        values[upos] = {}
        for feature in marked:
            attested = {bundle[feature] for bundle in seen if feature in bundle}
            counts = permitted.get(feature, {}).get(upos, {})
            allowed = attested | {value for value, count in counts.items() if count}
            if allowed:
                values[upos][feature] = sorted(allowed)
    return values
