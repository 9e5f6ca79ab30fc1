"""Brings attention's batches, shared keys and broadcast biases to the library's one form."""

import torch
from torch import Tensor

from . import _checks
from .graph import Graph


def check_batch(name: str, operand: Tensor, batch: int, graph: Graph, target: str) -> None:
    _checks.floats(name, operand)
    if operand.dim() != 4 or operand.shape[0] != batch:
        raise ValueError(
            f"{name} is {list(operand.shape)}, but must be [{batch}, nodes, heads, features], "
            "since q has a batch axis"
        )
    _checks.operand(name, operand, graph, target, axis=1)


def fold_batch(operand: Tensor) -> Tensor:
    """From [batch, nodes, heads, d], the batches' heads side by side: [nodes, batch * heads, d]."""
    return operand.transpose(0, 1).flatten(1, 2)


def repeat_weight(weight: Tensor, q: Tensor) -> Tensor:
    _checks.floats("weight", weight)
    if torch.atleast_2d(weight).shape != q.shape[2:]:
        raise ValueError(f"weight is {list(weight.shape)}, but must be {list(q.shape[2:])}")
    return weight.tile(q.shape[0], 1)


def for_each_head(name: str, operand: Tensor, q: Tensor) -> Tensor:
    """Neighbouring heads of q share one of a key or a value that has fewer."""
    _checks.floats(name, operand)
    if q.dim() == 3 and operand.dim() == 2 and q.shape[1] != 1:
        operand = operand.unsqueeze(1)
    if q.dim() < 3 or operand.dim() != q.dim() or operand.shape[-2] == q.shape[-2]:
        return operand
    heads, shared = q.shape[-2], operand.shape[-2]
    if shared == 0 or heads % shared != 0:
        raise ValueError(f"{name} has {shared} heads, which must divide the {heads} of q")
    return operand.repeat_interleave(heads // shared, -2)


def spread_bias(bias: Tensor, q: Tensor, edges: int) -> Tensor:
    """The bias as [edges, batch * heads]."""
    _checks.floats("bias", bias)
    wanted = [*q.shape[:-3], edges, q.shape[-2] if q.dim() > 2 else 1]
    # A vector has an element for each edge, as in the other operations.
    spread = bias.unsqueeze(1) if bias.dim() == 1 else bias
    # PyTorch 2.8 cannot compile a zip of unequal lengths.
    lacking = len(wanted) - spread.dim()
    if lacking < 0 or any(
        have != want and have != 1
        for have, want in zip(spread.shape, wanted[lacking:], strict=True)
    ):
        axes = "[batch, edges, heads]" if len(wanted) == 3 else "[edges, heads]"
        raise ValueError(f"bias is {list(bias.shape)}, but must broadcast to {axes} = {wanted}")
    spread = spread.expand(wanted)
    return spread.transpose(0, 1).flatten(1) if len(wanted) == 3 else spread
