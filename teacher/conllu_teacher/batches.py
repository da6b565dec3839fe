"""Sentences as tensors."""

import html
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

SUFFIX_ROWS = 1 << 16
_SUFFIX_LENGTHS = (1, 2, 3, 4)
# A word of more pieces than this keeps its two ends.
_MAX_WORD_PIECES = 12
# Treebanks have few typographic marks, and byte-level encoders spend several pieces on each.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚ʼ", "'") | dict.fromkeys("“”„«»", '"') | {"–": "-", "—": "--"}  # noqa: RUF001
)


@dataclass
class Batch:
    pieces: Tensor  # [window, piece]; a long sentence takes several windows
    attention: Tensor  # [window, piece]
    first: Tensor  # [sentence, 1 + word], into the flattened pieces; 0 is ROOT
    last: Tensor
    suffixes: Tensor  # [sentence, 1 + word, suffix]
    present: Tensor  # [sentence, 1 + word], false for padding

    def words(self, by_sentence: Tensor) -> Tensor:
        """Turns [sentence, 1 + word, ...] into [word, ...], without ROOT and the padding."""
        return by_sentence[:, 1:][self.present[:, 1:]]


class Batcher:
    """Cuts words into the encoder's pieces."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase, max_pieces: int) -> None:
        self._tokenizer = tokenizer
        self._max_pieces = max_pieces
        self._start, self._end = tokenizer("")["input_ids"]
        self._word = lru_cache(1 << 19)(self._encode_word)

    def _encode_word(self, form: str) -> tuple[list[int], list[int]]:
        plain = unicodedata.normalize("NFKC", html.unescape(form)).translate(_PLAIN_MARKS)
        pieces = self._tokenizer.encode(" " + plain.strip(), add_special_tokens=False)
        half = min(_MAX_WORD_PIECES, self._max_pieces - 2) // 2
        if len(pieces) > 2 * half:
            pieces = pieces[:half] + pieces[-half:]
        suffixes = [zlib.crc32(f"{n}{plain[-n:]}".encode()) % SUFFIX_ROWS for n in _SUFFIX_LENGTHS]
        return pieces or [self._tokenizer.unk_token_id], suffixes

    def size(self, forms: Sequence[str]) -> int:
        return 2 + sum(len(self._word(form)[0]) for form in forms)

    def batch(self, sentences: Sequence[Sequence[str]], device: torch.device) -> Batch:
        windows: list[list[int]] = []
        spans, suffixes = [], []
        for forms in sentences:
            windows.append([self._start])
            places = [(len(windows) - 1, 0, 0)]
            endings = [[0] * len(_SUFFIX_LENGTHS)]
            for pieces, word_suffixes in map(self._word, forms):
                if len(windows[-1]) + len(pieces) >= self._max_pieces:
                    windows.append([self._start])
                start = len(windows[-1])
                places.append((len(windows) - 1, start, start + len(pieces) - 1))
                windows[-1] += pieces
                endings.append(word_suffixes)
            spans.append(torch.tensor(places))
            suffixes.append(torch.tensor(endings))

        def padded(rows: list[Tensor], value: int = 0) -> Tensor:
            return pad_sequence(rows, batch_first=True, padding_value=value).to(device)

        rows = [torch.tensor([*window, self._end]) for window in windows]
        ids = padded(rows, self._tokenizer.pad_token_id)
        window, first, last = padded(spans).unbind(-1)
        return Batch(
            pieces=ids,
            attention=padded([torch.ones_like(row) for row in rows]),
            first=window * ids.shape[1] + first,
            last=window * ids.shape[1] + last,
            suffixes=padded(suffixes),
            present=padded([torch.ones(len(span), dtype=torch.bool) for span in spans]),
        )

    def mask(self, batch: Batch, share: float) -> None:
        """Hides a random share of the words' pieces, if the encoder has a piece for that."""
        if not share or self._tokenizer.mask_token_id is None:
            return
        inner = (batch.pieces != self._start) & (batch.pieces != self._end) & batch.attention.bool()
        drawn = torch.rand(batch.pieces.shape, device=batch.pieces.device) < share
        batch.pieces = batch.pieces.masked_fill(inner & drawn, self._tokenizer.mask_token_id)


def like_sized(sizes: Sequence[float], budget: int) -> Iterator[list[int]]:
    """Groups indices by size, so that a group padded to its largest fits the budget."""
    group: list[int] = []
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if group and (len(group) + 1) * sizes[index] > budget:
            yield group
            group = []
        group.append(index)
    if group:
        yield group
