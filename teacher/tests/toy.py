"""A toy language, and helpers for running the command on it."""

import itertools
import random

from conllu_teacher.__main__ import main

NOUNS = ["goat", "pilot", "ferry"]
VERBS = ["see", "paint"]


def conllu(forms):
    return "".join(f"{i}\t{form}" + "\t_" * 8 + "\n" for i, form in enumerate(forms, 1))


def treebank(n, labelled=True):
    rng, lines = random.Random(n), []
    for i in range(n):
        subject, verb, thing = rng.choice(NOUNS), rng.choice(VERBS), rng.choice(NOUNS)
        rows = [
            (subject.title(), subject, "NOUN", "NN", "Number=Sing", 2, "nsubj"),
            (verb + "s", verb, "VERB", "VBZ", "Mood=Ind|Person=3", 0, "root"),
            (thing + "s", thing, "NOUN", "NNS", "Number=Plur", 2, "obj"),
        ]
        lines.append(f"# sent_id = {i}\n")
        for k, row in enumerate(rows[: 2 + i % 2], 1):
            cells = row if labelled else (row[0], *"______")
            misc = "Kept=Yes|NER=B-PER" if labelled and row[0] == "Pilot" else "Kept=Yes"
            lines.append("\t".join(map(str, (k, *cells, "_", misc))) + "\n")
        lines.append("\n")
    return "".join(lines)


def training(folder, output, *data):
    data = data or ("--train", folder / "train.conllu")
    paths = ["--encoder", folder / "encoder", *data, "-o", folder / output]
    return ["train", *map(str, paths), "--frozen", "1", "--threads", "1", "--batch-size", "300"]


def labelled(teacher, folder, text, *flags):
    (folder / "in.conllu").write_bytes(text.encode())
    output = folder / "out.conllu"
    main(["label", str(teacher), str(folder / "in.conllu"), "-o", str(output), *flags])
    return output


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = heads[word]
        return word == 0

    return list(heads[1:]).count(0) == 1 and all(map(reaches_root, range(len(heads))))


def interrupt(monkeypatch, module, name, after):
    original, calls = getattr(module, name), itertools.count()

    def failing(*args):
        if next(calls) == after:
            raise KeyboardInterrupt
        return original(*args)

    monkeypatch.setattr(module, name, failing)
    return calls
