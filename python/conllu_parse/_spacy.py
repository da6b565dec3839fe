"""Documents as spaCy's Docs."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_lang_class
from spacy.vocab import Vocab, create_vocab

from ._command import COMMAND
from ._document import Document, Sentence, Word
from ._parser import Parser


class Pipeline(Language):  # type: ignore[no-untyped-call]
    """The parser stands in the tokenizer's place, so components that are added see its trees."""

    def __init__(self, parser: Parser) -> None:
        language = _language_of(parser.model)
        self.lang = language.lang
        vocab = create_vocab(language.lang, language.Defaults)
        # spaCy's own rules expect the labels of its own models.
        vocab.get_noun_chunks = None
        super().__init__(vocab, create_tokenizer=lambda _: _Tokenizer(parser, vocab))
        self.parser = parser

    def pipe(
        self, texts: Iterable[Any], *, as_tuples: bool = False, **options: Any
    ) -> Iterator[Any]:
        """As spaCy's, whose signature has too many forms to repeat."""
        if as_tuples:  # spaCy's own way with these would parse one text at a time
            pairs, contexts = tee(texts)
            docs = self.pipe((text for text, _ in pairs), **options)
            return zip(docs, (context for _, context in contexts), strict=True)
        given, parsed = tee(texts)
        documents = self.parser.pipe(text if isinstance(text, str) else "" for text in parsed)
        docs = (
            _to_doc(document, self.vocab) if isinstance(text, str) else text
            for text, document in zip(given, documents, strict=True)
        )
        return super().pipe(docs, **options)


@dataclass
class _Tokenizer:
    parser: Parser
    vocab: Vocab

    def __call__(self, text: str) -> Doc:
        return _to_doc(self.parser(text), self.vocab)


def _language_of(model: str) -> type[Language]:
    """The class that has the stop words and such of a built-in model's language."""
    listing = subprocess.run([COMMAND, "models", "--json"], capture_output=True, check=True)
    for entry in json.loads(listing.stdout):
        if model.casefold() in (entry["name"], entry["language"].casefold()):
            return get_lang_class(entry["name"].partition("-")[0])
    return get_lang_class("xx")


@dataclass(slots=True)
class _Token:
    text: str
    lemma: str
    pos: str
    tag: str
    morph: str
    dep: str
    head: int = 0
    space: bool = False


def _to_doc(document: Document, vocab: Vocab) -> Doc:
    """Keeps `doc.text` equal to the input, with tokens for white space as spaCy has them."""
    text, end = document.text, 0
    tokens: list[_Token] = []

    def add_gap(gap: str) -> None:
        if tokens and gap.startswith(" "):
            tokens[-1].space, gap = True, gap[1:]
        if gap:
            tokens.append(_Token(gap, gap, "SPACE", "_SP", "", "dep", len(tokens) - 1))

    for sentence in document.sentences:
        places: dict[int, int] = {}
        leaders: list[Word] = []
        for (start, stop), group in groupby(sentence.words, lambda word: (word.start, word.end)):
            add_gap(text[end:start])
            words, end = list(group), stop
            leader = _nearest_root(words, sentence)
            leaders.append(leader)
            places.update((word.id, len(tokens)) for word in words)
            lemma = " ".join(word.lemma or word.form for word in words) if leader.lemma else ""
            tags = (leader.upos or "", leader.xpos or "", leader.feats or "")
            relation = leader.deprel if leader.head else "ROOT"
            tokens.append(_Token(text[start:stop], lemma, *tags, relation))
        for leader in leaders:
            tokens[places[leader.id]].head = places[leader.head or leader.id]
    add_gap(text[end:])
    if tokens and tokens[0].head < 0:  # leading white space hangs on the word after it
        tokens[0].head = min(1, len(tokens) - 1)
    return Doc(
        vocab,
        words=[t.text for t in tokens],
        spaces=[t.space for t in tokens],
        lemmas=[t.lemma for t in tokens],
        pos=[t.pos for t in tokens],
        tags=[t.tag for t in tokens],
        morphs=[t.morph for t in tokens],
        heads=[t.head for t in tokens],
        deps=[t.dep for t in tokens],
    )


def _nearest_root(words: list[Word], sentence: Sentence) -> Word:
    """The word that speaks for a token which its words do not spell. It cannot make a cycle."""

    def depth(word: Word) -> int:
        arcs = 0
        while word.head:
            word, arcs = sentence.words[word.head - 1], arcs + 1
        return arcs

    return min(words, key=depth) if len(words) > 1 else words[0]
