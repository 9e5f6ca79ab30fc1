"""The operators under vmap. A batch becomes a further axis of features, or further heads.

A rule is given its operator, the size of the batch and the arguments. It returns None if one call
cannot serve the batch, which then takes a call for each sample.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from . import _linear, _operators, _packed  # noqa: F401  (They define the operators.)
from ._checks import MAX_AXES
from ._dispatch import Kernel, register_vmap

# The results, and the axis of the batch in each.
Batches = tuple[Any, Any]


class _Batched(NamedTuple):
    samples: Tensor  # The batch is the first axis.


def _rule_of(name: str) -> Callable[[Kernel], Kernel]:
    def register(folded: Kernel) -> Kernel:
        def rule(operator: Kernel, info: Any, dims: Sequence[Any], *given: Any) -> Batches:
            arguments = [
                _Batched(each.movedim(dim, 0)) if isinstance(dim, int) else each
                for each, dim in zip(given, dims, strict=True)
            ]
            batches: Batches | None = folded(operator, info.batch_size, *arguments)
            return batches or _sample_by_sample(operator, info.batch_size, arguments)

        register_vmap(name, rule)
        return folded

    return register


def _sample_by_sample(operator: Kernel, batch: int, arguments: Sequence[Any]) -> Batches:
    if batch == 0:
        raise NotImplementedError("this call maps a sample at a time, so its batch cannot be empty")
    columns = [
        each.samples.unbind() if isinstance(each, _Batched) else [each] * batch
        for each in arguments
    ]
    results = [operator(*sample) for sample in zip(*columns, strict=True)]
    if isinstance(results[0], Tensor):
        return torch.stack(results), 0
    return tuple(map(torch.stack, zip(*results, strict=True))), (0,) * len(results[0])


def _shape(operand: _Batched | Tensor) -> torch.Size:
    """That of one sample."""
    return operand.samples.shape[1:] if isinstance(operand, _Batched) else operand.shape


def _rank(*operands: _Batched | Tensor | None) -> int:
    return max(len(_shape(operand)) for operand in operands if operand is not None)


def _can_fold(edges: _Batched | Tensor, rank: int) -> bool:
    return not isinstance(edges, _Batched) and rank < MAX_AXES


def _samples(operand: _Batched | Tensor, batch: int) -> Tensor:
    if isinstance(operand, _Batched):
        return operand.samples
    return operand.expand(batch, *operand.shape)


def _folded_shape(shape: Sequence[int], batch: int, rank: int) -> tuple[int, ...]:
    """The batch is the first axis of features, in front of all that a sample's broadcast over."""
    return shape[0], batch, *[1] * (rank - len(shape)), *shape[1:]


def _folded(operand: Any, batch: int, rank: int, may_broadcast: bool = False) -> Any:
    if operand is None or (may_broadcast and not isinstance(operand, _Batched)):
        return operand
    shape = _folded_shape(_shape(operand), batch, rank)
    return _samples(operand, batch).movedim(0, 1).reshape(shape)


@_rule_of("gsddmm")
def _gsddmm(
    operator: Kernel, batch: int, edges: Any, size: Any, lhs: Any, rhs: Any, op: str, *targets: str
) -> Batches | None:
    rank = _rank(lhs, rhs)
    if not _can_fold(edges, rank):
        return None
    if op == "dot" and rank == 1:
        op = "mul"  # The last axis is the batch.
    operands = [_folded(each, batch, rank, may_broadcast=True) for each in (lhs, rhs)]
    return operator(edges, size, *operands, op, *targets), 1


@_rule_of("gspmm")
def _gspmm(
    operator: Kernel, batch: int, edges: Any, size: Any, lhs: Any, rhs: Any, *how: Any
) -> Batches | None:
    rank, keeps_winners = _rank(lhs, rhs), how[-1]
    if not _can_fold(edges, rank):
        return None
    operands = [_folded(each, batch, rank, may_broadcast=True) for each in (lhs, rhs)]
    return operator(edges, size, *operands, *how), (1, 1 if keeps_winners else None)


