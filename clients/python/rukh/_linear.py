"""The operator behind SparseLinear. It takes activations as they lie, and fuses the bias."""

import functools
from collections.abc import Sequence
from ctypes import c_int64, c_void_p
from typing import Any

import torch
from torch import Tensor

from . import _calls, _operators, _packed, _patterns
from ._abi import Stage, check, library
from ._dispatch import define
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


def _planned(edges: Tensor, size: Sequence[int], values: Tensor, calls: int) -> _calls.Sparse:
    matrix = _calls.coo(size[::-1], edges[1], edges[0], values)
    check(library.rukh_spmat_set_expected_calls(matrix, c_int64(calls)))
    check(library.rukh_spmat_require_plans(matrix))
    x, out = (values.new_empty(_PLANNED_TOKENS, features) for features in size)
    _multiply(matrix, x, None, out, Stage.preprocess)
    return matrix


def _linear(x: Tensor, values: Tensor, bias: Tensor | None, *pattern: Any) -> Tensor:
    *_, size, calls = pattern
    edges = _packed.current_edges(*pattern)
    _calls.check_device(values, edges.device)
    if values.shape != edges.shape[1:]:
        raise ValueError(f"values is {list(values.shape)}, but must be [{edges.shape[1]}]")
    values, out = values.contiguous(), x.new_empty(x.shape[0], size[1])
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
    check(library.rocsparse_spmat_set_values(matrix, c_void_p(values.data_ptr())))
    _multiply(matrix, x, bias, out, Stage.compute)
    idle.append(matrix)
    return out


def _traced(x: Tensor, values: Tensor, bias: Tensor | None, *pattern: Any) -> Tensor:
    """PyTorch also comes here if one operand is on the meta device."""
    header, *_, size, _calls_expected = pattern
    for operand in x, values, bias:
        if operand is not None:
            _calls.check_device(operand, header.device)
    return x.new_empty(x.shape[0], size[1])


linear = define(
    "linear",
    "(Tensor x, Tensor values, Tensor? bias, Tensor header, Tensor offsets, Tensor columns, "
    "Tensor order, SymInt[] size, int expected_calls) -> Tensor",
    _linear,
    _traced,
)


def _save(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
    x, values, _bias, *pattern = inputs
    # The buffers may be written to before the backward pass, as DistributedDataParallel does.
    ctx.graph = _packed.unpacked_edges(*pattern), pattern[-2]
    ctx.save_for_backward(x, values)


def _backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
    x, values = ctx.saved_tensors
    wants_x, wants_values, wants_bias, *others = ctx.needs_input_grad
    grad_x = grad_values = None
    if wants_x or wants_values:
        shapes = x.t().shape if wants_x else None, values.shape if wants_values else None
        operands = grad.t(), x.t(), values, None
        grads = _operators.gspmm_backward(*ctx.graph, *operands, *shapes, "mul", "sum", False)
        grad_x = grads[0].t() if wants_x else None
        grad_values = grads[1] if wants_values else None
    return grad_x, grad_values, grad.sum(0) if wants_bias else None, *[None] * len(others)


torch.library.register_autograd("rukh::linear", _backward, setup_context=_save)
