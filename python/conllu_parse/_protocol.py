"""A text as a line of JSONL for the command, and its answer as sentences."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

import msgspec

from ._sentence import MultiwordToken, Sentence, Word

Input: TypeAlias = str | Sequence[str] | Sequence[Sequence[str]] | float | None
"""Running text, the words of one sentence or those of several; or None or NaN for no text."""

# An answer of more bytes than this is decoded a sentence at a time, with its strings shared.
_LARGE_ANSWER = 1 << 20

_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_SURROGATES = re.compile(f"{_SURROGATE_PAIR.pattern}|[\ud800-\udfff]")
# A single word seldom has a space in it, or a letter before the end of a sentence or clause.
_UNLIKE_A_WORD = re.compile(r"\S\s+\S|[^\W\d_][!?。！？，、।؟]|[^\W\d_]{5}\.$")  # noqa: RUF001
_FOUR_WORDS = re.compile(r"(?:[^\W\d_]\S{0,30}\s+){3}[^\W\d_]")

_S = TypeVar("_S")


class _Answer(msgspec.Struct, Generic[_S]):
    sentences: list[_S] | None
    error: str = ""


_decode = msgspec.json.Decoder(_Answer[Sentence]).decode
_decode_outline = msgspec.json.Decoder(_Answer[msgspec.Raw]).decode
_decode_sentence = msgspec.json.Decoder(Sentence).decode
_encode = msgspec.json.Encoder().encode


def text_and_value(given: Input) -> tuple[str, str | list[list[str]]]:
    """The text that offsets refer to, and the value to send."""
    if isinstance(given, str):
        text = str.__str__(given)  # NumPy and others have subclasses, which msgspec does not take
        return text, text
    if _is_missing(given):
        return "", ""
    if not isinstance(given, Iterable) or isinstance(given, bytes | bytearray | dict | set):
        raise TypeError(f"a text is a str or a sequence of words, not {type(given).__name__}")
    items = list(given)
    words = [item for item in items if isinstance(item, str)]
    sentences = [list(item) for item in items if not isinstance(item, str)]
    if words and sentences:
        raise TypeError("give the words of one sentence, or a list of words for each sentence")
    if words:
        _refuse_texts(words)
        sentences = [words]
    text = " ".join(" ".join(sentence) for sentence in sentences)
    return text, [[str.__str__(word) for word in sentence] for sentence in sentences]


def _is_missing(value: object) -> bool:
    """Whether a value is what a data frame has in an empty cell."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"  # pandas.NA


def _refuse_texts(words: list[str]) -> None:
    """A list of texts would be parsed as one sentence with a few strange words."""
    odd = [word for word in words if _UNLIKE_A_WORD.search(word)]
    if 2 * len(odd) >= len(words) or any(map(_FOUR_WORDS.search, odd)):
        raise TypeError(
            f"a list is taken for the words of one sentence, but {odd[0][:40]!r} looks like a "
            "text; give many texts to pipe(), or such words inside a second list: [[...]]"
        )


def request_line(value: str | list[list[str]], lang: str | None) -> bytes:
    try:
        return _encode({"text": value, "lang": lang}) + b"\n"
    except UnicodeEncodeError:
        if isinstance(value, str):
            mended: str | list[list[str]] = _without_surrogates(value)
        else:
            mended = [[_without_surrogates(word) for word in words] for words in value]
        return _encode({"text": mended, "lang": lang}) + b"\n"


def _without_surrogates(text: str) -> str:
    """Makes each pair of surrogates the character that it stands for, and a lone one U+FFFD."""
    return _SURROGATES.sub(
        lambda match: match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace"), text
    )


def read_answer(line: bytearray, text: str) -> tuple[list[Sentence], str | None]:
    """The sentences of a text, or none and the reason why the command refused it."""
    if len(line) <= _LARGE_ANSWER:
        answer = _decode(line)
        sentences, error = answer.sentences, answer.error
    else:
        outline = _decode_outline(line)
        sentences, error = _decode_sharing(outline.sentences or []), outline.error
    if sentences and not text.isascii() and _SURROGATE_PAIR.search(text):
        _count_pairs_twice(sentences, text)
    return sentences or [], error or None


def _decode_sharing(encoded: list[msgspec.Raw]) -> list[Sentence]:
    """Keeps one copy of each form, lemma and tag, which more than halves a word's memory."""
    copies: dict[str | None, str | None] = {}
    share = copies.setdefault
    sentences = []
    for sentence in map(_decode_sentence, encoded):
        for word in sentence.words:
            word.form = share(word.form, word.form) or ""
            word.lemma = share(word.lemma, word.lemma)
            word.upos = share(word.upos, word.upos)
            word.xpos = share(word.xpos, word.xpos)
            word.feats = share(word.feats, word.feats)
            word.deprel = share(word.deprel, word.deprel)
            word.deps = share(word.deps, word.deps)
            word.misc = share(word.misc, word.misc)
        sentences.append(sentence)
    return sentences


def _count_pairs_twice(sentences: list[Sentence], text: str) -> None:
    """Corrects the offsets for pairs of surrogates, which the command saw as one character."""
    pairs = _SURROGATE_PAIR.finditer(text)
    places = [match.start() - earlier for earlier, match in enumerate(pairs)]  # as it counted
    for sentence in sentences:
        parts: list[Sentence | Word | MultiwordToken] = [sentence, *sentence.words]
        for part in [*parts, *sentence.multiword_tokens]:
            part.start += bisect_left(places, part.start)
            part.end += bisect_left(places, part.end)
