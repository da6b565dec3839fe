"""Fine-tuning, with checkpoints."""

import copy
import random
import re
import sys
import time
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from . import lemmas
from .batches import like_sized
from .conllu import DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, XPOS, InputError, Sentence, read
from .network import TAGGED, Inventory, Teacher
from .predict import predict

_IGNORED = -100
_WARMUP_SHARE = 0.06
_TAG_WEIGHT = 0.4
# An update takes several groups of like-sized sentences, so that it sees several lengths.
_GROUPS_PER_UPDATE = 2
_CHECKPOINT_SECONDS = 300


@dataclass(frozen=True)
class Settings:
    encoder: str
    train: list[str]
    layers: int = 10
    frozen: int = 2
    epochs: int = 4
    batch_pieces: int = 560
    encoder_rate: float = 1e-4
    head_rate: float = 2e-3
    seed: int = 1
    bfloat16: bool = False


@dataclass
class Example:
    treebank: int
    forms: list[str]
    heads: list[int]
    relations: list[str]
    tags: dict[str, list[str]]


def train(settings: Settings, dev: list[Path], folder: Path, device: torch.device) -> None:
    """Trains a teacher into `folder`, going on from the checkpoint there if it has one."""
    treebanks = list(dict.fromkeys(settings.train))
    examples = [
        _example(sentence, treebanks.index(path))
        for path in settings.train
        for sentence in read(Path(path))
        if sentence.words
    ]
    if not examples:
        raise InputError("the training data has no sentences")
    if len(dev) > len(treebanks):
        raise InputError("give at most one --dev for each --train, in the same order")
    dev_sets = [list(read(path)) for path in dev]

    torch.manual_seed(settings.seed)
    inventory = _inventory(examples, treebanks)
    teacher = Teacher.pretrained(settings.encoder, settings.layers, inventory).to(device)
    optimiser = _optimiser(teacher, settings)
    updates = _plan(teacher, examples, settings)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    done = _restore(checkpoint, settings, teacher, optimiser)

    saved = time.monotonic()
    for step in tqdm(range(done, len(updates)), initial=done, total=len(updates), mininterval=5):
        warmup = max(1.0, _WARMUP_SHARE * len(updates))
        share = min((step + 1) / warmup, (len(updates) - step) / max(1.0, len(updates) - warmup))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * share
        torch.manual_seed(settings.seed * len(updates) + step)
        _update(teacher, optimiser, updates[step], settings.bfloat16)
        if (step + 1) * settings.epochs % len(updates) < settings.epochs:
            for treebank, sentences in enumerate(dev_sets):
                las = attachment_score(teacher, sentences, treebank)
                tqdm.write(f"update {step + 1}: LAS {las:.2f} on {dev[treebank]}", sys.stderr)
        if time.monotonic() - saved >= _CHECKPOINT_SECONDS:
            _save(checkpoint, settings, teacher, optimiser, step + 1)
            saved = time.monotonic()
    teacher.save(folder)
    checkpoint.unlink(missing_ok=True)


def attachment_score(teacher: Teacher, gold: list[Sentence], treebank: int) -> float:
    """LAS in per cent, without relation subtypes."""
    system = copy.deepcopy(gold)
    predict(teacher, system, treebank)
    right = [
        a[HEAD] == b[HEAD] and a[DEPREL].split(":")[0] == b[DEPREL].split(":")[0]
        for ours, theirs in zip(system, gold, strict=True)
        for a, b in zip(ours.words, theirs.words, strict=True)
    ]
    return 100 * sum(right) / max(1, len(right))


def _example(sentence: Sentence, treebank: int) -> Example:
    scripts = [
        lemmas.derive(word[FORM], word[FORM] if word[LEMMA] == "_" else word[LEMMA]).name()
        for word in sentence.words
    ]
    columns = [sentence.column(UPOS), sentence.column(XPOS), sentence.column(FEATS), scripts]
    tags = dict(zip(TAGGED, columns, strict=True))
    return Example(treebank, sentence.column(FORM), sentence.heads(), sentence.column(DEPREL), tags)


def _inventory(examples: list[Example], treebanks: list[str]) -> Inventory:
    roots = Counter(
        relation
        for example in examples
        for head, relation in zip(example.heads, example.relations, strict=True)
        if head == 0
    )
    if not roots:
        raise InputError("no word of the training data has HEAD 0")
    return Inventory(
        treebanks=treebanks,
        relations=sorted({name for example in examples for name in example.relations}),
        root=roots.most_common(1)[0][0],
        tags={c: sorted({name for e in examples for name in e.tags[c]}) for c in TAGGED},
    )


