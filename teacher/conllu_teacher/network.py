"""An encoder under a biaffine parser (Dozat and Manning) and a classifier for each column."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from .adapters import adapt
from .batches import SUFFIX_ROWS, Batch, Batcher
from .conllu import InputError
from .corpus import ENTITY_TAGS
from .features import IMPOSSIBLE, FeatureTable
from .inventory import Conventions, Inventory

_ARC_WIDTH = 384
_RELATION_WIDTH = 384
_SUFFIX_WIDTH = 64
_DROPOUT = 0.15

Weights = dict[str, Tensor]


@dataclass(frozen=True)
class Shape:
    encoder: str  # a Hugging Face name, or a folder
    layers: int  # the lowest are kept
    frozen: int  # of those, the lowest that do not learn
    whole: bool = False  # the others learn in their own weights, and get no adapters


@dataclass
class Scores:
    """All but the first two are [word, class], with the words of all sentences in a row."""

    states: Tensor  # [sentence, 1 + word, width]
    arcs: Tensor  # [sentence, 1 + word, head]
    upos: Tensor
    xpos: Tensor
    features: Tensor
    scripts: Tensor
    entities: Tensor


class TreebankHead(nn.Module):
    """What belongs to one treebank: its own classifiers, and its masks over the shared ones."""

    relations: Tensor
    upos: Tensor

    def __init__(self, width: int, conventions: Conventions, shared: "SharedHead") -> None:
        super().__init__()
        self.conventions = conventions
        # Added to every piece, so that the encoder knows whose conventions to follow.
        self.vector = nn.Parameter(torch.zeros(width))
        self.xpos = _classifier(width + _SUFFIX_WIDTH, len(conventions.xpos))
        self.scripts = _classifier(width + _SUFFIX_WIDTH, len(conventions.scripts))
        self.features = FeatureTable(conventions, shared.feature_classes, shared.upos_names)
        relations = [name in conventions.relations for name in shared.relation_names]
        upos = [name in conventions.upos for name in shared.upos_names]
        self.register_buffer("relations", torch.tensor(relations), persistent=False)
        self.register_buffer("upos", torch.tensor(upos), persistent=False)


def _classifier(width: int, classes: int) -> nn.Linear:
    layer = nn.Linear(width, max(classes, 1))
    nn.init.zeros_(layer.weight)
    return layer


class SharedHead(nn.Module):
    """The classifiers that all treebanks share."""

    def __init__(self, width: int, layers: int, inventory: Inventory) -> None:
        super().__init__()
        self.relation_names = inventory.relations()
        self.upos_names = inventory.upos()
        self.feature_classes = {pair: i for i, pair in enumerate(inventory.feature_classes())}

        def hidden(size: int) -> nn.Module:
            return nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Dropout(_DROPOUT))

        self.mix = nn.Parameter(torch.linspace(-2, 1, layers))
        self.suffix = nn.Embedding(SUFFIX_ROWS, _SUFFIX_WIDTH)
        self.arc_dependent = hidden(_ARC_WIDTH)
        self.arc_head = hidden(_ARC_WIDTH)
        self.arc = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.relation_dependent = nn.Linear(width, _RELATION_WIDTH)
        self.relation_head = nn.Linear(width, _RELATION_WIDTH)
        self.relation = nn.Linear(2 * _RELATION_WIDTH, len(self.relation_names))
        self.upos = _classifier(width + _SUFFIX_WIDTH, len(self.upos_names))
        self.features = _classifier(width + _SUFFIX_WIDTH, len(self.feature_classes))
        self.entities = _classifier(width, len(ENTITY_TAGS))
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.zeros_(self.arc.weight)
        nn.init.normal_(self.suffix.weight, std=0.1)


class Teacher(nn.Module):
    """Only the weights that learn are saved."""

    def __init__(self, shape: Shape, inventory: Inventory) -> None:
        super().__init__()
        self.shape = shape
        self.inventory = inventory
        config = AutoConfig.from_pretrained(shape.encoder)
        config.num_hidden_layers = min(shape.layers, config.num_hidden_layers)
        # A fixed encoder gains little from dropout, which is slow on a CPU.
        config.attention_probs_dropout_prob = config.hidden_dropout_prob = 0.0
        encoder = AutoModel.from_pretrained(shape.encoder, config=config).requires_grad_(False)
        self.embeddings = encoder.embeddings
        self.layers = encoder.encoder.layer
        self._first_tuned = min(shape.frozen, len(self.layers) - 1)
        tuned = self.layers[self._first_tuned :]
        if shape.whole:
            tuned.requires_grad_(True)
        else:
            adapt(tuned)

        self.shared = SharedHead(config.hidden_size, len(self.layers), inventory)
        self._heads = {
            name: TreebankHead(config.hidden_size, conventions, self.shared)
            for name, conventions in inventory.treebanks.items()
        }
        self.treebanks = nn.ModuleList(self._heads.values())
        # RoBERTa numbers its positions from 2.
        tokenizer = AutoTokenizer.from_pretrained(shape.encoder)
        self.batcher = Batcher(tokenizer, config.max_position_embeddings - 2)

    @staticmethod
    def load(folder: Path) -> "Teacher":
        if not (folder / "teacher.json").exists():
            raise InputError(f"{folder} holds no finished teacher")
        shape = Shape(**json.loads((folder / "teacher.json").read_text("utf-8")))
        teacher = Teacher(shape, Inventory.loads((folder / "inventory.json").read_text("utf-8")))
        teacher.restore(torch.load(folder / "weights.pt", map_location="cpu"))
        return teacher

    def save(self, folder: Path) -> None:
        """Writes teacher.json last: it marks the folder as finished."""
        torch.save(self.learned(), folder / "weights.pt")
        (folder / "inventory.json").write_text(self.inventory.dumps(), "utf-8")
        (folder / "teacher.json").write_text(json.dumps(asdict(self.shape)), "utf-8")

    def learned(self) -> Weights:
        """A copy of the weights that learn."""
        return {name: p.detach().clone() for name, p in self.named_parameters() if p.requires_grad}

    @torch.no_grad()
    def restore(self, weights: Weights) -> None:
        for name, parameter in self.named_parameters():
            if parameter.requires_grad:
                parameter.copy_(weights[name])

    @property
    def device(self) -> torch.device:
        return self.shared.mix.device

    def head(self, treebank: str) -> TreebankHead:
        return self._heads[treebank]

    def forward(self, batch: Batch, head: TreebankHead) -> Scores:
        shared = self.shared
        states = shared.dropout(self.encode(batch, head))
        arcs = shared.arc(shared.arc_dependent(states)) @ shared.arc_head(states).mT
        itself = torch.eye(arcs.shape[1], dtype=torch.bool, device=arcs.device)
        arcs = (arcs / _ARC_WIDTH**0.5).masked_fill(itself | ~batch.present[:, None], IMPOSSIBLE)

        words = batch.words(states)
        spelled = torch.cat([words, shared.suffix(batch.words(batch.suffixes)).sum(1)], -1)
        return Scores(
            states=states,
            arcs=arcs,
            upos=shared.upos(spelled).masked_fill(~head.upos, IMPOSSIBLE),
            xpos=head.xpos(spelled),
            features=shared.features(spelled),
            scripts=head.scripts(spelled),
            entities=shared.entities(words),
        )

    def encode(self, batch: Batch, head: TreebankHead) -> Tensor:
        """A word is its first and last piece, in a learned mix of the layers."""
        pieces = self.embeddings(input_ids=batch.pieces)
        attention = batch.attention.bool()[:, None, None]
        shares = self.shared.mix.softmax(0)
        mixed = torch.zeros_like(pieces)
        for index, layer in enumerate(self.layers):
            if index == self._first_tuned:
                pieces = pieces + head.vector
            pieces = layer(pieces, attention)
            mixed = torch.addcmul(mixed, pieces, shares[index])
        mixed = mixed.flatten(0, 1)
        states = mixed[batch.first] + mixed[batch.last]
        return nn.functional.layer_norm(states, states.shape[-1:])

    def relations(self, batch: Batch, scores: Scores, heads: Tensor, head: TreebankHead) -> Tensor:
        """Scores each word's relations to heads[sentence, 1 + word], as [word, relation]."""
        shared = self.shared
        head_states = batch.words(scores.states.take_along_dim(heads[..., None], 1))
        dependent = shared.relation_dependent(batch.words(scores.states))
        governor = shared.relation_head(head_states)
        pair = [nn.functional.gelu(dependent + governor), dependent * governor.tanh()]
        relations: Tensor = shared.relation(shared.dropout(torch.cat(pair, -1)))
        return relations.masked_fill(~head.relations, IMPOSSIBLE)
