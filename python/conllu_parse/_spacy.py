"""A spaCy pipeline with the parser in its tokenizer's place, so that added components see its
trees. It is made from a spaCy config, which is what lets `spacy.load` make it again."""

import contextlib
import functools
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import DummyTokenizer, get_lang_class, registry
from spacy.vocab import Vocab

from ._command import COMMAND
from ._document import Document
from ._options import AUTO, DEFAULT_MAX_LENGTH, Options, checked, is_choice
from ._parser import Parser
from ._protocol import Input
from ._spacy_doc import PARSED, annotate, new_doc, noun_chunks

# pyproject.toml gives spaCy these names too, for programs that do not import this package.
_TOKENIZER = "conllu_parse.Tokenizer.v1"
_CALLBACK = "conllu_parse.Pipeline.v1"

_T = TypeVar("_T")


def load(model: str | os.PathLike[str], retag: bool, options: Options) -> Language:
    name = model if isinstance(model, str) and not os.path.isfile(model) else os.path.abspath(model)
    options = checked(options)
    if "entities" not in options and not options.get("tokenize_only"):
        options["entities"] = _marks_entities(name)
    tokenizer = {"@tokenizers": _TOKENIZER, "model": name, "retag": retag, "options": options}
    config = {"nlp": {"tokenizer": tokenizer, "after_creation": {"@callbacks": _CALLBACK}}}
    return _language_of(name).from_config(config)


def _language_of(model: str) -> type[Language]:
    """The class that has the stop words and such of a built-in model's language. It is spaCy's
    multilingual one for a file, a choice of languages, or a language that spaCy lacks."""
    listing = subprocess.run([COMMAND, "models", "--json"], capture_output=True, check=True)
    wanted = re.split("[-_]", model.casefold())[0]
    for entry in json.loads(listing.stdout):
        if not is_choice(model) and wanted in (entry["name"], entry["language"].casefold()):
            with contextlib.suppress(ImportError):
                return get_lang_class(entry["name"].partition("-")[0])
    return get_lang_class("xx")


def _marks_entities(model: str) -> bool:
    """Of a choice of models, it asks the first. A bad name is left for the parser to report."""
    first = model.partition(",")[0] if is_choice(model) else model
    names = [] if first == AUTO else ["--", first]
    info = subprocess.run([COMMAND, "info", "--json", *names], capture_output=True)
    return info.returncode == 0 and "entities" in json.loads(info.stdout)["predicts"]


class Tokenizer(DummyTokenizer):
    """It has nothing to save but its settings, which are in the config."""

    def __init__(self, parser: Parser, vocab: Vocab, retag: bool) -> None:
        self.parser = parser
        self.vocab = vocab
        self.retag = retag

    def __call__(self, text: str) -> Doc:
        return new_doc(self.parser(text), self.vocab)

    def parse(self, inputs: Iterable[Input | Doc]) -> Iterator[Doc]:
        """Makes a Doc of each text, and parses the tokens of each Doc.

        The first pass parses the texts, and finds the sentences of Docs that have none marked.
        The second parses the words of those sentences.
        """
        first_pass = self._pipe(inputs, self._text_of)
        divided = (
            (item, document, self._sentences(item, document)) for item, document in first_pass
        )
        second_pass = self._pipe(divided, lambda job: [[t.text for t in s] for s in job[2]])
        for (item, document, sentences), parsed in second_pass:
            if not isinstance(item, Doc):
                yield new_doc(document, self.vocab)
            elif self._wants_parsing(item):
                placed = [
                    [(token.i, [word]) for token, word in zip(tokens, sentence.words, strict=True)]
                    for tokens, sentence in zip(sentences, parsed.sentences, strict=False)
                ]
                parsed.error = parsed.error or document.error
                yield annotate(item, parsed, placed, self.retag)
            else:
                yield item

    def _pipe(
        self, jobs: Iterable[_T], text: Callable[[_T], Input]
    ) -> Iterator[tuple[_T, Document]]:
        kept, sent = tee(jobs)
        # The parser goes first, so that it raises an error of the source in its turn.
        for document in self.parser.pipe(map(text, sent)):
            yield next(kept), document

    def _wants_parsing(self, doc: Doc) -> bool:
        return self.retag or PARSED not in doc.user_data

    def _text_of(self, item: Input | Doc) -> Input:
        if not isinstance(item, Doc):
            return item
        divided = item.has_annotation("SENT_START")
        return item.text if self._wants_parsing(item) and not divided else ""

    def _sentences(self, item: Input | Doc, document: Document) -> list[list[Token]]:
        """The tokens to parse, by sentence. `document` has the sentences of the item's text."""
        if not isinstance(item, Doc) or not self._wants_parsing(item) or document.error:
            return []
        starts = {sentence.start for sentence in document.sentences}
        sentences: list[list[Token]] = [[]]
        for token in item:
            if token.is_sent_start or (token.idx in starts and token.is_sent_start is None):
                sentences.append([])
            if not token.is_space:
                sentences[-1].append(token)
        return [sentence for sentence in sentences if sentence]


class Pipeline(Language):  # type: ignore[no-untyped-call]
    """What is added to the class of a language. spaCy's own gives a tokenizer one text at a time,
    and a Doc not at all."""

    @property
    def parser(self) -> Parser:
        return self._ours().parser

    def __call__(self, text: str | Doc, **options: Any) -> Doc:
        if not isinstance(text, str):
            (text,) = self._ours().parse([self._unpacked(text)])
        return super().__call__(text, **options)

    def pipe(
        self, texts: Iterable[Any], *, as_tuples: bool = False, **options: Any
    ) -> Iterator[Any]:
        """As spaCy's, whose signature has too many forms to repeat."""
        if as_tuples:  # spaCy's own way with these would parse one text at a time
            pairs, contexts = tee(texts)
            docs = self.pipe((text for text, _ in pairs), **options)
            return zip(docs, (context for _, context in contexts), strict=True)
        return super().pipe(self._ours().parse(map(self._unpacked, texts)), **options)

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str], dict[str, object]]:
        """pickle cannot find a class that was made at run time."""
        return _blank, (str(self.lang),), self.__dict__

    def _ours(self) -> Tokenizer:
        if not isinstance(self.tokenizer, Tokenizer):
            raise TypeError("the parser was this pipeline's tokenizer; give it Docs instead")
        return self.tokenizer

    def _unpacked(self, item: Input | Doc | bytes) -> Input | Doc:
        return Doc(self.vocab).from_bytes(item) if isinstance(item, bytes) else item


@functools.cache
def _pipeline_class(code: str) -> type[Language]:
    """The class of a language, which has its stop words and such, with Pipeline added."""
    language = get_lang_class(code)
    return type(language.__name__, (Pipeline, language), {})


def _blank(code: str) -> Language:
    return object.__new__(_pipeline_class(code))


def create_tokenizer(
    model: str, retag: bool, options: dict[str, Any]
) -> Callable[[Language], Tokenizer]:
    def create(nlp: Language) -> Tokenizer:
        nlp.max_length = options.get("max_length", DEFAULT_MAX_LENGTH)
        return Tokenizer(Parser(model, **options), nlp.vocab, retag)

    return create


def create_callback() -> Callable[[Language], Language]:
    def make_pipeline(nlp: Language) -> Language:
        nlp.__class__ = _pipeline_class(str(nlp.lang))
        nlp.vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]  # it wants triples
        return nlp

    return make_pipeline


registry.tokenizers.register(_TOKENIZER, func=create_tokenizer)
registry.callbacks.register(_CALLBACK, func=create_callback)
