"""Products in 8 bits, for speed on an x86 CPU."""

from typing import Protocol

import torch
from torch import Tensor, nn

_LARGEST_INPUT = 127
_ZERO = 128
# Without VNNI, two products are summed in 16 bits, which weights of 8 would overflow.
_LARGEST_WEIGHT = 127 if torch.cpu.get_capabilities().get("avx512_vnni") else 63


class Int8Product:
    """Multiplies by a fixed matrix, with a scale for each output and for each row of the input.

    PyTorch's own dynamic quantisation has one scale for a whole batch. A few of RoBERTa's
    pieces have huge activations, so that costs most of a point of LAS.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        self._scales = _largest(weight).flatten() / _LARGEST_WEIGHT
        rounded = (weight / self._scales[:, None]).round().to(torch.int8).contiguous()
        self._weight = torch.ops.onednn.qlinear_prepack(rounded, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = torch.zeros(len(weight)) if bias is None else bias.detach()
        # The cast to bytes rounds down.
        self._shift = torch.tensor(_ZERO + 0.5)

    def __call__(self, rows: Tensor) -> Tensor:
        scales = _largest(rows) / _LARGEST_INPUT
        rounded = torch.addcmul(self._shift, rows, 1 / scales).to(torch.uint8)
        weights = (self._weight, self._scales, self._zeros)
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, products, scales, out=products)


def _largest(rows: Tensor) -> Tensor:
    largest = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True))
    return largest.clamp(min=1e-20)


class FrozenInt8Linear(nn.Module):
    """Stands in for a Linear that does not learn. Gradients pass through it, also in 8 bits."""

    def __init__(self, plain: nn.Linear) -> None:
        super().__init__()
        weight = plain.weight.detach()
        self.product = Int8Product(weight, plain.bias)
        self.transposed = Int8Product(weight.T, None)

    def forward(self, rows: Tensor) -> Tensor:
        if not rows.requires_grad:
            return self.product(rows)
        outputs: Tensor = _Differentiable.apply(rows, self)
        return outputs


class _Context(Protocol):
    transposed: Int8Product


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(context: _Context, rows: Tensor, layer: FrozenInt8Linear) -> Tensor:
        context.transposed = layer.transposed
        return layer.product(rows)

    @staticmethod
    def backward(context: _Context, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.transposed(gradients[0]), None


def quantise(network: nn.Module) -> None:
    """Replaces every Linear in a network."""
    for name, child in network.named_children():
        if isinstance(child, nn.Linear):
            setattr(network, name, FrozenInt8Linear(child))
        else:
            quantise(child)
