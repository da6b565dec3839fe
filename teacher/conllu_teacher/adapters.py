"""Low-rank adaptation (Hu and others): the encoder stays fixed, and small matrices learn."""

import torch
from torch import Tensor, nn

from .quantise import FrozenInt8Linear

_RANK = 32


class Adapted(nn.Module):
    """A fixed Linear plus a learned product of low rank."""

    def __init__(self, fixed: nn.Linear) -> None:
        super().__init__()
        self.fixed: nn.Linear | FrozenInt8Linear = fixed
        self.down = nn.Parameter(torch.empty(_RANK, fixed.in_features))
        self.up = nn.Parameter(torch.zeros(fixed.out_features, _RANK))
        bound = fixed.in_features**-0.5
        nn.init.uniform_(self.down, -bound, bound)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs = torch.addmm(self.fixed(rows), rows @ self.down.T, self.up.T)
        return outputs.view(*inputs.shape[:-1], -1)


def adapt(network: nn.Module) -> None:
    """Gives every Linear in a network an adapter."""
    for name, child in network.named_children():
        if isinstance(child, nn.Linear):
            setattr(network, name, Adapted(child))
        else:
            adapt(child)


@torch.no_grad()
def merge(network: nn.Module) -> None:
    """Adds each adapter into its Linear, so that it costs nothing when labelling."""
    for name, child in network.named_children():
        if isinstance(child, Adapted) and isinstance(child.fixed, nn.Linear):
            child.fixed.weight.addmm_(child.up, child.down)
            setattr(network, name, child.fixed)
        else:
            merge(child)
