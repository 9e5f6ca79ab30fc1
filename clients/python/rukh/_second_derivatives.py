"""The backward passes of the backward operators.

Each is composed of differentiable calls, so derivatives of any order follow. A `cotangent` is the
gradient that arrives for one of the backward operator's results, and has its operand's shape.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from . import _operators as ops
from ._calls import accumulator_type
from ._gradients import Gradients, Graph, Rule, loops, summed_at


def _on_edges(graph: Graph, target: str, operand: Tensor) -> Tensor:
    copies: Tensor = ops.gsddmm(*graph, operand, None, "copy_lhs", target, "e")
    return copies


def _broadcast(operand: Tensor, features: Sequence[int]) -> Tensor:
    lacking = [1] * (len(features) + 1 - operand.dim())
    count, *own = operand.shape
    return operand.reshape(count, *lacking, *own).expand(count, *features)


class _GspmmBackward(Rule, operator="gspmm_backward", results=2):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        ctx.save_for_backward(*arguments[:4])
        *ctx.shapes, ctx.op, ctx.reduce, ctx.by_source = arguments[4:]

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        grad, lhs, rhs, winners = ctx.saved_tensors
        on_lhs, on_rhs = (
            None if shape is None else each for each, shape in zip(grads, ctx.shapes, strict=True)
        )
        # These stand in for the operands, to give the change in gspmm's result along a cotangent.
        terms = _tangent_terms(ctx.op, lhs, rhs, on_lhs, on_rhs)

        def gradient(side: int, op: str, *operands: Tensor) -> Tensor:
            shapes = [operands[side].shape if each == side else None for each in (0, 1)]
            how = op, ctx.reduce, ctx.by_source
            result: Tensor = ops.gspmm_backward(
                *ctx.graph, grad, *operands, winners, *shapes, *how
            )[side]
            return result

        of_grad = of_lhs = of_rhs = None
        if wanted[0]:
            reduced = [_GspmmBackward.reduced(ctx, grad, winners, *term) for term in terms.values()]
            of_grad = _total(reduced)
        if wanted[1] and "rhs" in terms and ctx.op in ("mul", "div"):
            of_lhs = gradient(0, *terms["rhs"])
        if wanted[2] and ctx.op in ("mul", "div"):
            parts = [gradient(1, *terms["lhs"])] if "lhs" in terms else []
            if ctx.op == "div" and on_rhs is not None:
                parts.append(-2 * on_rhs / rhs * gradient(1, "div", lhs, rhs))
            of_rhs = _total(parts)
        return of_grad, of_lhs, of_rhs

    @staticmethod
    def reduced(ctx: Any, like: Tensor, winners: Tensor | None, op: str, *operands: Any) -> Tensor:
        """As gspmm, but a maximum or a minimum keeps the winners that it had."""
        features = like.shape[1:]
        if ctx.reduce in ("sum", "mean"):
            sums = ops.gspmm(*ctx.graph, *operands, op, ctx.reduce, ctx.by_source, False)[0]
            return _broadcast(sums, features)
        assert winners is not None
        messages = ops.gsddmm(*ctx.graph, *operands, op, "v" if ctx.by_source else "u", "e")
        # A group without edges has the winner -1.
        padded = torch.cat([messages.new_zeros(1, *messages.shape[1:]), messages])
        return _broadcast(padded, features).gather(0, winners.long() + 1)


def _tangent_terms(
    op: str, lhs: Tensor, rhs: Tensor, on_lhs: Tensor | None, on_rhs: Tensor | None
) -> dict[str, tuple[Any, ...]]:
    """For each side with a cotangent, the op and operands that give the change in `lhs op rhs`."""
    if op not in ("add", "sub", "mul", "div", "copy_lhs", "copy_rhs"):
        raise NotImplementedError(f"the op {op} has no second derivatives")
    terms: dict[str, tuple[Any, ...]] = {}
    if on_lhs is not None:
        terms["lhs"] = (op, on_lhs, rhs) if op in ("mul", "div") else ("copy_lhs", on_lhs, None)
    if on_rhs is not None:
        if op == "mul":
            terms["rhs"] = "mul", lhs, on_rhs
        elif op == "div":
            terms["rhs"] = "mul", lhs, -on_rhs / rhs / rhs
        else:
            terms["rhs"] = "copy_rhs", None, -on_rhs if op == "sub" else on_rhs
    return terms


def _total(terms: Sequence[Tensor]) -> Tensor | None:
    return sum(terms[1:], terms[0]) if terms else None


class _EdgeSoftmaxBackward(Rule, operator="edge_softmax_backward"):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        grad, out, ctx.by_source = arguments
        ctx.save_for_backward(grad, out)

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        graph, cotangent, (grad, out) = ctx.graph, grads[0], ctx.saved_tensors
        target = "u" if ctx.by_source else "v"
        return (
            ops.edge_softmax_backward(*graph, cotangent, out, ctx.by_source) if wanted[0] else None,
            _of_softmax(graph, target, cotangent, grad, out) if wanted[1] else None,
        )


def _of_softmax(graph: Graph, target: str, cotangent: Tensor, grad: Tensor, out: Tensor) -> Tensor:
    """The gradient in `out` of `out * (grad - the group's sum of out * grad)`."""

    def mean(operand: Tensor) -> Tensor:
        return _on_edges(graph, target, summed_at(graph, target, out * operand))

    return cotangent * (grad - mean(grad)) - grad * mean(cotangent)


def _dot(graph: Graph, of_destinations: Tensor, of_sources: Tensor) -> Tensor:
    products: Tensor = ops.gsddmm(*graph, of_destinations, of_sources, "dot", "v", "u")
    return products


class _DotScore:
    """Unscaled scores of [edges, heads, 1], and their `tangent` along the cotangents."""

    def __init__(
        self, graph: Graph, operands: Sequence[Tensor], cotangents: Sequence[Tensor]
    ) -> None:
        self.graph, self.operands, self.cotangents = graph, operands, cotangents
        (q, k, _), (on_q, on_k, _) = operands, cotangents
        self.value = _dot(graph, q, k)
        self.tangent = _dot(graph, on_q, k) + _dot(graph, q, on_k)

    def gradients(self, of_value: Tensor, of_tangent: Tensor) -> Gradients:
        """Those of q, k and weight."""

        def gradient(target: str, other: int) -> Tensor:
            direct = summed_at(self.graph, target, of_value, self.operands[other])
            return direct + summed_at(self.graph, target, of_tangent, self.cotangents[other])

        return gradient("v", 1), gradient("u", 0), None


class _AdditiveScore:
    """As _DotScore. It holds the features of each edge."""

    def __init__(
        self,
        graph: Graph,
        operands: Sequence[Tensor],
        cotangents: Sequence[Tensor],
        negative_slope: float,
    ) -> None:
        (q, k, self.weight), (on_q, on_k, self.on_weight) = operands, cotangents
        sums = ops.gsddmm(*graph, q, k, "add", "v", "u")
        self.graph = graph
        self.slopes = torch.where(sums > 0, 1.0, sums.new_full((), negative_slope))
        self.features = self.slopes * sums
        self.changes = self.slopes * ops.gsddmm(*graph, on_q, on_k, "add", "v", "u")
        self.value = (self.weight * self.features).sum(-1, keepdim=True)
        terms = self.weight * self.changes + self.on_weight * self.features
        self.tangent = terms.sum(-1, keepdim=True)

    def gradients(self, of_value: Tensor, of_tangent: Tensor) -> Gradients:
        of_sums = self.slopes * (of_value * self.weight + of_tangent * self.on_weight)
        of_weight = (of_value * self.features + of_tangent * self.changes).sum(0)
        return summed_at(self.graph, "v", of_sums), summed_at(self.graph, "u", of_sums), of_weight


def _dropout_factors(like: Tensor, seed: Tensor, dropout: float) -> Tensor:
    """The mask depends only on an edge's number, and a lone edge has all of the softmax."""
    ones = torch.ones_like(like)
    options = seed, "dot", 1.0, 0.0, dropout
    factors: Tensor = ops.attention(*loops(like), ones, ones, ones, None, None, *options)[0]
    return factors


