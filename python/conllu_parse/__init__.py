"""Tokens, lemmas, tags, dependency trees and named entities from the conllu-parse command."""

from os import PathLike
from typing import TYPE_CHECKING, Unpack

from ._document import Document, Row, Span
from ._errors import ParseError, ParseWarning
from ._options import Options
from ._parser import Parser
from ._protocol import Input
from ._read import read
from ._sentence import Arc, MultiwordToken, Sentence, Token, Word

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = [
    "Arc",
    "Document",
    "Input",
    "MultiwordToken",
    "Options",
    "ParseError",
    "ParseWarning",
    "Parser",
    "Row",
    "Sentence",
    "Span",
    "Token",
    "Word",
    "load_spacy",
    "read",
]


def load_spacy(
    model: str | PathLike[str] = "en", *, retag: bool = False, **options: Unpack[Options]
) -> "Language":
    """A spaCy pipeline whose Docs come tagged and parsed. It needs the extra `spacy`.

    The options are those of `Parser`, but entities are marked by default if the model can.
    With `retag`, a Doc that is given to the pipeline loses the lemmas and tags that it had.
    """
    from ._spacy import load

    return load(model, retag, options)
