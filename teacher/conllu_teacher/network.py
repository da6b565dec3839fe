"""An encoder under a biaffine parser (Dozat and Manning) and a tagger for each column."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers import PreTrainedTokenizerBase as Tokenizer

from .batches import SUFFIX_ROWS, Batch, Batcher
from .conllu import InputError

TAGGED = ("upos", "xpos", "feats", "lemma")
_ARC_WIDTH = 384
_RELATION_WIDTH = 384
_SUFFIX_WIDTH = 64
_DROPOUT = 0.15


@dataclass
class Inventory:
    """What a teacher can say, and the treebanks whose conventions it knows."""

    treebanks: list[str]
    relations: list[str]
    root: str
    tags: dict[str, list[str]]


@dataclass
class Scores:
    arcs: Tensor  # [sentence, 1 + word, head]
    tags: dict[str, Tensor]  # [sentence, 1 + word, class]
    states: Tensor


class Heads(nn.Module):
    """Everything that is not pretrained."""

    def __init__(self, width: int, layers: int, inventory: Inventory) -> None:
        super().__init__()

        def hidden(size: int) -> nn.Module:
            return nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Dropout(_DROPOUT))

        self.mix = nn.Parameter(torch.linspace(-2, 1, layers))
        self.treebank = nn.Parameter(torch.zeros(len(inventory.treebanks), width))
        self.suffix = nn.Embedding(SUFFIX_ROWS, _SUFFIX_WIDTH)
        self.arc_dependent, self.arc_head = hidden(_ARC_WIDTH), hidden(_ARC_WIDTH)
        self.arc = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.relation_dependent = nn.Linear(width, _RELATION_WIDTH)
        self.relation_head = nn.Linear(width, _RELATION_WIDTH)
        self.relation = nn.Linear(2 * _RELATION_WIDTH, len(inventory.relations))
        self.tags = nn.ModuleDict(
            {name: nn.Linear(width + _SUFFIX_WIDTH, len(inventory.tags[name])) for name in TAGGED}
        )
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.zeros_(self.arc.weight)
        nn.init.normal_(self.suffix.weight, std=0.1)


class Teacher(nn.Module):
    def __init__(
        self, encoder: PreTrainedModel, tokenizer: Tokenizer, inventory: Inventory
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.tokenizer = tokenizer
        self.inventory = inventory
        config = encoder.config
        self.heads = Heads(config.hidden_size, config.num_hidden_layers, inventory)
        # RoBERTa numbers its positions from 2.
        self.batcher = Batcher(tokenizer, config.max_position_embeddings - 2)

    @staticmethod
    def pretrained(encoder: str, layers: int, inventory: Inventory) -> "Teacher":
        """An untrained teacher on at most the lowest `layers` of an encoder."""
        config = AutoConfig.from_pretrained(encoder)
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        # Dropping attention weights would rule out the fused attention kernel on a CPU.
        config.attention_probs_dropout_prob = 0.0
        model = AutoModel.from_pretrained(encoder, config=config)
        return Teacher(model, AutoTokenizer.from_pretrained(encoder), inventory)

    @staticmethod
    def load(folder: Path) -> "Teacher":
        if not (folder / "inventory.json").exists():
            raise InputError(f"{folder} holds no finished teacher")
        inventory = Inventory(**json.loads((folder / "inventory.json").read_text("utf-8")))
        teacher = Teacher(
            AutoModel.from_pretrained(folder), AutoTokenizer.from_pretrained(folder), inventory
        )
        teacher.heads.load_state_dict(torch.load(folder / "heads.pt", map_location="cpu"))
        return teacher

    def save(self, folder: Path) -> None:
        """Writes inventory.json last: it marks the folder as finished."""
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        torch.save(self.heads.state_dict(), folder / "heads.pt")
        (folder / "inventory.json").write_text(json.dumps(asdict(self.inventory)), "utf-8")

    @property
    def device(self) -> torch.device:
        return self.heads.mix.device

    def forward(self, batch: Batch, treebanks: Tensor) -> Scores:
        heads = self.heads
        layers = self.encoder(
            input_ids=batch.pieces, attention_mask=batch.attention, output_hidden_states=True
        ).hidden_states[1:]
        pieces = torch.stack(layers, 0).flatten(1).T.mv(heads.mix.softmax(0))
        pieces = pieces.view(batch.pieces.numel(), -1)
        states = pieces[batch.first] + pieces[batch.last]
        states = nn.functional.layer_norm(states, states.shape[-1:])
        states = heads.dropout(states + heads.treebank[treebanks, None])

        arcs = heads.arc(heads.arc_dependent(states)) @ heads.arc_head(states).mT
        itself = torch.eye(arcs.shape[1], dtype=torch.bool, device=arcs.device)
        arcs = (arcs / _ARC_WIDTH**0.5).masked_fill(itself | ~batch.present[:, None], -1e4)

        spelled = torch.cat([states, heads.suffix(batch.suffixes).sum(2)], -1)
        return Scores(arcs, {name: layer(spelled) for name, layer in heads.tags.items()}, states)

    def relations(self, states: Tensor, head_indices: Tensor) -> Tensor:
        """Scores each word's relations to the given head."""
        heads = self.heads
        dependent = heads.relation_dependent(states)
        head = heads.relation_head(states).take_along_dim(head_indices[..., None], 1)
        pair = torch.cat([nn.functional.gelu(dependent + head), dependent * head.tanh()], -1)
        scores: Tensor = heads.relation(heads.dropout(pair))
        return scores
