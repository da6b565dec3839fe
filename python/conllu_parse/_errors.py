"""What the package raises and warns of, and the choice between the two."""

import warnings
from typing import Literal, TypeAlias

OnError: TypeAlias = Literal["fail", "pass"]


class ParseError(Exception):
    """An input was refused, or the command has ended."""


class ParseWarning(UserWarning):
    """An input is doubtful, or was refused and passed on without sentences."""


def check_on_error(on_error: OnError) -> None:
    if on_error not in ("fail", "pass"):
        raise ValueError(f'on_error is "fail" or "pass", not {on_error!r}')


def refuse(message: str, on_error: OnError) -> None:
    """Raises ParseError for a bad input, or only warns of it if it is to be passed on."""
    if on_error == "fail":
        error = ParseError(message)
        error.add_note('With on_error="pass", this is a warning and the work goes on.')
        raise error
    warnings.warn(message, ParseWarning, stacklevel=2)
