"""The command. See docs/teacher.md."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from .conllu import InputError
from .label import label
from .network import Teacher
from .quantise import quantise
from .train import Settings, train


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="conllu-teacher", description="Label text for students.")
    commands = parser.add_subparsers(dest="command", required=True)

    t = commands.add_parser("train", help="fine-tune an encoder on treebanks; resumes if killed")
    t.add_argument("--encoder", default="FacebookAI/roberta-base", help="a name or a folder")
    t.add_argument("--train", action="append", required=True, metavar="FILE", help="repeatable")
    t.add_argument("--dev", action="append", default=[], type=Path, help="one for each --train")
    t.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    t.add_argument("--epochs", type=int, default=Settings.epochs)
    t.add_argument("--layers", type=int, default=Settings.layers, help="the lowest are kept")
    t.add_argument("--frozen", type=int, default=Settings.frozen, help="layers left as they are")
    t.add_argument("--seed", type=int, default=Settings.seed)
    t.add_argument("--bfloat16", action="store_true", help="multiply in 16 bits")

    p = commands.add_parser("label", help="fill in every column of CoNLL-U; resumes if killed")
    p.add_argument("teacher", type=Path, help="the folder that train wrote")
    p.add_argument("input", type=Path)
    p.add_argument("-o", "--output", required=True, type=Path, metavar="FILE")
    p.add_argument("--like", default="", help="part of the name of the treebank to label like")
    p.add_argument("--int8", action="store_true", help="multiply in 8 bits, on an x86 CPU")
    p.add_argument("--probabilities", action="store_true", help="write doubts into MISC")

    for command in (t, p):
        command.add_argument("--threads", type=int, default=torch.get_num_threads())
    return parser


def _treebank(names: list[str], like: str) -> int:
    matches = [i for i, name in enumerate(names) if like in name]
    if len(matches) != 1:
        raise InputError(f"--like must be part of exactly one of {', '.join(names)}")
    return matches[0]


def _run(args: argparse.Namespace) -> None:
    torch.set_num_threads(args.threads)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    if args.command == "train":
        settings = Settings(
            encoder=args.encoder,
            train=args.train,
            layers=args.layers,
            frozen=args.frozen,
            epochs=args.epochs,
            seed=args.seed,
            bfloat16=args.bfloat16,
        )
        train(settings, args.dev, args.output, device)
        return
    if args.output.suffix in {".zst", ".gz", ".xz", ".bz2"}:
        raise InputError("the output is plain text; compress it afterwards")
    teacher = Teacher.load(args.teacher)
    if args.int8:
        quantise(teacher)
    else:
        teacher.to(device)
    treebank = _treebank(teacher.inventory.treebanks, args.like)
    options = repr((teacher.heads.mix.tolist(), treebank, args.int8, args.probabilities))
    label(teacher, args.input, args.output, treebank, args.probabilities, options)


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        _run(_parser().parse_args(arguments))
    except (InputError, OSError, EOFError) as error:
        sys.exit(f"conllu-teacher: {error}")


if __name__ == "__main__":
    main()
