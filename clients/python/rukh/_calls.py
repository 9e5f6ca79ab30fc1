"""Descriptors over PyTorch's memory, and the stages of a call."""

import struct
from collections.abc import Sequence
from ctypes import byref, c_int, c_int64, c_size_t, c_void_p

import torch
from torch import Tensor

from . import _abi
from ._abi import Format, Function, Owned, Stage, check, library
from ._handles import handle_on


class Dense(Owned):
    destroy = library.rocsparse_destroy_dnmat_descr


class Sparse(Owned):
    destroy = library.rocsparse_destroy_spmat_descr


def address(tensor: Tensor | None) -> c_void_p | None:
    return None if tensor is None else c_void_p(tensor.data_ptr())


def data_type(dtype: torch.dtype) -> int:
    try:
        return _abi.DATA_TYPES[dtype]
    except KeyError:
        raise TypeError(f"rukh does not compute in {dtype}") from None


def check_device(tensor: Tensor, device: torch.device) -> None:
    if tensor.device != device:
        raise ValueError(f"an operand is on {tensor.device}, but the pattern is on {device}")


def dense(tensor: Tensor, device: torch.device) -> Dense:
    """It does not keep the tensor alive."""
    check_device(tensor, device)
    if tensor.layout is not torch.strided:
        raise TypeError(f"an operand is {tensor.layout}, but must be dense")
    descriptor = Dense()
    rank = tensor.dim()
    numbers = f"{rank}q"
    check(
        library.rukh_create_tensor_descr(
            byref(descriptor),
            rank,
            struct.pack(numbers, *tensor.shape),
            struct.pack(numbers, *tensor.stride()),
            c_void_p(tensor.data_ptr()),
            data_type(tensor.dtype),
        )
    )
    return descriptor


def pattern(format: Format, shape: Sequence[int], first: Tensor, second: Tensor) -> Sparse:
    """The arrays are contiguous: offsets and indices, or for COO rows and columns."""
    rows, columns = (second, first) if format == Format.csc else (first, second)
    descriptor = Sparse()
    check(
        library.rukh_create_pattern_descr(
            byref(descriptor),
            format,
            c_int64(shape[0]),
            c_int64(shape[1]),
            c_int64(second.numel()),
            address(rows),
            address(columns),
            None,
            _abi.INDEX_TYPES[rows.dtype],
            _abi.INDEX_TYPES[columns.dtype],
            _abi.ZERO_BASED,
        )
    )
    return descriptor


def scratch(size: c_size_t, device: torch.device) -> Tensor | None:
    return torch.empty(size.value, dtype=torch.uint8, device=device) if size.value else None


def check_indices(
    name: str, format: Format, shape: Sequence[int], first: Tensor, second: Tensor
) -> None:
    """The other calls trust indices, so every pattern passes here first. It waits for a GPU."""
    lines = shape[1] if format == Format.csc else shape[0]
    length = second.numel() if format == Format.coo else lines + 1
    if first.shape != (length,) or second.dim() != 1:
        raise ValueError(
            f"{name}: the index arrays are {list(first.shape)} and {list(second.shape)}, "
            f"but must be [{length}] and [{second.numel()}]"
        )
    check_device(second, first.device)
    descriptor = pattern(format, shape, first, second)
    size, fault = c_size_t(), c_int()
    with handle_on(first.device) as handle:
        leading = (handle, descriptor, byref(fault))
        check(library.rocsparse_check_spmat(*leading, _abi.CHECK_BUFFER_SIZE, byref(size), None))
        buffer = scratch(size, first.device)
        check(library.rocsparse_check_spmat(*leading, _abi.CHECK_COMPUTE, None, address(buffer)))
    if fault.value:
        raise ValueError(f"{name}: {_abi.last_error()}")


def run(
    function: Function, device: torch.device, *arguments: object, stage: Stage = Stage.compute
) -> None:
    """The size query and one more stage of a rukh_* call. Tensors become descriptors."""
    described = [dense(each, device) if isinstance(each, Tensor) else each for each in arguments]
    size = c_size_t()
    with handle_on(device) as handle:
        check(function(handle, *described, Stage.buffer_size, byref(size), None))
        buffer = None if stage is Stage.preprocess else scratch(size, device)
        check(function(handle, *described, stage, None, address(buffer)))
