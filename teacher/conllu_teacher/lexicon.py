"""Writes a language's full-form list for `conllu-parse train --lexicon`. See docs/lemmas.md.

The forms and lemmas are simplemma's. Their order comes from wordfreq and from plain text.
Chinese and Japanese get wordfreq's words with no lemmas, which only the tokeniser reads.
"""

import argparse
import gzip
import itertools
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgpack  # type: ignore[import-untyped]
import wordfreq
from langcodes import Language
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from wordfreq.preprocess import preprocess_text
from wordfreq.tokens import simple_tokenize
from wordfreq.util import data_path
from xopen import xopen

MOST_FORMS = 1_000_000

# Both packages have one list for Croatian and Serbian.
_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs"}
_WORDFREQ_CODES = {"hr": "sh", "sr": "sh"}
# simplemma's licence allows these lists for non-commercial use only.
_NON_COMMERCIAL = {"grc", "la"}

# Their words are not set off by spaces, and simplemma has none of them.
_UNSPACED = {"ja", "zh", "zh-hant"}
_UNSPACED_WORDS = 100_000

_CYRILLIC = re.compile(r"[\u0400-\u04ff]")


def has_lexicon(language: str) -> bool:
    """Whether there is an openly licensed list for a language, given by its ISO 639-1 code."""
    code = _SIMPLEMMA_CODES.get(language, language)
    return language in _UNSPACED or code in SUPPORTED_LANGUAGES - _NON_COMMERCIAL


def write_lexicon(
    language: str, texts: Iterable[Path], output: Path, most_forms: int = MOST_FORMS
) -> None:
    """Writes a form, a tab and a lemma on each line, commonest form first.

    The texts, which may be compressed, rank the forms that wordfreq lacks.
    """
    if not has_lexicon(language):
        raise ValueError(f"simplemma has no openly licensed list for {language!r}")
    if language in _UNSPACED:
        _write_rows(output, ((word, "_") for word in unspaced_words(language)[:most_forms]))
        return
    code = _WORDFREQ_CODES.get(language, language)
    known = code in wordfreq.available_languages()
    frequencies = wordfreq.get_frequency_dict(code) if known else {}
    counts = _count_words(texts, code)
    if not frequencies and not counts:
        raise ValueError(f"wordfreq lacks {language!r}, so a text is needed to rank its forms")
    lemmas = _read_lemmas(language)
    forms = rank_forms(lemmas, frequencies, counts, code)[:most_forms]
    _write_rows(output, ((form, lemmas[form]) for form in forms))


def unspaced_words(language: str) -> list[str]:
    """Returns the commonest words of ja, zh or zh-hant."""
    words = wordfreq.top_n_list(language.removesuffix("-hant"), _UNSPACED_WORDS)
    words = [word for word in words if word.isalpha() and not word.isascii()]
    if language != "zh-hant":
        return words
    # wordfreq lists words in simplified characters, each of which may stand for several
    # traditional ones. Those that Big5 has are the ones in use.
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        mapping: dict[int, str] = msgpack.load(file, strict_map_key=False)
    variants: dict[str, list[str]] = {}
    for traditional, simplified in mapping.items():
        variants.setdefault(simplified, []).append(chr(traditional))
    spellings = (
        "".join(characters)
        for word in words
        for characters in itertools.product(*([c, *variants.get(c, [])] for c in word))
    )
    return [word for word in spellings if word.encode("big5", "ignore").decode("big5") == word]


def _write_rows(output: Path, rows: Iterable[tuple[str, str]]) -> None:
    partial = output.with_name(output.name + ".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{form}\t{lemma}\n" for form, lemma in rows)
    partial.replace(output)


def rank_forms(
    lemmas: Mapping[str, str],
    frequencies: Mapping[str, float],
    counts: Mapping[str, int],
    language: str,
) -> list[str]:
    """Orders the forms by frequency, then by count, and then by their lemma's commonest form.

    So of the forms that nobody has counted, those of common words come first. The keys of
    `frequencies` and `counts` are spelled as wordfreq spells them.
    """
    forms = sorted(lemmas)
    spellings = preprocess_text("\n".join(forms), Language.get(language)).split("\n")
    weights = {
        form: (frequencies.get(spelling, 0.0), counts.get(spelling, 0))
        for form, spelling in zip(forms, spellings, strict=True)
        if spelling in frequencies or spelling in counts
    }
    counted = sorted(weights, key=weights.__getitem__, reverse=True)
    lemma_ranks: dict[str, int] = {}
    for rank, form in enumerate(counted):
        lemma_ranks.setdefault(lemmas[form], rank)
    others = [form for form in forms if form not in weights]
    return counted + sorted(others, key=lambda form: lemma_ranks.get(lemmas[form], len(counted)))


def _read_lemmas(language: str) -> dict[str, str]:
    code = _SIMPLEMMA_CODES.get(language, language)
    pairs = DefaultDictionaryFactory().get_dictionary(code).items()
    lemmas = {form: lemma for form, lemma in pairs if lemma and form.split() == [form]}
    if code == "hbs":  # the models read Cyrillic as Latin
        lemmas = {f: lemma for f, lemma in lemmas.items() if not _CYRILLIC.search(f + lemma)}
    return ijekavian(lemmas) if language == "hr" else lemmas


def ijekavian(lemmas: Mapping[str, str]) -> dict[str, str]:
    """Gives a verb form that Croatian shares with Serbian its Croatian infinitive."""
    known = set(lemmas.values())
    croatian = {
        lemma: spelling
        for lemma in known
        if lemma.endswith("eti")
        for spelling in (lemma[:-3] + "ijeti", lemma[:-3] + "jeti")
        if spelling in known
    }
    return {form: croatian.get(lemma, lemma) for form, lemma in lemmas.items()}


def _count_words(texts: Iterable[Path], language: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in texts:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as lines:
            for line in lines:
                spelled = preprocess_text(line, Language.get(language))
                counts.update(simple_tokenize(spelled))
    return counts


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m conllu_teacher.lexicon",
        description="Write a language's forms and lemmas, commonest form first.",
    )
    parser.add_argument("language", help="an ISO 639-1 code, such as de")
    parser.add_argument("texts", nargs="*", type=Path, help="plain text that helps to rank forms")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    parser.add_argument("--most-forms", type=int, default=MOST_FORMS, metavar="N")
    args = parser.parse_args(arguments)
    try:
        write_lexicon(args.language, args.texts, args.output, args.most_forms)
    except (ValueError, OSError, EOFError) as error:
        sys.exit(f"conllu-teacher: {error}")


if __name__ == "__main__":
    main()
