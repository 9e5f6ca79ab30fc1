"""The operator behind SparseLinear. It takes activations as they lie, and fuses the bias."""

import functools
from ctypes import c_int64, c_void_p
from typing import Any

from torch import Tensor

from . import _calls, _operators, _packed, _patterns
from ._abi import Stage, check, library
from ._dispatch import define, register_autograd
from ._operators import Shape
from ._snapshots import is_capturing

# A layer meets batches of all sizes. Its plan is for those from which an order of work gains most.
_PLANNED_TOKENS = 64

_scalar = functools.cache(_calls.scalar)


def _multiply(
    matrix: _calls.Sparse, x: Tensor, bias: Tensor | None, out: Tensor, stage: Stage
) -> None:
    """Tokens are columns to the library, so its operands are column-major."""
    one, beta = _scalar(1, x.dtype), _scalar(bias is not None, x.dtype)
    addend = None if bias is None else bias.unsqueeze(1)
    _calls.run(library.rukh_addmm, x.device, one, matrix, x.t(), beta, addend, out.t(), stage=stage)


def _planned(edges: Tensor, size: Shape, values: Tensor, calls: int) -> _calls.Sparse:
    matrix = _calls.coo(size[::-1], edges[1], edges[0], values)
    check(library.rukh_spmat_set_expected_calls(matrix, c_int64(calls)))
    check(library.rukh_spmat_require_plans(matrix))
    x, out = (values.new_empty(_PLANNED_TOKENS, features) for features in size)
    _multiply(matrix, x, None, out, Stage.preprocess)
    return matrix


def _check(x: Tensor, values: Tensor, bias: Tensor | None, columns: Tensor, size: Shape) -> None:
    if x.dim() != 2:
        raise ValueError(f"x is {list(x.shape)}, but must be [tokens, {size[0]}]")
    operands = (
        ("x", x, (x.shape[0], size[0])),
        ("values", values, columns.shape[:1]),
        ("bias", bias, (size[1],)),
    )
    for name, operand, shape in operands:
        if operand is None:
            continue
        if operand.device != columns.device:
            raise ValueError(f"{name} is on {operand.device}, but the layer on {columns.device}")
        if operand.dtype != x.dtype:
            raise TypeError(f"{name} is {operand.dtype}, but x is {x.dtype}")
        if operand.shape != shape:
            raise ValueError(f"{name} is {list(operand.shape)}, but must be {list(shape)}")


def _product(
    edges: Tensor, size: Shape, calls: int, x: Tensor, values: Tensor, bias: Tensor | None
) -> Tensor:
    out = x.new_empty(x.shape[0], size[1])
    # A descriptor points at one call's values, so each concurrent call has its own.
    idle = _patterns.pattern_of(edges, size).idle_matrices.setdefault(values.dtype, [])
    try:
        matrix = idle.pop()
    except IndexError:
        if values.numel() == 0 or is_capturing(edges.device):
            unplanned = _calls.coo(size[::-1], edges[1], edges[0], values)
            _multiply(unplanned, x, bias, out, Stage.compute)
            return out
        matrix = _planned(edges, size, values, calls)
    try:
        check(library.rocsparse_spmat_set_values(matrix, c_void_p(values.data_ptr())))
        _multiply(matrix, x, bias, out, Stage.compute)
    finally:
        idle.append(matrix)
    return out


def _linear(
    x: Tensor, values: Tensor, bias: Tensor | None, keeps_edges: bool, *pattern: Any
) -> tuple[Tensor, Tensor]:
    _header, _offsets, columns, _order, size, calls = pattern
    edges = _packed.current_edges(*pattern)
    _check(x, values, bias, columns, size)
    out = _product(edges, size, calls, x, values.contiguous(), bias)
    return out, _patterns.copy_with_plans(edges, size) if keeps_edges else edges.new_empty(0)


def _traced(
    x: Tensor, values: Tensor, bias: Tensor | None, keeps_edges: bool, *pattern: Any
) -> tuple[Tensor, Tensor]:
    """PyTorch also comes here if one operand is on the meta device."""
    _header, _offsets, columns, _order, size, _calls_expected = pattern
    _check(x, values, bias, columns, size)
    edges = _packed.traced_edges(*pattern)
    return x.new_empty(x.shape[0], size[1]), edges if keeps_edges else edges.new_empty(0)


# The buffers may be written to before the backward pass, as DistributedDataParallel does. Unless
# the edges are a result of this operator, a compiler would put off unpacking them until then.
linear = define(
    "linear",
    "(Tensor x, Tensor values, Tensor? bias, bool keeps_edges, Tensor header, Tensor offsets, "
    "Tensor columns, Tensor order, SymInt[] size, int expected_calls) -> (Tensor, Tensor)",
    _linear,
    _traced,
)


def _save(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    x, values, _bias, keeps_edges, *pattern = inputs
    ctx.set_materialize_grads(False)
    if x.requires_grad or values.requires_grad:
        # Under vmap or torch.export, the operands may not have shown that they need gradients.
        ctx.graph = output[1] if keeps_edges else _packed.unpacked_edges(*pattern), pattern[-2]
        ctx.save_for_backward(x, values)


def _backward(ctx: Any, grad: Tensor | None, _of_edges: None) -> tuple[Tensor | None, ...]:
    wants_x, wants_values, wants_bias = ctx.needs_input_grad[:3]
    grads: list[Tensor | None] = [None] * len(ctx.needs_input_grad)
    if grad is not None and (wants_x or wants_values):
        x, values = ctx.saved_tensors
        shapes = x.t().shape if wants_x else None, values.shape if wants_values else None
        operands = grad.t(), x.t(), values, None
        of_x, of_values = _operators.gspmm_backward(
            *ctx.graph, *operands, *shapes, "mul", "sum", False
        )
        grads[:2] = of_x.t() if wants_x else None, of_values if wants_values else None
    if grad is not None and wants_bias:
        grads[2] = grad.sum(0)
    return tuple(grads)


register_autograd("linear", _backward, _save)
