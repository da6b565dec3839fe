"""Rebuilds a text from its tokens and the spacing that MISC records."""

import re

from ._sentence import MultiwordToken, Sentence, Word, misc_value, tokens_of

_ESCAPE = re.compile(r"\\([strnp\\]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8})")
_ESCAPED = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}


class Layout:
    """A text that grows by a sentence at a time."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, sentence: Sentence) -> None:
        """Sets the offsets of the sentence and its parts, and its text if it has none."""
        plain = []
        for token, words in tokens_of(sentence):
            before, written, after = _as_written(token.form, token.misc)
            token.start = self._length + len(before)
            token.end = token.start + len(written)
            if isinstance(token, MultiwordToken):
                _place_words(token, words, written)
            self._pieces.append(before + written + after)
            self._length = token.end + len(after)
            plain.append(token.form + " " if after else token.form)
        sentence.start = sentence.words[0].start
        sentence.end = sentence.words[-1].end
        sentence.text = sentence.text or "".join(plain).removesuffix(" ")


def _as_written(form: str, misc: str | None) -> tuple[str, str, str]:
    """What came before a token, the token itself, and what came after it."""
    if misc is None:
        return "", form, " "
    if misc == "SpaceAfter=No":
        return "", form, ""
    usual_after = "" if misc_value(misc, "SpaceAfter") == "No" else " "
    return (
        _unescaped(misc, "SpacesBefore", ""),
        _unescaped(misc, "SpacesInToken", form),
        _unescaped(misc, "SpacesAfter", usual_after),
    )


def _unescaped(misc: str, key: str, default: str) -> str:
    value = misc_value(misc, key)
    if value is None:
        return default
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1]) or chr(int(match[1][1:], 16)), value)


def _place_words(token: MultiwordToken, words: list[Word], written: str) -> None:
    """Words that spell their token each have their own part of it. Others each have the whole."""
    spelled = "".join(word.form for word in words) == written
    start = token.start
    for word in words:
        word.start = start
        word.end = start + len(word.form) if spelled else token.end
        if spelled:
            start = word.end