@_rule_of("gspmm_backward")
def _gspmm_backward(
    operator: Kernel, batch: int, edges: Any, size: Any, *arguments: Any
) -> Batches | None:
    grad, lhs, rhs, winners, lhs_shape, rhs_shape, *how = arguments
    rank, shapes = _rank(grad), (lhs_shape, rhs_shape)
    if not _can_fold(edges, rank):
        return None
    grads = operator(
        edges,
        size,
        _folded(grad, batch, rank),
        # An operand has the shape of its gradient, and each sample has a gradient of its own.
        _folded(lhs, batch, rank, may_broadcast=lhs_shape is None),
        _folded(rhs, batch, rank, may_broadcast=rhs_shape is None),
        _folded(winners, batch, rank),
        *(None if shape is None else _folded_shape(shape, batch, rank) for shape in shapes),
        *how,
    )
    return _unfolded(grads, shapes, (1, 1), batch)


def _unfolded(
    results: Sequence[Tensor], shapes: Sequence[Any], axes: Sequence[int], batch: int
) -> Batches:
    """Each result has the batch at its axis. One without a shape is a placeholder."""
    pairs = [
        (result, None)
        if shape is None
        else (result.reshape(*shape[:axis], batch, *shape[axis:]), axis)
        for result, shape, axis in zip(results, shapes, axes, strict=True)
    ]
    unfolded, dims = zip(*pairs, strict=True)
    return unfolded, dims


@_rule_of("edge_softmax")
def _edge_softmax(
    operator: Kernel, batch: int, edges: Any, size: Any, scores: Any, by_source: bool
) -> Batches | None:
    rank = _rank(scores)
    if not _can_fold(edges, rank):
        return None
    return operator(edges, size, _folded(scores, batch, rank), by_source), 1


@_rule_of("edge_softmax_backward")
def _edge_softmax_backward(
    operator: Kernel, batch: int, edges: Any, size: Any, grad: Any, out: Any, by_source: bool
) -> Batches | None:
    rank = _rank(out)
    if not _can_fold(edges, rank):
        return None
    operands = [_folded(each, batch, rank) for each in (grad, out)]
    return operator(edges, size, *operands, by_source), 1


# For q, k, v, weight and bias: the axis of the heads, and the rank of an operand that has it.
_HEAD_AXES = 1, 1, 1, 0, 1
_RANKS_WITH_HEADS = 3, 3, 3, 2, 2


def _as_heads(operand: Any, batch: int, axis: int, rank_with_heads: int) -> Tensor | None:
    if operand is None:
        return None
    moved = _samples(operand, batch).movedim(0, axis)
    return moved.flatten(axis, axis + 1) if moved.dim() > rank_with_heads else moved


def _attention_operands(batch: int, edges: Any, arguments: Sequence[Any]) -> list[Any] | None:
    """From q on. Dropout's mask depends on a head's number, which a batch of heads would change."""
    seed, *_, dropout = options = arguments[5:]
    if dropout or isinstance(edges, _Batched) or isinstance(seed, _Batched):
        return None
    layouts = zip(arguments[:5], _HEAD_AXES, _RANKS_WITH_HEADS, strict=True)
    return [*(_as_heads(operand, batch, *layout) for operand, *layout in layouts), *options]


@_rule_of("attention")
def _attention(
    operator: Kernel, batch: int, edges: Any, size: Any, *arguments: Any
) -> Batches | None:
    operands = _attention_operands(batch, edges, arguments)
    if operands is None:
        return None
    shape = size[1], *_shape(arguments[2])[1:]
    return _unfolded(operator(edges, size, *operands), (shape, shape[:-1]), (1, 1), batch)


@_rule_of("attention_backward")
def _attention_backward(
    operator: Kernel, batch: int, edges: Any, size: Any, *given: Any
) -> Batches | None:
    grad, out, logsumexp, wanted, *arguments = given
    operands = _attention_operands(batch, edges, arguments)
    if operands is None:
        return None
    grad, out = (_as_heads(each, batch, 1, 3) for each in (grad, out))
    logsumexp = _as_heads(logsumexp, batch, 1, 2)
    grads = operator(edges, size, grad, out, logsumexp, wanted, *operands)
    shapes = [_shape(arguments[i]) if is_wanted else None for i, is_wanted in enumerate(wanted)]
    return _unfolded(grads, shapes, _HEAD_AXES, batch)


@_rule_of("linear")
def _layer(operator: Kernel, batch: int, x: Any, *layer: Any) -> Batches | None:
    if any(isinstance(each, _Batched) for each in layer):
        return None
    out, edges = operator(x.samples.flatten(0, 1), *layer)
    return (out.view(batch, _shape(x)[0], out.shape[1]), edges), (0, None)


@_rule_of("checked_edges")
@_rule_of("unpacked_edges")
def _patterns(*_arguments: Any) -> None:
    """Each sample is a graph of its own."""
