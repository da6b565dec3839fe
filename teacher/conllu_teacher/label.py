"""Labelling a file, in pieces that survive a kill."""

import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from .conllu import (
    DEPREL,
    DEPS,
    FEATS,
    FORM,
    HEAD,
    ID,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    InputError,
    Sentence,
    read,
)
from .network import Teacher
from .predict import Prediction, predict

# Enough to sort into batches of like length, and under a minute's work on one core.
_PIECE_SENTENCES = 1000
# What MISC may say of an earlier analysis.
_STALE_KEYS = {"HeadProbs", "DeprelProbs", "UposProbs", "ParseConf"}


@dataclass
class Progress:
    """How far an earlier run came. The checksums cover what it read and wrote."""

    options: str
    sentences: int = 0
    input_checksum: int = 0
    size: int = 0
    output_checksum: int = 0


def label(
    teacher: Teacher, source: Path, output: Path, treebank: str, probabilities: bool, options: str
) -> None:
    """Writes `output` when it is whole. A run with the same `options` goes on from the last."""
    partial, record = (output.with_name(output.name + end) for end in (".partial", ".resume"))
    sentences = read(source)
    done = _restore(record, partial, sentences, options)
    total = sum(len(sentence.words) for sentence in islice(read(source), done.sentences, None))
    with partial.open("ab") as out, tqdm(total=total, unit=" words", mininterval=5) as bar:
        out.truncate(done.size)
        while piece := list(islice(sentences, _PIECE_SENTENCES)):
            done.input_checksum = zlib.crc32(_encoded(piece), done.input_checksum)
            _label_piece(teacher, piece, treebank, probabilities)
            text = _encoded(piece)
            out.write(text)
            out.flush()
            os.fsync(out.fileno())
            done.sentences += len(piece)
            done.size += len(text)
            done.output_checksum = zlib.crc32(text, done.output_checksum)
            _save(record, done)
            bar.update(sum(len(sentence.words) for sentence in piece))
    partial.replace(output)
    record.unlink()


def _label_piece(
    teacher: Teacher, sentences: list[Sentence], treebank: str, probabilities: bool
) -> None:
    sentences = [sentence for sentence in sentences if sentence.words]
    predictions = predict(teacher, [tuple(s.column(FORM)) for s in sentences], treebank)
    for sentence, prediction in zip(sentences, predictions, strict=True):
        _overwrite(sentence, prediction, probabilities)


def _overwrite(sentence: Sentence, prediction: Prediction, probabilities: bool) -> None:
    """Sets every labelled column, and drops what described the old tree."""
    example = prediction.example
    stale = _STALE_KEYS | {"NER"} if example.entities else _STALE_KEYS
    sentence.rows = [row for row in sentence.rows if not _describes_old_tree(row)]
    for i, word in enumerate(sentence.words):
        word[LEMMA] = example.lemmas[i]
        word[UPOS] = example.upos[i]
        word[XPOS] = example.xpos[i]
        word[FEATS] = example.feats[i]
        word[HEAD] = str(example.heads[i])
        word[DEPREL] = example.relations[i]
        word[DEPS] = "_"
        misc = [m for m in word[MISC].split("|") if m != "_" and m.split("=")[0] not in stale]
        if example.entities and example.entities[i] != "O":
            misc.append(f"NER={example.entities[i]}")
        if probabilities:
            misc += prediction.alternatives[i]
        word[MISC] = "|".join(misc) or "_"


def _describes_old_tree(row: list[str]) -> bool:
    is_comment = len(row) == 1
    return row[0].startswith("# parse_conf") if is_comment else "." in row[ID]


def _encoded(sentences: list[Sentence]) -> bytes:
    return "".join(sentence.format() for sentence in sentences).encode()


def _save(record: Path, done: Progress) -> None:
    draft = record.with_name(record.name + ".new")
    draft.write_text(json.dumps(asdict(done)), "utf-8")
    draft.replace(record)


def _restore(record: Path, partial: Path, sentences: Iterator[Sentence], options: str) -> Progress:
    """Takes from `sentences` those that are labelled already."""
    if not record.exists():
        if partial.exists():
            raise InputError(f"{partial} is in the way")
        _save(record, Progress(options))
    try:
        done = Progress(**json.loads(record.read_text("utf-8")))
    except (ValueError, TypeError):
        raise InputError(f"{record} is damaged; remove it and {partial} to start anew") from None
    read_checksum = written_checksum = 0
    for sentence in islice(sentences, done.sentences):
        read_checksum = zlib.crc32(_encoded([sentence]), read_checksum)
    with partial.open("a+b") as written:
        written.seek(0)
        while block := written.read(min(1 << 20, done.size - written.tell())):
            written_checksum = zlib.crc32(block, written_checksum)
    found = (options, read_checksum, written_checksum)
    if found != (done.options, done.input_checksum, done.output_checksum):
        raise InputError(
            f"the input, the options or {partial} have changed since the earlier run; "
            f"remove that file and {record} to start anew"
        )
    return done