class _AttentionBackward(Rule, operator="attention_backward", results=5):
    @staticmethod
    def save(ctx: Any, output: Any, *arguments: Any) -> None:
        # The operator computes the softmax again, so it does not depend on out and logsumexp.
        grad, _out, _logsumexp, ctx.computed, *operands = arguments[:10]
        ctx.save_for_backward(grad, *operands)
        ctx.options = arguments[10:]

    @staticmethod
    def backward(ctx: Any, grads: Sequence[Any], wanted: Sequence[bool]) -> Gradients:
        grad, *operands, seed = ctx.saved_tensors
        q, k, v = operands[:3]
        heads, edges = q.shape[1] if q.dim() == 3 else 1, ctx.graph[0].shape[1]
        shapes: list[tuple[int, ...]] = [
            (each.shape[0], heads, each.shape[-1]) for each in (q, k, v)
        ]
        shapes += [(heads, q.shape[-1]), (edges, heads, 1)]
        # The fused kernels never round a score to 16 bits either.
        dtype = accumulator_type(q.dtype)

        def with_heads(tensor: Tensor | None, shape: Sequence[int], default: int = 0) -> Tensor:
            if tensor is None:
                return torch.full(shape, default, dtype=dtype, device=q.device)
            return tensor.to(dtype).reshape(shape)

        cotangents = [each if ctx.computed[i] else None for i, each in enumerate(grads)]
        found = _attention_gradients(
            ctx.graph,
            with_heads(grad, (grad.shape[0], heads, grad.shape[-1])),
            list(map(with_heads, operands, shapes, (0, 0, 0, 1, 0))),
            list(map(with_heads, cotangents, shapes)),
            seed,
            *ctx.options,
        )
        of_grad, *of_operands = (
            None if each is None or like is None else each.reshape(like.shape).to(like.dtype)
            for each, like in zip(found, (grad, *operands), strict=True)
        )
        return of_grad, None, None, None, *of_operands


