"""The operations on a Graph. They are differentiable, and compile.

Autocast lowers the matrix products: spmm, sddmm, gspmm's "mul" with "sum", gsddmm's "dot", and
attention's "dot". Under it, the operands of all else are promoted to the widest of their types.
"""

from typing import Any, Literal

import torch
from torch import Tensor

from . import _abi, _checks, _gradients, _heads, _operators  # noqa: F401  (For its registration.)
from ._calls import promoted
from .graph import Graph, _integer

Op = Literal["add", "sub", "mul", "div", "copy_lhs", "copy_rhs"]
Reducer = Literal["sum", "mean", "max", "min", "max_or_zero", "min_or_zero"]
Target = Literal["u", "e", "v"]
Score = Literal["dot", "additive"]

_GSPMM_OPS = tuple(op for op in _abi.OPS if op != "dot")


def gsddmm(
    graph: Graph,
    op: Op | Literal["dot"],
    lhs_data: Tensor | None,
    rhs_data: Tensor | None,
    lhs_target: Target = "u",
    rhs_target: Target = "v",
) -> Tensor:
    """For each edge, `lhs_data op rhs_data`, as `dgl.ops.gsddmm`.

    The first axis of an operand counts its target: sources ("u"), edges ("e") or destinations
    ("v"). The other axes broadcast. "dot" sums over the last, which stays with extent 1. A copy
    ignores its other operand, which may be None.
    """
    _checks.choice("op", op, _abi.OPS)
    _checks.choice("lhs_target", lhs_target, _abi.TARGETS)
    _checks.choice("rhs_target", rhs_target, _abi.TARGETS)
    lhs, rhs = _sides(graph, op, op == "dot", (lhs_data, lhs_target), (rhs_data, rhs_target))
    out: Tensor = _operators.gsddmm(graph._edges, graph._size, lhs, rhs, op, lhs_target, rhs_target)
    return out


def gspmm(
    graph: Graph, op: Op, reduce_op: Reducer, lhs_data: Tensor | None, rhs_data: Tensor | None
) -> Tensor:
    """For each destination, the reduction of `lhs_data[u] op rhs_data[e]`, as `dgl.ops.gspmm`.

    A destination without edges gets 0, except for -inf from "max" and inf from "min". Of equal
    values, the first edge wins and receives the gradient. A NaN wins over any number.
    """
    _checks.choice("op", op, _GSPMM_OPS)
    _checks.choice("reduce_op", reduce_op, _abi.REDUCERS)
    is_product = op == "mul" and reduce_op == "sum"
    lhs, rhs = _sides(graph, op, is_product, (lhs_data, "u"), (rhs_data, "e"))
    keeps_winners = (
        reduce_op not in ("sum", "mean")
        and torch.is_grad_enabled()
        and any(operand is not None and operand.requires_grad for operand in (lhs, rhs))
    )
    how = (op, reduce_op, False, keeps_winners)
    out: Tensor = _operators.gspmm(graph._edges, graph._size, lhs, rhs, *how)[0]
    return out


def edge_softmax(graph: Graph, logits: Tensor, *, norm_by: Literal["dst", "src"] = "dst") -> Tensor:
    """The softmax of [edges, ...] over the edges of each destination, or of each source.

    A logit of -inf gives 0, even if all of its node's are -inf.
    """
    _checks.choice("norm_by", norm_by, ("dst", "src"))
    _checks.graph("graph", graph)
    _checks.operand("logits", logits, graph, "e")
    out: Tensor = _operators.edge_softmax(graph._edges, graph._size, logits, norm_by == "src")
    return out


def attention(
    graph: Graph,
    q: Tensor,
    k: Tensor,
    v: Tensor,
    *,
    score: Score = "dot",
    scale: float | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    negative_slope: float = 0.2,
    dropout: float = 0.0,
    seed: int | None = None,
) -> Tensor:
    """For each destination, the sum of v over its edges, weighted by the softmax of their scores.

    Nothing is kept for an edge until the backward pass. With one head, that axis may be missing.
    If q, k and v have a batch axis before their nodes, so has the result; all share the graph.

    Args:
        q: [destinations, heads, d].
        k: [sources, heads, d]. k and v may have fewer heads, if their number divides that of q.
            Neighbouring heads of q then share one.
        v: [sources, heads, dv]. The result is [destinations, heads, dv].
        score: "dot" is `q . k`. "additive" is `weight . leaky_relu(q + k)`, as in GATv2, and with
            d = 1 as in GAT.
        scale: Multiplies the scores. The default is `1 / sqrt(d)` for "dot", and otherwise 1.
        weight: [heads, d], for "additive". The default is ones.
        bias: [edges], or whatever broadcasts to [edges, heads] or [batch, edges, heads]. It is
            added to the scaled scores. -inf masks an edge.
        negative_slope: Of `leaky_relu`.
        dropout: The share of the softmax that is dropped. Pass 0 when evaluating.
        seed: Of the dropout's mask. The default is drawn from PyTorch's CPU generator.
    """
    _checks.graph("graph", graph)
    _checks.choice("score", score, _abi.SCORES)
    if weight is not None and score == "dot":
        raise ValueError("weight is given, but only score='additive' has one")
    for number in (scale, negative_slope):
        if isinstance(number, Tensor) and number.requires_grad:
            raise TypeError("scale and negative_slope are numbers, and receive no gradient")
    _checks.floats("q", q)
    batch_and_heads = q.shape[::2] if q.dim() == 4 else None
    if batch_and_heads is not None:
        for name, operand, target in ("q", q, "v"), ("k", k, "u"), ("v", v, "u"):
            _heads.check_batch(name, operand, q.shape[0], graph, target)
    k, v = _heads.for_each_head("k", k, q), _heads.for_each_head("v", v, q)
    bias = None if bias is None else _heads.spread_bias(bias, q, graph.num_edges)
    if batch_and_heads is not None:
        weight = None if weight is None else _heads.repeat_weight(weight, q)
        q, k, v = _heads.fold_batch(q), _heads.fold_batch(k), _heads.fold_batch(v)
    given = {"q": (q, "v"), "k": (k, "u"), "v": (v, "u")}
    optional = {"weight": (weight, None), "bias": (bias, "e")}
    present = {name: pair for name, pair in optional.items() if pair[0] is not None}
    cast = _operands(graph, score == "dot", {**given, **present})
    operands = [cast.get(name) for name in (*given, *optional)]
    if q.dim() < 2 or v.dim() < 2:
        raise ValueError(
            f"q is {list(q.shape)} and v is {list(v.shape)}, "
            "but both must be [nodes, heads, features] or [nodes, features]"
        )
    options = (_seed(seed) if dropout else None, score, scale, negative_slope, dropout)
    out: Tensor = _operators.attention(graph._edges, graph._size, *operands, *options)[0]
    return out if batch_and_heads is None else out.unflatten(1, batch_and_heads).transpose(0, 1)


