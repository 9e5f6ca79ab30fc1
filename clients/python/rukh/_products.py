"""The products behind addmm and sampled_addmm, on indices and ordinary values."""

from ctypes import byref, c_int64, c_size_t
from typing import Any

import torch
from torch import Tensor

from . import _abi, _calls
from ._abi import Stage, check, library
from ._handles import handle_on
from ._sparse_tensors import Indices, materialized


def _stored(values: Tensor) -> Tensor:
    return materialized(values).contiguous()


def _by_rows_or_columns(matrix: Tensor) -> Tensor:
    """rocsparse_sddmm takes any leading dimension, but no other strides."""
    for lines in (matrix, matrix.mT):
        if lines.stride(1) == 1 and lines.stride(0) >= lines.shape[1]:
            return materialized(matrix)
    return _stored(matrix)


class Sampled(torch.autograd.Function):
    """The values of `beta * input + alpha * a @ b`. Without input, beta is 0."""

    @staticmethod
    def forward(
        ctx: Any,
        indices: Indices,
        input: Tensor | None,
        a: Tensor,
        b: Tensor,
        beta: complex,
        alpha: complex,
    ) -> Tensor:
        ctx.indices, ctx.beta, ctx.alpha = indices, beta, alpha
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(a, b)
        out = a.new_empty(len(indices.arrays[1]))
        if input is not None and beta != 0:
            out.copy_(input)
        a, b = _by_rows_or_columns(a), _by_rows_or_columns(b)
        size = c_size_t()
        with handle_on(indices.device) as handle:
            arguments = (
                handle,
                _abi.AS_IT_IS,
                _abi.AS_IT_IS,
                _calls.scalar(alpha, a.dtype),
                _calls.dense(a, indices.device),
                _calls.dense(b, indices.device),
                _calls.scalar(beta, a.dtype),
                indices.describe(out),
                _calls.data_type(_calls.accumulator_type(a.dtype)),
                _abi.DEFAULT_ALGORITHM,
            )
            check(library.rocsparse_sddmm_buffer_size(*arguments, byref(size)))
            buffer = _calls.scratch(size, indices.device)
            check(library.rocsparse_sddmm(*arguments, _calls.address(buffer)))
        return out

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> tuple[Tensor | None, ...]:
        grad, (a, b), indices = grads[0], ctx.saved_tensors, ctx.indices
        if grad is None:
            return (None,) * 6
        _, wants_input, wants_a, wants_b, _, _ = ctx.needs_input_grad
        alpha = ctx.alpha.conjugate()
        return (
            None,
            ctx.beta.conjugate() * grad if wants_input else None,
            product(indices, None, grad, b.mH, 0, alpha) if wants_a else None,
            product(indices.transposed(), None, grad, a.conj(), 0, alpha).mT if wants_b else None,
            None,
            None,
        )


class Product(torch.autograd.Function):
    """`beta * input + alpha * x @ y`, for a sparse x. Without input, beta is 0."""

    @staticmethod
    def forward(
        ctx: Any,
        indices: Indices,
        input: Tensor | None,
        values: Tensor,
        y: Tensor,
        beta: complex,
        alpha: complex,
    ) -> Tensor:
        ctx.indices, ctx.beta, ctx.alpha = indices, beta, alpha
        ctx.input_shape = None if input is None else input.shape
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(values, y)
        out = y.new_empty(indices.shape[0], y.shape[1])
        values = _stored(values)
        terms = (_calls.scalar(alpha, y.dtype), indices.describe(values), materialized(y))
        addend = (_calls.scalar(beta, y.dtype), None if input is None else materialized(input))
        _calls.run(library.rukh_addmm, indices.device, *terms, *addend, out)
        return out

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> tuple[Tensor | None, ...]:
        grad, (values, y), indices = grads[0], ctx.saved_tensors, ctx.indices
        if grad is None:
            return (None,) * 6
        _, wants_input, wants_values, wants_y, _, _ = ctx.needs_input_grad
        alpha = ctx.alpha.conjugate()
        return (
            None,
            ctx.beta.conjugate() * grad.sum_to_size(ctx.input_shape) if wants_input else None,
            sampled(indices, None, grad, y.mH, 0, alpha) if wants_values else None,
            product(indices.transposed(), None, values.conj(), grad, 0, alpha) if wants_y else None,
            None,
            None,
        )


def _allocated_like(like: Indices, entries: int) -> Indices:
    first, second = like.arrays
    lines = first.new_empty(entries if like.is_coo else len(first))
    return Indices(like.layout, like.shape, (lines, second.new_empty(entries)))


class SparseProduct(torch.autograd.Function):
    """The indices and values of `beta * input + alpha * x @ y`, of which all are sparse."""

    @staticmethod
    def forward(
        ctx: Any, patterns: list[Indices], beta: complex, alpha: complex, *values: Tensor
    ) -> tuple[Indices, Tensor]:
        """The patterns and the values are those of input, x and y."""
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*values)
        stored = [_stored(each) for each in values]
        input, x, y = map(Indices.describe, patterns, stored)
        like, device = values[0], patterns[0].device
        ctx.scalars = _calls.scalar(alpha, like.dtype), _calls.scalar(beta, like.dtype)
        operands = (ctx.scalars[0], x, y, ctx.scalars[1], input)

        blank = _allocated_like(patterns[0], 0)
        counted, count = blank.describe(like.new_empty(0)), c_int64()
        _calls.run(library.rukh_sparse_addmm, device, *operands, counted, stage=Stage.nnz)
        check(library.rocsparse_spmat_get_nnz(counted, byref(count)))

        indices, out = _allocated_like(patterns[0], count.value), like.new_empty(count.value)
        result = indices.describe(out)
        check(library.rocsparse_spmat_set_nnz(result, count))
        _calls.run(library.rukh_sparse_addmm, device, *operands, result)
        ctx.patterns, ctx.indices = patterns, indices
        return indices, out

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> tuple[Tensor | None, ...]:
        if grads[1] is None:
            return (None,) * 6
        found = _SparseProductBackward.apply(ctx, grads[1], *ctx.saved_tensors)
        return None, None, None, *found


class _SparseProductBackward(torch.autograd.Function):
    @staticmethod
    def forward(_ctx: Any, origin: Any, grad: Tensor, *values: Tensor) -> tuple[Tensor | None, ...]:
        grad, _, x, y = map(_stored, (grad, *values))
        wanted = origin.needs_input_grad[3:]
        grads = [v.new_empty(v.shape) if wanted[i] else None for i, v in enumerate(values)]
        _calls.run(
            library.rukh_sparse_addmm_backward,
            origin.indices.device,
            origin.scalars[0],
            origin.patterns[1].describe(x),
            origin.patterns[2].describe(y),
            origin.scalars[1],
            origin.indices.describe(grad),
            *(None if g is None else origin.patterns[i].describe(g) for i, g in enumerate(grads)),
        )
        return tuple(grads)

    @staticmethod
    def backward(_ctx: Any, *_grads: Any) -> None:
        raise NotImplementedError("addmm of three sparse operands has no second derivatives")


def sampled(*arguments: Any) -> Tensor:
    values: Tensor = Sampled.apply(*arguments)
    return values


def product(*arguments: Any) -> Tensor:
    out: Tensor = Product.apply(*arguments)
    return out