def _attention_gradients(
    graph: Graph,
    grad: Tensor,
    operands: Sequence[Tensor],
    cotangents: Sequence[Tensor],
    seed: Tensor,
    score: str,
    scale: float | None,
    negative_slope: float,
    dropout: float,
) -> Gradients:
    """The gradients of `grad . tangent`, for the tangent of attention along the cotangents.

    They are those of grad, q, k, v, weight and bias.
    """
    (q, k, v, weight, bias), (on_q, on_k, on_v, on_weight, on_bias) = operands, cotangents
    scored = graph, (q, k, weight), (on_q, on_k, on_weight)
    scores = _DotScore(*scored) if score == "dot" else _AdditiveScore(*scored, negative_slope)
    scale = ops.attention_scale(scale, score, q)
    shares = ops.edge_softmax(*graph, scale * scores.value + bias, False)
    factors = _dropout_factors(shares, seed, dropout) if dropout else 1.0

    def through_softmax(of_edges: Tensor) -> Tensor:
        """The Jacobian of a softmax is symmetric, so this serves both directions."""
        result: Tensor = ops.edge_softmax_backward(*graph, of_edges, shares, False)
        return result

    logits_tangent = scale * scores.tangent + on_bias
    kept_tangent = factors * through_softmax(logits_tangent)
    of_grad = summed_at(graph, "v", kept_tangent, v) + summed_at(graph, "v", factors * shares, on_v)
    of_v = summed_at(graph, "u", kept_tangent, grad)

    of_shares_tangent = factors * _dot(graph, grad, v)
    of_shares = _of_softmax(graph, "v", logits_tangent, of_shares_tangent, shares)
    of_logits = through_softmax(of_shares + factors * _dot(graph, grad, on_v))
    of_logits_tangent = through_softmax(of_shares_tangent)
    of_q, of_k, of_weight = scores.gradients(scale * of_logits, scale * of_logits_tangent)
    return of_grad, of_q, of_k, of_v, of_weight, of_logits
