"""The namesakes of torch.sparse's products, on its CSR, CSC and COO tensors.

The gradient of a sparse operand has that operand's layout and entries. Each call checks the
indices, copies them for a backward pass, and coalesces a COO operand. A Graph does such work once.
"""

import torch
from torch import Tensor

from ._dispatch import in_transform
from ._products import SparseProduct, product, sampled
from ._sparse_tensors import join, split


def sampled_addmm(
    input: Tensor, a: Tensor, b: Tensor, *, beta: complex = 1, alpha: complex = 1
) -> Tensor:
    """`beta * input + alpha * a @ b` at the stored entries of `input`, in its layout.

    a is [..., m, k] and b is [..., k, n]. `input` is [..., m, n], or [m, n] for all batches.
    """
    beta, alpha = _checked(beta, alpha, input=input, a=a, b=b)
    indices, values = split("input", input, _is_recorded(input, a, b))
    if a.layout != torch.strided or b.layout != torch.strided:
        raise TypeError(f"a is {a.layout} and b is {b.layout}, but both must be dense")
    batch, (m, n) = a.shape[:-2], input.shape[-2:]
    has_shapes = a.dim() >= 2 and a.shape[-2] == m and b.shape == (*batch, a.shape[-1], n)
    if not has_shapes or input.shape[:-2] not in ((), batch):
        raise ValueError(
            f"input is {list(input.shape)}, a is {list(a.shape)} and b is {list(b.shape)}, "
            "but they must be [..., m, n], [..., m, k] and [..., k, n]"
        )
    if not batch:
        return join(indices, sampled(indices, values, a, b, beta, alpha))
    if input.dim() == 2:
        indices, values = indices.repeated(batch), values.repeat(batch.numel())
    left, right = a.flatten(end_dim=-2), b.mT.flatten(end_dim=-2).mT
    out = sampled(indices.block_diagonal(), values.flatten(), left, right, beta, alpha)
    return join(indices, out.view(indices.arrays[-1].shape))


def addmm(input: Tensor, x: Tensor, y: Tensor, *, beta: complex = 1, alpha: complex = 1) -> Tensor:
    """`beta * input + alpha * x @ y`, for a sparse x of [m, k] and a y of [k, n].

    If y is dense, so are the result and `input`, which broadcasts to [m, n]. If y is sparse, so is
    `input`. The result then has its layout, and the entries of both terms.
    """
    beta, alpha = _checked(beta, alpha, input=input, x=x, y=y)
    is_kept = _is_recorded(input, x, y)
    indices, values = split("x", x, is_kept)
    is_dense = y.layout == torch.strided
    if is_dense != (input.layout == torch.strided):
        raise TypeError(f"input is {input.layout} and y is {y.layout}; both or neither are sparse")
    if x.dim() != 2 or y.dim() != 2 or input.dim() > 2:
        raise ValueError(
            f"input is {list(input.shape)}, x is {list(x.shape)} and y is {list(y.shape)}, "
            "but they must be matrices"
        )
    shape = x.shape[0], y.shape[1]
    axes = zip(input.shape[::-1], shape[::-1], strict=False)
    fits = all(own in (1, full) for own, full in axes) if is_dense else input.shape == shape
    if x.shape[1] != y.shape[0] or not fits:
        raise ValueError(
            f"input is {list(input.shape)}, x is {list(x.shape)} and y is {list(y.shape)}, "
            "but they must be [m, n], [m, k] and [k, n]; only a dense input may broadcast"
        )
    if is_dense:
        return product(indices, input, values, y, beta, alpha)
    parts = split("input", input, is_kept), (indices, values), split("y", y, is_kept)
    patterns, all_values = zip(*parts, strict=True)
    return join(*SparseProduct.apply(patterns, beta, alpha, *all_values))


def _is_recorded(*operands: Tensor) -> bool:
    return torch.is_grad_enabled() and any(operand.requires_grad for operand in operands)


def _checked(beta: complex, alpha: complex, **operands: Tensor) -> list[complex]:
    """The scalars as plain numbers, if they and the operands agree."""
    for name, operand in operands.items():
        if not isinstance(operand, Tensor):
            raise TypeError(f"{name} is a {type(operand).__name__}, not a tensor")
    if in_transform(*operands.values()):
        raise NotImplementedError(
            "torch.func does not support sparse tensors; use rukh.spmm or rukh.sddmm on a Graph"
        )
    input = operands["input"]
    if not (input.is_floating_point() or input.is_complex()):
        raise TypeError(f"input is {input.dtype}, not a floating-point type")
    for name, operand in operands.items():
        if operand.device != input.device:
            raise ValueError(f"{name} is on {operand.device}, but input is on {input.device}")
        if operand.dtype != input.dtype:
            raise TypeError(f"{name} is {operand.dtype}, but input is {input.dtype}")
    if any(getattr(scalar, "requires_grad", False) for scalar in (beta, alpha)):
        raise TypeError("beta and alpha are numbers, and receive no gradient")
    scalars = [complex(beta), complex(alpha)]
    if input.is_complex():
        return scalars
    if any(scalar.imag for scalar in scalars):
        raise TypeError(f"beta is {beta} and alpha is {alpha}, but input is {input.dtype}")
    return [scalar.real for scalar in scalars]
