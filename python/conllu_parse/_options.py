"""A parser's options, and the command's flags for them."""

import os
from typing import Literal, TypedDict

from ._errors import OnError, check_on_error

AUTO = "auto"
DEFAULT_MAX_LENGTH = 50_000_000


class Options(TypedDict, total=False):
    """Each but the last is the command's flag of the same name."""

    workers: int | None
    confidence: bool
    deps: Literal["enhanced"] | None
    entities: bool
    line_ends: Literal["auto", "space", "sentence"]
    words: str | os.PathLike[str] | None
    tokenize_only: bool
    on_error: OnError
    max_length: int


def checked(options: Options) -> Options:
    """A copy that means the same in any working directory."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"no option {name!r}; there are {', '.join(Options.__annotations__)}")
    check_on_error(options.get("on_error", "fail"))
    copy = options.copy()
    if words := options.get("words"):
        copy["words"] = os.path.abspath(words)
    return copy


def is_choice(model: str) -> bool:
    """Whether a model is to be chosen for each text."""
    return model == AUTO or ("," in model and not os.path.isfile(model))


def arguments(model: str, options: Options) -> list[str]:
    # Every line must get an answer, so on_error is applied to the answers. max_length
    # takes the place of the limit on a line.
    flags = ["--from=jsonl", "--to=jsonl", "--on-error=pass", "--quiet", "--max-line-bytes=1GiB"]
    flags.append(f"--model={model}")
    if is_choice(model):
        flags.append("--lang-field=lang")
    for name, value in options.items():
        if name in ("on_error", "max_length") or value is None or value is False:
            continue
        flag = "--" + name.replace("_", "-")
        flags.append(flag if value is True else f"{flag}={value}")
    return flags