def _optimiser(teacher: Teacher, settings: Settings) -> torch.optim.Optimizer:
    """Freezes the embeddings and the lowest layers, and leaves the rest to AdamW."""
    for name, parameter in teacher.encoder.named_parameters():
        layer = re.search(r"\.(\d+)\.", name)
        parameter.requires_grad = layer is not None and int(layer[1]) >= settings.frozen
    tuned = [parameter for parameter in teacher.encoder.parameters() if parameter.requires_grad]
    groups = [
        {"params": tuned, "peak": settings.encoder_rate},
        {"params": list(teacher.heads.parameters()), "peak": settings.head_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _plan(
    teacher: Teacher, examples: list[Example], settings: Settings
) -> list[list[list[Example]]]:
    """The groups of every update, fixed by the seed so that a resumed run meets the same ones."""
    rng = random.Random(settings.seed)
    sizes = [teacher.batcher.size(example.forms) for example in examples]
    groups: list[list[Example]] = []
    for _ in range(settings.epochs):
        jittered = [size + rng.random() for size in sizes]
        epoch = list(like_sized(jittered, settings.batch_pieces // _GROUPS_PER_UPDATE))
        rng.shuffle(epoch)
        groups += [[examples[i] for i in group] for group in epoch]
    return [groups[i : i + _GROUPS_PER_UPDATE] for i in range(0, len(groups), _GROUPS_PER_UPDATE)]


def _update(
    teacher: Teacher, optimiser: torch.optim.Optimizer, groups: list[list[Example]], bfloat16: bool
) -> None:
    teacher.train()
    words = sum(len(example.forms) for group in groups for example in group)
    for group in groups:
        with torch.autocast(teacher.device.type, torch.bfloat16, enabled=bfloat16):
            loss = _loss(teacher, group) / words
        torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(teacher.parameters(), 2.0, foreach=True)
    optimiser.step()
    optimiser.zero_grad()


def _loss(teacher: Teacher, group: list[Example]) -> Tensor:
    def targets(rows: list[list[int]]) -> Tensor:
        tensors = [torch.tensor([_IGNORED, *row]) for row in rows]
        return pad_sequence(tensors, batch_first=True, padding_value=_IGNORED).to(teacher.device)

    def classes(names: list[str], rows: list[list[str]]) -> Tensor:
        index = {name: i for i, name in enumerate(names)}
        return targets([[index[name] for name in row] for row in rows])

    def loss(scores: Tensor, wanted: Tensor) -> Tensor:
        return cross_entropy(scores.flatten(0, 1), wanted.flatten(), reduction="sum")

    inventory = teacher.inventory
    batch = teacher.batcher.batch([example.forms for example in group], teacher.device)
    scores = teacher(batch, torch.tensor([e.treebank for e in group], device=teacher.device))
    heads = targets([example.heads for example in group])
    relations = teacher.relations(scores.states, heads.clamp(min=0))
    total = loss(scores.arcs, heads)
    total += loss(relations, classes(inventory.relations, [e.relations for e in group]))
    for column in TAGGED:
        wanted = classes(inventory.tags[column], [example.tags[column] for example in group])
        total += _TAG_WEIGHT * loss(scores.tags[column], wanted)
    return total


def _save(
    path: Path, settings: Settings, teacher: Teacher, optimiser: torch.optim.Optimizer, done: int
) -> None:
    weights = {name: p.detach() for name, p in teacher.named_parameters() if p.requires_grad}
    state = {"settings": asdict(settings), "done": done, "weights": weights}
    partial = path.with_suffix(".partial")
    torch.save(state | {"optimiser": optimiser.state_dict()}, partial)
    partial.replace(path)


def _restore(
    path: Path, settings: Settings, teacher: Teacher, optimiser: torch.optim.Optimizer
) -> int:
    """Returns the number of updates already made."""
    if not path.exists():
        return 0
    state = torch.load(path, map_location=teacher.device)
    if state["settings"] != asdict(settings):
        raise InputError(f"{path} is from a run with other settings; remove it to start anew")
    teacher.load_state_dict(state["weights"], strict=False)
    optimiser.load_state_dict(state["optimiser"])
    return int(state["done"])
