"""Writes a language's full-form list for `conllu-parse train --lexicon`. See docs/lemmas.md.

The forms and lemmas are simplemma's. Their order comes from wordfreq and from plain text.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import wordfreq
from langcodes import Language
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from wordfreq.preprocess import preprocess_text
from wordfreq.tokens import simple_tokenize
from xopen import xopen

MOST_FORMS = 1_000_000

# Both packages have one list for Croatian and Serbian.
_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs"}
_WORDFREQ_CODES = {"hr": "sh", "sr": "sh"}
# simplemma's licence allows these lists for non-commercial use only.
_NON_COMMERCIAL = {"grc", "la"}

_CYRILLIC = re.compile(r"[\u0400-\u04ff]")


def has_lexicon(language: str) -> bool:
    """Whether there is an openly licensed list for a language, given by its ISO 639-1 code."""
    return _SIMPLEMMA_CODES.get(language, language) in SUPPORTED_LANGUAGES - _NON_COMMERCIAL


def write_lexicon(
    language: str, texts: Iterable[Path], output: Path, most_forms: int = MOST_FORMS
) -> None:
    """Writes a form, a tab and a lemma on each line, commonest form first.

    The texts, which may be compressed, rank the forms that wordfreq lacks.
    """
    if not has_lexicon(language):
        raise ValueError(f"simplemma has no openly licensed list for {language!r}")
    code = _WORDFREQ_CODES.get(language, language)
    known = code in wordfreq.available_languages()
    frequencies = wordfreq.get_frequency_dict(code) if known else {}
    counts = _count_words(texts, code)
    if not frequencies and not counts:
        raise ValueError(f"wordfreq lacks {language!r}, so a text is needed to rank its forms")
    lemmas = _read_lemmas(language)
    forms = rank_forms(lemmas, frequencies, counts, code)[:most_forms]
    partial = output.with_name(output.name + ".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{form}\t{lemmas[form]}\n" for form in forms)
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
        return {form: lemma for form, lemma in lemmas.items() if not _CYRILLIC.search(form + lemma)}
    return lemmas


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
