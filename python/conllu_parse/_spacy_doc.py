"""Puts a document's analysis on a spaCy Doc."""

from collections.abc import Iterator
from itertools import groupby

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ._document import Document
from ._phrases import Node, entity_ranges, noun_phrase_ranges
from ._sentence import Sentence, Word, nearest_root

# This key of `user_data` marks a Doc that has our analysis.
PARSED = "conllu_parse"

for _owner, _name in (Doc, "lang"), (Doc, "error"), (Token, "confidence"), (Token, "arcs"):
    if not _owner.has_extension(_name):
        _owner.set_extension(_name, default=None)

Placed = list[list[tuple[int, list[Word]]]]
"""For each sentence, the index of each of its tokens in a Doc, with the token's words."""


def new_doc(document: Document, vocab: Vocab) -> Doc:
    """Keeps `doc.text` equal to the input, with tokens for white space as spaCy has them.

    Words that share their place in the text, as `de` and `o` in `do`, make one token.
    """
    text = document.text
    tokens: list[str] = []
    spaces: list[bool] = []

    def add_gap(gap: str) -> None:
        if tokens and gap.startswith(" "):
            spaces[-1] = True
            gap = gap[1:]
        if gap:
            tokens.append(gap)
            spaces.append(False)

    placed: Placed = []
    end = 0
    for sentence in document.sentences:
        placed.append([])
        for (start, stop), words in groupby(sentence.words, lambda word: (word.start, word.end)):
            add_gap(text[end:start])
            placed[-1].append((len(tokens), list(words)))
            tokens.append(text[start:stop])
            spaces.append(False)
            end = stop
    add_gap(text[end:])
    return annotate(Doc(vocab, words=tokens, spaces=spaces), document, placed, retag=True)


def annotate(doc: Doc, document: Document, placed: Placed, retag: bool) -> Doc:
    """Replaces a Doc's trees. Its lemmas, tags and entities are kept, unless `retag` is set.
    Tokens that have no words are taken for white space."""
    doc.user_data[PARSED] = True
    doc._.lang = document.lang
    doc._.error = document.error
    if document.error:
        return doc
    analysis = _Analysis(doc)
    for sentence, tokens in zip(document.sentences, placed, strict=True):
        analysis.add(sentence, tokens)
    analysis.apply(retag)
    if document._entities_known and (retag or not doc.ents):
        doc.set_ents([Span(doc, r.start, r.stop, label) for r, label in analysis.entities])
    return doc


class _Analysis:
    """The columns of a Doc, which start as those of white space."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.lemmas = [token.text for token in doc]
        self.pos = ["SPACE"] * len(doc)
        self.tags = ["_SP"] * len(doc)
        self.morphs = [""] * len(doc)
        self.deps = ["dep"] * len(doc)
        self.heads = [max(index - 1, 0) for index in range(len(doc))]
        self.starts: list[int] = []  # the first token of each sentence
        self.has_trees = True
        self.entities: list[tuple[range, str]] = []

    def add(self, sentence: Sentence, tokens: list[tuple[int, list[Word]]]) -> None:
        index_of = {word.id: index for index, words in tokens for word in words}
        self.starts.append(tokens[0][0])
        self.has_trees = sentence.words[0].head is not None
        for index, words in tokens:
            leader = nearest_root(words, sentence)
            lemmas = (word.lemma or word.form for word in words)
            self.lemmas[index] = " ".join(lemmas) if leader.lemma else ""
            self.pos[index] = leader.upos or ""
            self.tags[index] = leader.xpos or ""
            self.morphs[index] = leader.feats or ""
            self.deps[index] = (leader.deprel or "") if leader.head else "ROOT"
            self.heads[index] = index_of[leader.head or leader.id]
            if leader.confidence is not None:
                self.doc[index]._.confidence = leader.confidence
            if leader.deps is not None:
                arcs = [(index_of[head or leader.id], deprel) for head, deprel in leader.arcs]
                self.doc[index]._.arcs = arcs
        for marked, label in entity_ranges(word.entity for word in sentence.words):
            # Two entities cannot share a token, so the second gives it up.
            first = max(
                index_of[marked.start + 1], self.entities[-1][0].stop if self.entities else 0
            )
            if indices := range(first, index_of[marked.stop] + 1):
                self.entities.append((indices, label))

    def apply(self, retag: bool) -> None:
        """Copies the columns by way of a second Doc, since setting heads one by one takes
        quadratic time."""
        doc = self.doc
        first_word = self.starts[0] if self.starts else 0
        self.heads[:first_word] = [first_word] * first_word  # leading white space hangs on it
        words = [token.text for token in doc]
        if not self.has_trees:
            later_starts = set(self.starts[1:])
            starts: list[bool | int | None] = [i == 0 or i in later_starts for i in range(len(doc))]
            source = Doc(doc.vocab, words, sent_starts=starts)
            _set_columns(doc, ["SENT_START"], source.to_array(["SENT_START"]))
            return
        source = Doc(
            doc.vocab,
            words,
            lemmas=self.lemmas,
            pos=self.pos,
            tags=self.tags,
            morphs=self.morphs,
            heads=self.heads,
            deps=self.deps,
        )
        columns: list[int | str] = ["HEAD", "DEP", "LEMMA", "POS", "TAG", "MORPH"]
        values = source.to_array(columns)
        if not retag:
            given = doc.to_array(columns)
            given[:, :2] = 0
            values[given != 0] = given[given != 0]
        _set_columns(doc, columns, values)


def _set_columns(doc: Doc, columns: list[int | str], values: object) -> None:
    """spaCy's annotations wrongly say that `from_array` does not take what `to_array` gives."""
    doc.from_array(columns, values)  # type: ignore[arg-type]


def noun_chunks(whole: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """spaCy's own rules expect the labels of its own models, and cover few languages."""
    doc = whole.doc
    if len(doc) and not doc.has_annotation("DEP"):
        raise ValueError("noun_chunks need trees, and this text has only been tokenised")
    start = whole.start if isinstance(whole, Span) else 0
    stop = start + len(whole)

    def node(token: Token) -> Node:
        head = token.head.i
        inside = head != token.i and start <= head < stop
        # White space, like punctuation, may lie inside a phrase and does not begin or end one.
        deprel = "punct" if token.is_space else token.dep_
        return Node(head - start if inside else None, deprel, token.pos_)

    label = doc.vocab.strings.add("NP")
    for phrase in noun_phrase_ranges([node(token) for token in whole]):
        chunk = [token.i for token in whole[phrase.start : phrase.stop] if not token.is_space]
        yield chunk[0], chunk[-1] + 1, label