def spmm(pattern: Graph, values: Tensor, x: Tensor) -> Tensor:
    """`A @ x`, for the matrix A that has `values` at the entries of `pattern`.

    x is [columns, ...], and the result is [rows, ...].
    """
    _checks.graph("pattern", pattern)
    values, x = _operands(pattern, True, {"values": (values, "e"), "x": (x, "u")}).values()
    if values.dim() != 1:
        raise ValueError(f"values is {list(values.shape)}, but must have one axis; see gspmm")
    how = ("mul", "sum", False, False)
    out: Tensor = _operators.gspmm(pattern._edges, pattern._size, x, values, *how)[0]
    return out


def sddmm(pattern: Graph, a: Tensor, b: Tensor) -> Tensor:
    """The values of `a @ b` at the entries of `pattern`, for a of [rows, k] and b of [k, columns].

    b is read in place if it is the transpose of a contiguous tensor.
    """
    _checks.graph("pattern", pattern)
    a, b = _operands(pattern, True, {"a": (a, None), "b": (b, None)}).values()
    rows, columns = pattern.shape
    if a.dim() != 2 or a.shape[0] != rows or b.shape != (a.shape[1], columns):
        raise ValueError(
            f"a is {list(a.shape)} and b is {list(b.shape)}, "
            f"but they must be [{rows}, k] and [k, {columns}]"
        )
    out: Tensor = _operators.gsddmm(pattern._edges, pattern._size, a, b.t(), "dot", "v", "u")
    return out.squeeze(1)


def _operands(
    graph: Graph, is_product: bool, given: dict[str, tuple[Any, str | None]]
) -> dict[str, Tensor]:
    """Checked tensors of one type, from each name's tensor and target."""
    operands = {}
    for name, (operand, target) in given.items():
        _checks.operand(name, operand, graph, target)
        operands[name] = operand
    return _of_one_type(operands, is_product)


def _of_one_type(operands: dict[str, Tensor], is_product: bool) -> dict[str, Tensor]:
    """The operands after autocast."""
    like = next(iter(operands.values()))
    device_type = "cuda" if like.is_cuda else "cpu"
    if not like.is_meta and torch.is_autocast_enabled(device_type):
        operands = _lowered(operands, device_type) if is_product else _promoted(operands)
    (first_name, first), *others = operands.items()
    for name, operand in others:
        if operand.dtype != first.dtype:
            raise TypeError(f"{name} is {operand.dtype}, but {first_name} is {first.dtype}")
    return operands


def _lowered(operands: dict[str, Tensor], device_type: str) -> dict[str, Tensor]:
    """As autocast does to a matrix product. A registered rule could name only one fixed type."""
    dtype = torch.get_autocast_dtype(device_type)
    return {
        name: operand if operand.dtype == torch.float64 else operand.to(dtype)
        for name, operand in operands.items()
    }


def _promoted(operands: dict[str, Tensor]) -> dict[str, Tensor]:
    return dict(zip(operands, promoted(*operands.values()), strict=True))


def _sides(
    graph: Graph, op: str, is_product: bool, lhs: tuple[Any, str], rhs: tuple[Any, str]
) -> tuple[Tensor | None, Tensor | None]:
    """From each side's tensor and target, the operands that the op reads, and None for another."""
    _checks.graph("graph", graph)
    read: dict[str, tuple[Any, str | None]] = {}
    for name, side, ignoring_op in ("lhs_data", lhs, "copy_rhs"), ("rhs_data", rhs, "copy_lhs"):
        if op != ignoring_op:
            if side[0] is None:
                raise TypeError(f"{name} is None, but {op} reads it")
            read[name] = side
    operands = _operands(graph, is_product, read)
    if len(operands) == 2:
        _checks.features(op, operands["lhs_data"], operands["rhs_data"])
    return operands.get("lhs_data"), operands.get("rhs_data")


def _seed(seed: int | None) -> Tensor:
    """The seed is a tensor, so that a compiled model draws a new one at each call."""
    if seed is None:
        return torch.randint(2**62, (), device="cpu")
    seed = _integer("seed", seed)
    signed = seed - 2**64 if seed >= 2**63 else seed  # torch.seed() uses all 64 bits.
    return torch.full((), signed, dtype=torch.int64, device="cpu")
