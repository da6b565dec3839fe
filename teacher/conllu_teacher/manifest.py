"""The treebanks that a manifest of models names, such as models/manifest.toml."""

import tomllib
from pathlib import Path

from .conllu import InputError
from .corpus import Source


def sources(manifest: Path, treebanks: Path, entity_sets: Path) -> list[Source]:
    """A model's entities are learned along with its first treebank."""
    try:
        models = tomllib.loads(manifest.read_text("utf-8-sig"))["model"]
        found = []
        for model in models:
            for index, treebank in enumerate(model.get("treebank", [])):
                folder = treebanks / treebank["folder"]
                has_entities = index == 0 and "entities" in model
                entities = entity_sets / model["entities"] if has_entities else None
                source = Source(
                    name=treebank["folder"],
                    train=_file(folder, "*train.conllu*"),
                    dev=_file(folder, "*dev.conllu*"),
                    model=model["name"],
                    language=model.get("ud_language", model["name"]),
                    entities_train=_file(entities, "*train.iob2*") if entities else None,
                    entities_dev=_file(entities, "*dev.iob2*") if entities else None,
                    ignores_own_marks=model.get("ignore_treebank_marks", False),
                )
                found.append(source)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{manifest}: {error}") from None
    except KeyError as key:
        raise InputError(f"{manifest}: the key {key} is missing") from None
    return found


def _file(folder: Path, pattern: str) -> Path:
    matches = sorted(folder.glob(pattern))
    if not matches:
        raise InputError(f"there is no {folder / pattern}")
    return matches[0]
