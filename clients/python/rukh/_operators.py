"""The operators in torch.ops.rukh. Each allocates its results, and calls the library once."""

import ctypes
import math
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

import torch
from torch import Tensor

from . import _abi
from ._abi import library
from ._calls import Sparse
from ._dispatch import Kernel, define
from ._patterns import Outline, index_type, own_edges, pattern_of, transposition

Shape = Sequence[int]


def _on_graph(arguments: str, results: int = 1) -> Callable[[Kernel], Kernel]:
    """The operator takes `edges, size` where the function takes a graph."""

    def register(function: Kernel) -> Kernel:
        def kernel(edges: Tensor, size: Shape, *rest: Any) -> Any:
            return function(pattern_of(edges, size), *rest)

        def fake(edges: Tensor, size: Shape, *rest: Any) -> Any:
            return function(Outline(edges, size), *rest)

        returns = ", ".join(["Tensor"] * results)
        schema = f"(Tensor edges, SymInt[] size, {arguments}) -> ({returns})"
        return define(function.__name__, schema, kernel, fake)

    return register


def _traced_edges(edge_index: Tensor, size: Shape, _expected_calls: int) -> Tensor:
    return edge_index.new_empty(edge_index.shape, dtype=index_type(*size, edge_index.shape[1]))


checked_edges = define(
    "checked_edges",
    "(Tensor edge_index, SymInt[] size, int expected_calls) -> Tensor",
    own_edges,
    _traced_edges,
)


def _combined(lhs: Tensor | None, rhs: Tensor | None) -> tuple[Tensor, list[int]]:
    """One of the operands, and the features of both. The library refuses those that clash."""
    if lhs is None or rhs is None:
        only = rhs if lhs is None else lhs
        if only is None:
            raise TypeError("both operands are None")
        return only, list(only.shape[1:])
    pairs = zip_longest(lhs.shape[:0:-1], rhs.shape[:0:-1], fillvalue=1)
    return lhs, [right if left == 1 else left for left, right in pairs][::-1]


def _results(like: Tensor, tensors: Sequence[Tensor | None]) -> tuple[Tensor, ...]:
    """An operator cannot return None."""
    return tuple(like.new_empty(0) if tensor is None else tensor for tensor in tensors)


@_on_graph("Tensor? lhs, Tensor? rhs, str op, str lhs_target, str rhs_target")
def gsddmm(
    graph: Outline,
    lhs: Tensor | None,
    rhs: Tensor | None,
    op: str,
    lhs_target: str,
    rhs_target: str,
) -> Tensor:
    like, features = _combined(lhs, rhs)
    if op == "dot" and features:
        features[-1] = 1
    out = like.new_empty((graph.entries, *features))
    operands = (lhs, _abi.TARGETS[lhs_target], rhs, _abi.TARGETS[rhs_target])
    graph.run(library.rukh_gsddmm, _abi.OPS[op], graph.descriptor, *operands, out)
    return out


@_on_graph("Tensor? lhs, Tensor? rhs, str op, str reduce, bool by_source, bool keeps_winners", 2)
def gspmm(
    graph: Outline,
    lhs: Tensor | None,
    rhs: Tensor | None,
    op: str,
    reduce: str,
    by_source: bool,
    keeps_winners: bool,
) -> tuple[Tensor, ...]:
    like, features = _combined(lhs, rhs)
    out = like.new_empty((graph.groups(by_source), *features))
    argmax = torch.empty_like(out, dtype=graph.index_type) if keeps_winners else None
    pattern = graph.prepare(out, by_source)
    how = (transposition(by_source), _abi.OPS[op], _abi.REDUCERS[reduce])
    graph.run(library.rukh_gspmm, *how, pattern, lhs, rhs, out, None, argmax)
    return _results(out, (out, argmax))


