"""Word vectors from a teacher, so that a student knows words that its labelled text lacks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from .batches import like_sized
from .conllu import FORM, InputError, numbered_lines, read
from .network import Teacher
from .predict import BATCH_PIECES

MOST_WORDS = 40_000
_SIZE = 128
_MIN_COUNT = 3


def vocabulary(texts: Iterable[Path], lists: Iterable[Path], most: int) -> list[str]:
    """The common words of CoNLL-U files, and then those of lists in their order.

    A student keeps one vector for all cases of a word, so only the commonest is given.
    """
    forms = Counter(form for path in texts for s in read(path) for form in s.column(FORM))
    counts: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for form, count in forms.most_common():
        counts[form.lower()] += count
        usual.setdefault(form.lower(), form)
    words = {key: usual[key] for key, count in counts.most_common() if count >= _MIN_COUNT}
    for path in lists:
        for _, line in numbered_lines(path):
            form = line.split("\t")[0]
            words.setdefault(form.lower(), usual.get(form.lower(), form))
    return list(islice(filter(str.strip, words.values()), most))


@torch.inference_mode()
def vectors(teacher: Teacher, words: Sequence[str], treebank: str) -> Tensor:
    """A row for each word, from the teacher's state for it as a sentence of its own."""
    if len(words) < 2:
        raise InputError(f"vectors need two words or more that occur {_MIN_COUNT} times")
    teacher.eval()
    found: dict[int, Tensor] = {}
    for group in like_sized([teacher.batcher.size([word]) for word in words], BATCH_PIECES):
        batch = teacher.batcher.batch([[words[i]] for i in group], teacher.device)
        states = batch.words(teacher.encode(batch, teacher.head(treebank)))
        found.update(zip(group, states.cpu(), strict=True))
    return _principal_components(torch.stack([found[i] for i in range(len(words))]))


def _principal_components(rows: Tensor) -> Tensor:
    """Half whitened, since otherwise the first few components drown the rest."""
    centred = rows - rows.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred / len(rows))
    scales = variances.flip(0)[:_SIZE].clamp(min=1e-6) ** 0.25
    components: Tensor = centred @ axes.flip(1)[:, :_SIZE] / scales
    return components


def write(path: Path, words: Sequence[str], rows: Tensor) -> None:
    """In word2vec's text format, whose first line lets a reader notice a file that was cut."""
    with path.open("w", encoding="utf-8", newline="\n") as out:
        print(*rows.shape, file=out)
        for word, row in zip(words, rows, strict=True):
            print("_".join(word.split()), *(f"{value:.3f}" for value in row.tolist()), file=out)
