"""A pattern as the buffers of a module, which are also its stored form.

It is CSR. `order` gives each entry its place among the values, so that they keep theirs. An index
is a row of as few bytes as its range needs, the lowest first, since NCCL cannot send int16.
A byte holds seven bits above a guard bit of 1: a moving average of equal buffers, as AveragedModel
takes it, may round a byte down by one.
The buffers' shapes follow from the pattern's shape and count alone, as a broadcast requires.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from . import _patterns, _snapshots
from ._abi import Format
from ._dispatch import define
from .graph import Graph, _expanded

VERSION = 2
_BITS = 7
_WIDEST = 9
# After its three numbers a header has every digit, so that it shows if any has been rounded away.
_ALL_DIGITS = [
    sum((first + place) % 2**_BITS << _BITS * place for place in range(_WIDEST))
    for first in range(0, 2**_BITS, _WIDEST)
]


class Packed(NamedTuple):
    header: Tensor  # The version, the rows and the columns. Zeros stand for no pattern.
    offsets: Tensor
    columns: Tensor
    order: Tensor  # If it is empty, the values are in the order of the entries.


def pack(graph: Graph) -> Packed:
    (rows, columns), entries, device = graph.shape, graph.num_edges, graph.device
    if device.type == "meta":
        offsets = torch.empty(rows + 1, dtype=torch.int64, device=device)
        sources = order = offsets.new_empty(entries)
    else:
        sources, destinations = graph.edge_index
        destinations, order = destinations.sort(stable=True)
        offsets = torch.searchsorted(destinations, torch.arange(rows + 1, device=device))
        sources = sources[order]
    header = _bytes(torch.tensor([VERSION, rows, columns, *_ALL_DIGITS], device=device), 2**63 - 1)
    return Packed(
        header, _bytes(offsets, entries), _bytes(sources, columns - 1), _bytes(order, entries - 1)
    )


def unpack(packed: Packed, shape: Sequence[int], expected_calls: int) -> Graph:
    """The graph, if the tensors hold one of that shape."""
    if packed.header.is_meta:
        edges = packed.header.new_empty((2, len(packed.columns)), dtype=torch.int64)
        return Graph(edges, shape[::-1], expected_calls=expected_calls)
    check_header(packed.header, shape)
    offsets, columns = _numbers("offsets", packed.offsets), _numbers("columns", packed.columns)
    rows, columns = _expanded(Format.csr, offsets, columns, shape)
    edges = torch.stack([columns, rows])
    order = _numbers("order", packed.order)
    if len(order):
        places, entries = order.sort()
        if len(order) != len(columns) or not _counts_up(places):
            raise ValueError(f"order is not a permutation of the {len(columns)} entries")
        edges = edges[:, entries]
    return Graph(edges, shape[::-1], expected_calls=expected_calls)


def check_header(header: Tensor, shape: Sequence[int]) -> None:
    numbers = _numbers("header", header).tolist()
    version = numbers[0] if numbers else 0
    if version == 0:
        raise ValueError("the layer has no pattern, since it was on the meta device; load a state")
    if version != VERSION:
        raise ValueError(f"the pattern is in format {version}, but this rukh reads up to {VERSION}")
    if numbers[3:] != _ALL_DIGITS:
        raise ValueError("the pattern's buffers are damaged; was a moving average taken of them?")
    if (stored_shape := numbers[1:3]) != list(shape):
        raise ValueError(f"the pattern is {stored_shape}, but the layer's weight is {list(shape)}")


def needs_order(packed: Packed) -> bool:
    """A layer without a pattern has the state of a sorted one, so that one can be read into it."""
    # A tracer's fake tensor names a real device, but its storage does not.
    if packed.header.untyped_storage().device.type == "meta" or not packed.header.any():
        return False
    return not _counts_up(_numbers("order", packed.order))


def _counts_up(numbers: Tensor) -> bool:
    return torch.equal(numbers, torch.arange(len(numbers), device=numbers.device))


def _bytes(numbers: Tensor, largest: int) -> Tensor:
    width = (max(largest, 1).bit_length() + _BITS - 1) // _BITS
    if numbers.is_meta:
        return numbers.new_empty((len(numbers), width), dtype=torch.uint8)
    digits = [(numbers >> _BITS * place).to(torch.uint8) for place in range(width)]
    return torch.stack(digits, 1) << 1 | 1


def _numbers(name: str, array: Tensor) -> Tensor:
    if array.dtype != torch.uint8 or array.dim() != 2 or not 1 <= array.shape[1] <= _WIDEST:
        raise ValueError(
            f"{name} is {array.dtype} of {list(array.shape)}, "
            f"but must be torch.uint8 with 1 to {_WIDEST} bytes in a row"
        )
    digits = array >> 1
    numbers = digits[:, 0].long()
    for place in range(1, array.shape[1]):
        numbers |= digits[:, place].long() << _BITS * place
    return numbers


def _new_edges(
    columns: Tensor, header: Tensor, offsets: Tensor, order: Tensor, size: Sequence[int], calls: int
) -> Tensor:
    return unpack(Packed(header, offsets, columns, order), size[::-1], calls)._edges


def current_edges(
    header: Tensor, offsets: Tensor, columns: Tensor, order: Tensor, size: Sequence[int], calls: int
) -> Tensor:
    """The edges that the buffers hold now. Nothing may write to them."""
    arrays = columns, header, offsets, order  # Layers are least likely to share the first.
    return _snapshots.current(_new_edges, arrays, tuple(size), calls)


def _copied_edges(
    header: Tensor, offsets: Tensor, columns: Tensor, order: Tensor, size: Sequence[int], calls: int
) -> Tensor:
    edges = current_edges(header, offsets, columns, order, size, calls)
    # A compiled program may overwrite an operator's result once it has used it.
    return _patterns.copy_with_plans(edges, size)


def traced_edges(
    header: Tensor, offsets: Tensor, columns: Tensor, order: Tensor, size: Sequence[int], calls: int
) -> Tensor:
    entries = columns.shape[0]
    return columns.new_empty((2, entries), dtype=_patterns.index_type(*size, entries))


unpacked_edges = define(
    "unpacked_edges",
    "(Tensor header, Tensor offsets, Tensor columns, Tensor order, SymInt[] size, "
    "int expected_calls) -> Tensor",
    _copied_edges,
    traced_edges,
)
