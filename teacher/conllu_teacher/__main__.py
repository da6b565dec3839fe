"""The command. See docs/teacher.md."""

import argparse
import sys
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import torch

from . import manifest, score, vectors
from .adapters import merge
from .conllu import InputError
from .corpus import Source
from .label import label
from .mark import marked
from .network import Shape, Teacher
from .quantise import quantise
from .train import Settings, train


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="conllu-teacher", description="Label text for students.")
    commands = parser.add_subparsers(dest="command", required=True)

    t = commands.add_parser("train", help="adapt an encoder to treebanks; resumes if killed")
    t.set_defaults(run=_train)
    t.add_argument("--encoder", default="FacebookAI/roberta-base", help="a name or a folder")
    data = t.add_mutually_exclusive_group(required=True)
    data.add_argument("--train", action="append", metavar="FILE", help="repeatable")
    data.add_argument("--manifest", type=Path, metavar="FILE", help="of models and treebanks")
    t.add_argument("--dev", action="append", default=[], type=Path, help="one for each --train")
    t.add_argument("--language", default="", help="UD's code for the language of --train")
    for name in ("treebanks", "entities"):
        t.add_argument(f"--{name}", type=Path, default=Path(name), help="the manifest's folders")
    t.add_argument("--marks", action="append", default=[], type=Path, help="more entities")
    part = t.add_mutually_exclusive_group()
    part.add_argument("--only", metavar="MODEL", help="learn only this model's treebanks")
    part.add_argument("--only-marked", action="store_true", help="or only those with entities")
    t.add_argument("--init", type=Path, metavar="FOLDER", help="tune this teacher further")
    t.add_argument("--ud-features", type=Path, metavar="FILE", help="the validator's feats.json")
    t.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    t.add_argument("--epochs", type=_positive)
    t.add_argument("--batch-size", type=int, default=Settings.batch_pieces, help="in word pieces")
    t.add_argument("--layers", type=int, default=10, help="the lowest are kept")
    t.add_argument("--frozen", type=int, default=2, help="layers left as they are")
    t.add_argument("--whole", action="store_true", help="tune the others without adapters")
    t.add_argument("--seed", type=int, default=Settings.seed)
    precision = t.add_mutually_exclusive_group()
    precision.add_argument("--bfloat16", action="store_true", help="multiply in 16 bits")

    p = commands.add_parser("label", help="fill in every column of CoNLL-U; resumes if killed")
    p.set_defaults(run=_label)
    s = commands.add_parser("score", help="measure a teacher on the words of gold CoNLL-U")
    s.set_defaults(run=_score)
    v = commands.add_parser("vectors", help="write vectors for the common words of CoNLL-U")
    v.set_defaults(run=_vectors)
    for command in (p, s, v):
        command.add_argument("teacher", type=Path, help="the folder that train wrote")
        command.add_argument("--like", default="", help="part of the name of a treebank to follow")
    for command in (p, s):
        command.add_argument("input", type=Path)
    for command in (p, v):
        command.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    v.add_argument("inputs", nargs="+", type=Path)
    v.add_argument("--lexicon", action="append", default=[], type=Path, help="further forms")
    v.add_argument("--most-words", type=int, default=vectors.MOST_WORDS, metavar="N")
    p.add_argument("--probabilities", action="store_true", help="write alternatives into MISC")

    m = commands.add_parser("mark", help="copy Universal NER's entities onto the same treebank")
    m.set_defaults(run=_mark, threads=1)
    m.add_argument("treebank", type=Path)
    m.add_argument("entities", type=Path)
    m.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")

    for group in (precision, p, s, v):
        group.add_argument("--int8", action="store_true", help="multiply in 8 bits, on an x86 CPU")
    for command in (t, p, s, v):
        command.add_argument("--threads", type=int, default=torch.get_num_threads())
        command.add_argument("--device", help="such as cpu, cuda:1 or mps; by default a GPU if any")
    return parser


