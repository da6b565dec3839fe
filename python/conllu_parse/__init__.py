"""Tokens, lemmas, tags and dependency trees from the conllu-parse command."""

from os import PathLike
from typing import TYPE_CHECKING

from ._command import ParseError, ParseWarning
from ._document import Document, MultiwordToken, Row, Sentence, Word
from ._parser import Input, Parser

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = [
    "Document",
    "Input",
    "MultiwordToken",
    "ParseError",
    "ParseWarning",
    "Parser",
    "Row",
    "Sentence",
    "Word",
    "load_spacy",
]


def load_spacy(model: str | PathLike[str] = "en", *, workers: int | None = None) -> "Language":
    """A spaCy pipeline whose Docs come tagged and parsed. It needs the extra `spacy`."""
    from ._spacy import Pipeline

    return Pipeline(Parser(model, workers=workers))
