"""Descriptors over PyTorch's memory, and the stages of a call."""

import struct
from collections.abc import Sequence
from ctypes import byref, c_int, c_int64, c_size_t, c_void_p

import torch
from torch import Tensor

from . import _abi
from ._abi import Format, Function, Owned, Stage, check, library
from ._handles import handle_on

_MAX_KEPT = 256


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


def accumulator_type(dtype: torch.dtype) -> torch.dtype:
    return torch.promote_types(dtype, torch.float32)


def promoted(*tensors: Tensor) -> list[Tensor]:
    """In the type in which PyTorch's arithmetic would leave them."""
    dtype, *others = (tensor.dtype for tensor in tensors)
    for other in others:
        dtype = torch.promote_types(dtype, other)
    return [tensor.to(dtype) for tensor in tensors]


def scalar(number: complex, dtype: torch.dtype) -> bytes:
    """A real type reads only the first part."""
    part = "d" if accumulator_type(dtype).to_real() == torch.float64 else "f"
    return struct.pack(part * 2, number.real, number.imag)


def check_device(tensor: Tensor, device: torch.device) -> None:
    if tensor.device != device:
        raise ValueError(f"an operand is on {tensor.device}, but the pattern is on {device}")


def _check_dense(tensor: Tensor, device: torch.device) -> None:
    check_device(tensor, device)
    if tensor.layout is not torch.strided:
        raise TypeError(f"an operand is {tensor.layout}, but must be dense")


def dense(tensor: Tensor, device: torch.device) -> Dense:
    """The descriptor does not keep the tensor alive."""
    _check_dense(tensor, device)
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


def coo(shape: Sequence[int], rows: Tensor, columns: Tensor, values: Tensor) -> Sparse:
    """The arrays are contiguous."""
    descriptor = Sparse()
    check(
        library.rocsparse_create_coo_descr(
            byref(descriptor),
            *map(c_int64, (*shape, 0)),
            *map(address, (rows, columns, values)),
            _abi.INDEX_TYPES[rows.dtype],
            _abi.ZERO_BASED,
            data_type(values.dtype),
        )
    )
    # Parallel edges may outnumber the elements, which only the constructor refuses.
    check(library.rocsparse_spmat_set_nnz(descriptor, c_int64(values.numel())))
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
        reason = _abi.last_error().removeprefix("in mat, ")
        raise ValueError(f"{name}: {reason}")


def _described(
    kept: dict[object, Owned], device: torch.device, arguments: Sequence[object]
) -> list[object]:
    """Pointing a descriptor at other values costs a third of making and destroying one."""
    if len(kept) > _MAX_KEPT:
        kept.clear()
    described = list(arguments)
    for place, tensor in enumerate(arguments):
        if isinstance(tensor, Tensor):
            if tensor.device != device or tensor.layout is not torch.strided:
                _check_dense(tensor, device)
            key = place, tensor.shape, tensor.stride(), tensor.dtype
            descriptor, values = kept.get(key), tensor.data_ptr()
            if descriptor is None or not values:
                descriptor = kept[key] = dense(tensor, device)
            else:
                check(library.rocsparse_dnmat_set_values(descriptor, c_void_p(values)))
            described[place] = descriptor
    return described


def run(
    function: Function, device: torch.device, *arguments: object, stage: Stage = Stage.compute
) -> None:
    """The size query and one more stage of a rukh_* call. Tensors become descriptors."""
    size = c_size_t()
    with handle_on(device) as handle:
        described = _described(handle.descriptors, device, arguments)
        check(function(handle, *described, Stage.buffer_size, byref(size), None))
        if stage is Stage.preprocess or size.value <= len(handle.small_buffer):
            check(function(handle, *described, stage, None, handle.small_buffer))
        else:
            buffer = scratch(size, device)
            check(function(handle, *described, stage, None, address(buffer)))
