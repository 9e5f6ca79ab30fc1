"""The backward passes of the operators."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from . import _operators as ops
from ._dispatch import register_autograd

Gradients = Sequence[Tensor | None]
Graph = tuple[Tensor, Sequence[int]]

# The derivatives of these operators read no operand.
_LINEAR = ("add", "sub", "copy_lhs", "copy_rhs")
# gsddmm has shortcuts for these. Any other operator takes its derivatives from the library.
_WITH_SHORTCUTS = (*_LINEAR, "mul", "dot", "div")


class Rule:
    """It sees an operator's arguments after the graph, and the gradients of its first results."""

    def __init_subclass__(cls, operator: str, results: int = 1) -> None:
        def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
            ctx.set_materialize_grads(False)
            ctx.graph = inputs[:2]
            cls.save(ctx, output, *inputs[2:])

        def backward(ctx: Any, *incoming: Tensor | None) -> tuple[Any, ...]:
            wanted, incoming = ctx.needs_input_grad[2:], incoming[:results]
            is_reached = any(each is not None for each in incoming)
            grads = cls.backward(ctx, incoming, wanted) if is_reached else ()
            kept = [each if wanted[i] else None for i, each in enumerate(grads)]
            return None, None, *kept, *[None] * (len(wanted) - len(kept))

        register_autograd(operator, backward, setup_context)

    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        raise NotImplementedError

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        raise NotImplementedError


def _shapes(*tensors: Tensor | None) -> list[torch.Size | None]:
    return [None if tensor is None else tensor.shape for tensor in tensors]


def summed_at(graph: Graph, target: str, shares: Tensor, factor: Tensor | None = None) -> Tensor:
    """For each node, the sum of its edges' shares, each times `factor` at its other end."""
    if target == "e":
        return shares
    op = "copy_rhs" if factor is None else "mul"
    sums: Tensor = ops.gspmm(*graph, factor, shares, op, "sum", target == "u", False)[0]
    return sums


def loops(like: Tensor) -> Graph:
    """A graph with a node for each row of `like`, whose only edge has the node's number."""
    count = like.shape[0]
    return torch.arange(count, device=like.device).repeat(2, 1), (count, count)


def _unbroadcast(grad: Tensor, shape: torch.Size) -> Tensor:
    lacking = [1] * (grad.dim() - len(shape))
    return grad.sum_to_size(shape[0], *lacking, *shape[1:]).view(shape)


class _Gsddmm(Rule, operator="gsddmm"):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        lhs, rhs, ctx.op, *ctx.targets = arguments
        ctx.shapes = _shapes(lhs, rhs)
        if ctx.op not in _LINEAR:
            ctx.save_for_backward(lhs, rhs)

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        grad, saved = grads[0], ctx.saved_tensors
        return [
            _unbroadcast(_Gsddmm.of_side(ctx, saved, grad, side), ctx.shapes[side])
            if wanted[side]
            else None
            for side in (0, 1)
        ]

    @staticmethod
    def of_side(ctx: Any, saved: Sequence[Tensor], grad: Tensor, side: int) -> Tensor:
        graph, target, other_target = ctx.graph, ctx.targets[side], ctx.targets[1 - side]

        def combined(shares: Tensor, op: str, operand: int) -> Tensor:
            result: Tensor = ops.gsddmm(
                *graph, shares, saved[operand], op, "e", ctx.targets[operand]
            )
            return result

        if ctx.op not in _WITH_SHORTCUTS:
            return summed_at(graph, target, _Gsddmm.on_edges(ctx, saved, grad, side))
        if ctx.op in ("mul", "dot"):
            if {target, other_target} == {"u", "v"}:
                return summed_at(graph, target, grad, saved[1 - side])
            return summed_at(graph, target, combined(grad, "mul", 1 - side))
        if ctx.op == "div":
            grad = combined(grad, "div", 1)
            if side == 1:
                grad = combined(combined(grad, "mul", 0), "div", 1)
        sums = summed_at(graph, target, grad)
        return -sums if side == 1 and ctx.op in ("sub", "div") else sums

    @staticmethod
    def on_edges(ctx: Any, saved: Sequence[Tensor], grad: Tensor, side: int) -> Tensor:
        """Each edge's share is a gradient of gspmm, on a graph that has a node for each edge."""
        operands = [
            ops.gsddmm(*ctx.graph, operand, None, "copy_lhs", target, "e")
            for operand, target in zip(saved, ctx.targets, strict=True)
        ]
        shapes = [operands[side].shape if each == side else None for each in (0, 1)]
        how = ctx.op, "sum", False
        shares: Tensor = ops.gspmm_backward(*loops(grad), grad, *operands, None, *shapes, *how)[
            side
        ]
        return shares


class _Gspmm(Rule, operator="gspmm"):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        lhs, rhs, op, reduce, by_source, keeps_winners = arguments
        ctx.how = op, reduce, by_source
        ctx.shapes = _shapes(lhs, rhs)
        operands = (None, None) if op in _LINEAR else (lhs, rhs)
        if op == "mul" and not ctx.needs_input_grad[3]:
            operands = None, rhs  # With fixed weights, the nodes' features need not be kept.
        argmax = output[1] if keeps_winners else None
        if argmax is None and reduce not in ("sum", "mean"):
            # Under vmap or torch.export, the operands did not show that they need gradients.
            argmax = ops.gspmm(*ctx.graph, lhs, rhs, *ctx.how, True)[1]
        ctx.save_for_backward(*operands, argmax)

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        shapes = [shape if wanted[i] else None for i, shape in enumerate(ctx.shapes)]
        operands = grads[0], *ctx.saved_tensors
        return tuple(ops.gspmm_backward(*ctx.graph, *operands, *shapes, *ctx.how))


class _EdgeSoftmax(Rule, operator="edge_softmax"):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        _, ctx.by_source = arguments
        ctx.save_for_backward(output)

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        return (ops.edge_softmax_backward(*ctx.graph, grads[0], *ctx.saved_tensors, ctx.by_source),)


class _Attention(Rule, operator="attention"):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        ctx.save_for_backward(*output, *arguments[:6])
        ctx.options = arguments[6:]

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        out, logsumexp, *operands = ctx.saved_tensors
        leading = (*ctx.graph, grads[0], out, logsumexp, list(wanted[:5]))
        return tuple(ops.attention_backward(*leading, *operands, *ctx.options))