def _positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def _device(args: argparse.Namespace) -> torch.device:
    if args.int8 and args.device not in {None, "cpu"}:
        raise InputError("--int8 works only on a CPU")
    if args.int8 or args.device:
        try:
            return torch.device(args.device or "cpu")
        except RuntimeError as error:
            raise InputError(f"--device: {error}") from None
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _sources(args: argparse.Namespace) -> list[Source]:
    if args.manifest:
        return manifest.sources(args.manifest, args.treebanks, args.entities)
    weights = Counter(args.train)
    if len(args.dev) > len(weights):
        raise InputError("give at most one --dev for each --train, in the same order")
    return [
        Source(path, Path(path), dev, language=args.language, weight=weights[path])
        for path, dev in zip_longest(weights, args.dev)
    ]


def _chosen(sources: list[Source], args: argparse.Namespace) -> list[Source]:
    if args.only_marked:
        chosen = [source for source in sources if source.entities_train]
        lack = "--only-marked: the manifest has no model with entities"
    else:
        chosen = [source for source in sources if args.only in {None, source.model}]
        lack = f"--only: the manifest has no treebank for a model {args.only}"
    if not chosen:
        raise InputError(lack)
    return chosen


def _train(args: argparse.Namespace) -> None:
    sources = _sources(args)
    chosen = _chosen(sources, args)
    # A saved teacher names its encoder, and may be used from another folder.
    encoder = str(Path(args.encoder).resolve()) if Path(args.encoder).is_dir() else args.encoder
    settings = Settings(
        shape=Shape(encoder, args.layers, args.frozen, args.whole),
        sources=[replace(chosen[0], marks=tuple(args.marks)), *chosen[1:]],
        init=args.init,
        rehearsed=[source for source in sources if args.init and source not in chosen],
        ud_features=args.ud_features,
        epochs=args.epochs,
        batch_pieces=args.batch_size,
        seed=args.seed,
        bfloat16=args.bfloat16,
        int8=args.int8,
    )
    train(settings, args.output, _device(args))


def _open(args: argparse.Namespace) -> tuple[Teacher, str]:
    """The teacher, ready to label, and the treebank that it is to follow."""
    device = _device(args)
    teacher = Teacher.load(args.teacher)
    names = list(teacher.inventory.treebanks)
    matches = [args.like] if args.like in names else [name for name in names if args.like in name]
    if len(matches) != 1:
        raise InputError(f"--like must be part of exactly one of {', '.join(names)}")
    merge(teacher.layers)
    if args.int8:
        quantise(teacher.layers)
    return teacher.to(device), matches[0]


def _check_output(output: Path, *inputs: Path) -> None:
    if output.suffix in {".zst", ".gz", ".xz", ".bz2"}:
        raise InputError("the output is plain text; compress it afterwards")
    if output.exists() and any(map(output.samefile, inputs)):
        raise InputError(f"the output would overwrite the input {output}")


def _label(args: argparse.Namespace) -> None:
    _check_output(args.output, args.input)
    teacher, treebank = _open(args)
    checksum = zlib.crc32((args.teacher / "weights.pt").read_bytes())
    options = repr((checksum, treebank, args.int8, args.probabilities))
    label(teacher, args.input, args.output, treebank, args.probabilities, options)


def _score(args: argparse.Namespace) -> None:
    teacher, treebank = _open(args)
    gold = score.dev_set(Source(treebank, args.input, dev=args.input), sys.maxsize)
    print(score.describe(score.scores(teacher, gold)))


def _vectors(args: argparse.Namespace) -> None:
    _check_output(args.output, *args.inputs, *args.lexicon)
    words = vectors.vocabulary(args.inputs, args.lexicon, max(args.most_words, 0))
    teacher, treebank = _open(args)
    vectors.write(args.output, words, vectors.vectors(teacher, words, treebank))


def _mark(args: argparse.Namespace) -> None:
    _check_output(args.output, args.treebank, args.entities)
    args.output.write_bytes(marked(args.treebank, args.entities).encode())


def main(arguments: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(arguments)
    torch.set_num_threads(args.threads)
    try:
        args.run(args)
    except (InputError, OSError, EOFError) as error:
        sys.exit(f"conllu-teacher: {error}")


if __name__ == "__main__":
    main()
