"""Training, with checkpoints."""

import math
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

import torch
from tqdm import tqdm

from . import corpus, sampling, score
from .conllu import InputError
from .corpus import Corpus, Source, count_words
from .inventory import survey
from .loss import summed_loss
from .network import Shape, Teacher, Weights
from .quantise import quantise

_ADAPTER_RATE = 1.2e-3
_ENCODER_RATE = 1e-4
_HEAD_RATE = 2e-3
_TUNING_RATE_SHARE = 0.6
_WARMUP_SHARE = 0.05
_MAX_GRADIENT_NORM = 2.0
_DEFAULT_EPOCHS = 4
# From this many epochs on, some pieces are masked, so that sentences are not learned by heart.
_MASKING_EPOCHS = 3
_MASKED_SHARE = 0.1
# Tuning takes about this many times the square root of a language's words.
_TUNING_WORDS_FACTOR = 400
# Dev is scored when these shares of the updates have been made, on at most this many words.
_SCORED_AT = (0.15, 0.5, 0.85, 1.0)
_DEV_WORDS = 30_000
_DEV_WORDS_EACH = 6_000
_CHECKPOINT_SECONDS = 300


@dataclass(frozen=True)
class Settings:
    shape: Shape
    sources: list[Source]
    init: Path | None = None  # a teacher to tune, whose shape counts
    rehearsed: list[Source] = field(default_factory=list)  # others of its treebanks
    ud_features: Path | None = None
    epochs: float | None = None
    batch_pieces: int = 600
    seed: int = 1
    bfloat16: bool = False
    int8: bool = False


@dataclass
class Progress:
    updates: int = 0
    best_las: float = -1.0
    best: Weights = field(default_factory=dict)


def train(settings: Settings, folder: Path, device: torch.device) -> None:
    """Trains a teacher into `folder`, going on from the checkpoint there if it has one."""
    corpora = [corpus.load(source) for source in settings.sources]
    dev_words = min(_DEV_WORDS // len(corpora), _DEV_WORDS_EACH)
    dev_sets = [score.dev_set(source, dev_words) for source in settings.sources if source.dev]
    teacher = _start(settings, corpora).to(device)
    optimiser = _optimiser(teacher, _TUNING_RATE_SHARE if settings.init else 1.0)
    epochs = _epochs(settings, corpora)
    masked = _MASKED_SHARE if epochs >= _MASKING_EPOCHS else 0.0
    pools = _pools(settings, corpora, epochs)
    updates = sampling.plan(pools, teacher.batcher.size, settings.batch_pieces, settings.seed)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    progress = _restore(checkpoint, settings, teacher, optimiser)

    total, saved = len(updates), time.monotonic()
    scored = {round(share * total) for share in _SCORED_AT}
    first = progress.updates
    for step in tqdm(range(first, total), initial=first, total=total, mininterval=5):
        warmup = max(1.0, _WARMUP_SHARE * total)
        share = min((step + 1) / warmup, (total - step) / max(1.0, total - warmup))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * share
        torch.manual_seed(settings.seed * total + step)
        _update(teacher, optimiser, updates[step], masked, settings.bfloat16)
        progress.updates = step + 1
        if progress.updates in scored and dev_sets:
            _keep_if_best(teacher, dev_sets, progress)
        if time.monotonic() - saved >= _CHECKPOINT_SECONDS:
            _save(checkpoint, settings, teacher, optimiser, progress)
            saved = time.monotonic()
    if progress.best:
        teacher.restore(progress.best)
    teacher.save(folder)
    checkpoint.unlink(missing_ok=True)


def _start(settings: Settings, corpora: list[Corpus]) -> Teacher:
    torch.manual_seed(settings.seed)
    if settings.init:
        teacher = Teacher.load(settings.init)
        for source in settings.sources + settings.rehearsed:
            if source.name not in teacher.inventory.treebanks:
                raise InputError(f"{settings.init} was not trained on {source.name}")
    else:
        teacher = Teacher(settings.shape, survey(corpora, settings.ud_features))
    if settings.int8:
        if teacher.shape.whole:
            raise InputError("--int8 fixes the encoder's weights, so it cannot train them whole")
        quantise(teacher.layers)
    return teacher


def _epochs(settings: Settings, corpora: list[Corpus]) -> float:
    if settings.epochs:
        return settings.epochs
    if not settings.init:
        return _DEFAULT_EPOCHS
    words = sum(count_words(c.trees) for c in corpora)
    return min(_DEFAULT_EPOCHS, _TUNING_WORDS_FACTOR / math.sqrt(words))


def _pools(settings: Settings, corpora: list[Corpus], epochs: float) -> list[sampling.Pool]:
    words = sum(count_words(c.trees) for c in corpora)
    others = [corpus.load(source) for source in settings.rehearsed]
    return sampling.balanced(corpora, epochs) + sampling.rehearsal(others, epochs * words)


def _optimiser(teacher: Teacher, share: float) -> torch.optim.Optimizer:
    tuned = [p for p in teacher.layers.parameters() if p.requires_grad]
    rate = _ENCODER_RATE if teacher.shape.whole else _ADAPTER_RATE
    heads = [*teacher.shared.parameters(), *teacher.treebanks.parameters()]
    groups = [
        {"params": tuned, "peak": share * rate},
        {"params": heads, "peak": share * _HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _update(
    teacher: Teacher,
    optimiser: torch.optim.Optimizer,
    groups: list[sampling.Group],
    masked: float,
    bfloat16: bool,
) -> None:
    teacher.train()
    words = sum(map(count_words, groups))
    for group in groups:
        with torch.autocast(teacher.device.type, torch.bfloat16, enabled=bfloat16):
            loss = summed_loss(teacher, group, masked) / words
        torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(teacher.parameters(), _MAX_GRADIENT_NORM)
    optimiser.step()
    optimiser.zero_grad()


def _keep_if_best(teacher: Teacher, dev_sets: list[score.DevSet], progress: Progress) -> None:
    results = [score.scores(teacher, dev) for dev in dev_sets]
    for dev, result in zip(dev_sets, results, strict=True):
        line = f"update {progress.updates}: {dev.treebank}: {score.describe(result)}"
        tqdm.write(line, sys.stderr)
    las = mean(result.get("LAS", 0.0) for result in results)
    tqdm.write(f"update {progress.updates}: mean LAS {las:.2f}", sys.stderr)
    if las >= progress.best_las:
        progress.best_las = las
        progress.best = teacher.learned()


def _save(
    path: Path,
    settings: Settings,
    teacher: Teacher,
    optimiser: torch.optim.Optimizer,
    progress: Progress,
) -> None:
    state = {
        "settings": repr(settings),
        "progress": vars(progress),
        "weights": teacher.learned(),
        "optimiser": optimiser.state_dict(),
    }
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def _restore(
    path: Path, settings: Settings, teacher: Teacher, optimiser: torch.optim.Optimizer
) -> Progress:
    if not path.exists():
        return Progress()
    state = torch.load(path, map_location=teacher.device)
    if state["settings"] != repr(settings):
        raise InputError(f"{path} is from a run with other settings; remove it to start anew")
    teacher.restore(state["weights"])
    optimiser.load_state_dict(state["optimiser"])
    return Progress(**state["progress"])