@_on_graph(
    "Tensor grad, Tensor? lhs, Tensor? rhs, Tensor? winners, SymInt[]? lhs_shape, "
    "SymInt[]? rhs_shape, str op, str reduce, bool by_source",
    2,
)
def gspmm_backward(
    graph: Outline,
    grad: Tensor,
    lhs: Tensor | None,
    rhs: Tensor | None,
    argmax: Tensor | None,
    lhs_shape: Shape | None,
    rhs_shape: Shape | None,
    op: str,
    reduce: str,
    by_source: bool,
) -> tuple[Tensor, ...]:
    """The gradients whose shapes are given."""
    grads = [None if shape is None else grad.new_empty(shape) for shape in (lhs_shape, rhs_shape)]
    groupings = [] if lhs_shape is None else [not by_source]
    if reduce == "mean":
        groupings.append(by_source)  # It counts the edges of each group.
    pattern = graph.prepare(grad, *groupings)
    how = (transposition(by_source), _abi.OPS[op], _abi.REDUCERS[reduce])
    graph.run(library.rukh_gspmm_backward, *how, pattern, lhs, rhs, argmax, grad, *grads)
    return _results(grad, grads)


@_on_graph("Tensor scores, bool by_source")
def edge_softmax(graph: Outline, scores: Tensor, by_source: bool) -> Tensor:
    out = scores.new_empty(scores.shape)
    pattern = graph.prepare(out, by_source)
    graph.run(library.rukh_edge_softmax, transposition(by_source), pattern, scores, out)
    return out


@_on_graph("Tensor grad, Tensor out, bool by_source")
def edge_softmax_backward(graph: Outline, grad: Tensor, out: Tensor, by_source: bool) -> Tensor:
    result = out.new_empty(out.shape)
    pattern = graph.prepare(out, by_source)
    graph.run(
        library.rukh_edge_softmax_backward, transposition(by_source), pattern, out, grad, result
    )
    return result


_ATTENTION = (
    "Tensor q, Tensor k, Tensor v, Tensor? weight, Tensor? bias, Tensor? seed, str score, "
    "float? scale, float negative_slope, float dropout"
)


def attention_scale(scale: float | None, score: str, q: Tensor) -> float:
    if scale is not None:
        return scale
    return 1 / math.sqrt(max(q.shape[-1], 1)) if score == "dot" else 1.0


def _attention_arguments(pattern: Sparse | None, *arguments: Any) -> tuple[object, ...]:
    """What both of the library's calls start with."""
    if pattern is None:
        return arguments[:5]  # A traced seed has no value.
    q, k, v, weight, bias, seed, score, scale, negative_slope, dropout = arguments
    options = _abi.AttentionOptions(
        ctypes.sizeof(_abi.AttentionOptions),
        _abi.SCORES[score],
        attention_scale(scale, score, q),
        negative_slope,
        dropout,
        0 if seed is None else int(seed),
    )
    return _abi.AS_IT_IS, ctypes.byref(options), pattern, q, k, v, weight, bias


@_on_graph(_ATTENTION, 2)
def attention(graph: Outline, *arguments: Any) -> tuple[Tensor, ...]:
    v = arguments[2]
    out = v.new_empty((graph.destinations, *v.shape[1:]))
    logsumexp = v.new_empty(out.shape[:-1])
    pattern = graph.prepare(out, False)
    graph.run(library.rukh_attention, *_attention_arguments(pattern, *arguments), out, logsumexp)
    return out, logsumexp


@_on_graph(f"Tensor grad, Tensor out, Tensor logsumexp, bool[] wanted, {_ATTENTION}", 5)
def attention_backward(
    graph: Outline,
    grad: Tensor,
    out: Tensor,
    logsumexp: Tensor,
    wanted: Sequence[bool],
    *arguments: Any,
) -> tuple[Tensor, ...]:
    """The wanted gradients of q, k, v, weight and bias."""
    grads = [
        operand.new_empty(operand.shape) if is_wanted else None
        for operand, is_wanted in zip(arguments[:5], wanted, strict=True)
    ]
    groupings = (False, True) if wanted[1] or wanted[2] else (False,)
    leading = _attention_arguments(graph.prepare(grad, *groupings), *arguments)
    graph.run(library.rukh_attention_backward, *leading, out, logsumexp, grad, *grads)
    return _results(grad, grads)
