"""Edit scripts, which turn lemmatising into a choice among classes."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

_CASINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "keep": str,
    "title": str.capitalize,
    "upper": str.upper,
}


class Script(NamedTuple):
    """Recases a form, then swaps a prefix and a suffix."""

    casing: str
    old_prefix: str
    new_prefix: str
    old_suffix: str
    new_suffix: str

    def apply(self, form: str) -> str | None:
        """The lemma, or None if the script does not fit the form."""
        form = _CASINGS[self.casing](form)
        end = len(form) - len(self.old_suffix)
        if end < len(self.old_prefix):
            return None
        if not (form.startswith(self.old_prefix) and form.endswith(self.old_suffix)):
            return None
        return self.new_prefix + form[len(self.old_prefix) : end] + self.new_suffix or None

    def name(self) -> str:
        return "\t".join(self)

    @staticmethod
    def named(name: str) -> "Script":
        return Script(*name.split("\t"))


@cache
def derive(form: str, lemma: str) -> Script:
    """The shortest script from form to lemma."""
    if form == lemma == form.lower():
        return Script("lower", "", "", "", "")
    scripts = []
    for casing, recase in _CASINGS.items():
        source = recase(form)
        a, b, size = SequenceMatcher(None, source, lemma, autojunk=False).find_longest_match()
        scripts.append(Script(casing, source[:a], lemma[:b], source[a + size :], lemma[b + size :]))
    return min(scripts, key=lambda script: sum(map(len, script[1:])))
