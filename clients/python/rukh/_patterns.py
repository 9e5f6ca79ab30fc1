"""The descriptor and the plans of a graph.

An operator's arguments are tensors and numbers, so a graph reaches it as its edges and its size.
The descriptor lives as long as the edges' storage, which a backward pass may hold for longer than
anyone holds the Graph. Nothing writes to such edges. Any others are copied, and compared with the
copy at each call.
"""

import copy
import math
import weakref
from collections.abc import Sequence
from ctypes import c_int64

import torch
from torch import Tensor

from . import _abi, _calls, _snapshots
from ._abi import Format, Function, Stage, check, library
from ._snapshots import is_capturing as _is_capturing


class Outline:
    """The sizes of a graph. The operators run on this when they are traced."""

    descriptor: _calls.Sparse | None = None

    def __init__(self, edges: Tensor, size: Sequence[int]) -> None:
        self.sources, self.destinations = size
        self.entries = edges.shape[1]
        self.device = edges.device
        self.index_type = edges.dtype

    def groups(self, by_source: bool) -> int:
        return self.sources if by_source else self.destinations

    def prepare(self, like: Tensor, *groupings: bool) -> _calls.Sparse | None:
        """The descriptor for a call that sums over the edges of each node.

        A grouping is true for the sources and false for the destinations. A missing plan is made.
        """
        return None

    def run(self, function: Function, *arguments: object) -> None:
        """Calls the library. PyTorch also comes here if one operand is on the meta device."""
        for argument in arguments:
            if isinstance(argument, Tensor):
                _calls.check_device(argument, self.device)


class Pattern(Outline):
    """A COO matrix whose rows are the destinations. The edges were checked."""

    original: Tensor | None = None  # What the descriptors read, if the caller does not hold it.

    def __init__(self, edges: Tensor, size: Sequence[int], expected_calls: int) -> None:
        super().__init__(edges, size)
        self.signature = _signature(edges, size)
        self.prepared: set[bool] = set()
        # A linear layer's descriptors of this pattern with values, which no call is using.
        self.idle_matrices: dict[torch.dtype, list[_calls.Sparse]] = {}
        matrix = Format.coo, size[::-1], edges[1], edges[0]
        self.descriptor = _calls.pattern(*matrix)
        check(library.rukh_spmat_set_expected_calls(self.descriptor, c_int64(expected_calls)))
        check(library.rukh_spmat_require_plans(self.descriptor))
        # A call on this one asks for a larger buffer, and builds its index there.
        self.without_plans = _calls.pattern(*matrix)

    def prepare(self, like: Tensor, *groupings: bool) -> _calls.Sparse | None:
        for by_source in groupings:
            if by_source not in self.prepared:
                if not like.is_floating_point() or like.numel() == 0 or _is_capturing(self.device):
                    return self.without_plans  # These build no plan, so a later call must.
                self._make_plan(by_source, like)
        return self.descriptor

    def _make_plan(self, by_source: bool, like: Tensor) -> None:
        # All operations share this plan. Their own preprocess would build it for each of their
        # steps, and drop its schedule. The operands only give the width, and are not touched.
        width = math.prod(like.shape[1:])
        _calls.run(
            library.rukh_gspmm,
            self.device,
            transposition(by_source),
            _abi.OPS["mul"],
            _abi.REDUCERS["sum"],
            self.descriptor,
            like.new_empty(self.groups(not by_source), width),
            like.new_empty(self.entries),
            like.new_empty(self.groups(by_source), width),
            None,
            None,
            stage=Stage.preprocess,
        )
        self.prepared.add(by_source)

    def run(self, function: Function, *arguments: object) -> None:
        _calls.run(function, self.device, *arguments)


_patterns: weakref.WeakKeyDictionary[torch.UntypedStorage, Pattern] = weakref.WeakKeyDictionary()


def transposition(by_source: bool) -> int:
    return _abi.TRANSPOSED if by_source else _abi.AS_IT_IS


def index_type(*counts: int) -> torch.dtype:
    if torch.compiler.is_exporting():
        # A comparison would limit a dynamic size. The operators take edges of either type.
        counts = tuple(count for count in counts if isinstance(count, int))
    return torch.int32 if all(count < 2**31 - 1 for count in counts) else torch.int64


def _signature(edges: Tensor, size: Sequence[int]) -> tuple[object, ...]:
    return edges.data_ptr(), edges.shape, edges.dtype, *size


def _check(edges: Tensor, size: Sequence[int]) -> None:
    if edges.dim() != 2 or len(edges) != 2:
        raise ValueError(f"edge_index is {list(edges.shape)}, but must be [2, edges]")
    if edges.dtype not in _abi.INDEX_TYPES:
        raise TypeError(f"edge_index is {edges.dtype}, not torch.int32 or torch.int64")
    name = "edge_index, whose sources are the columns and whose destinations are the rows"
    _calls.check_indices(name, Format.coo, size[::-1], edges[1], edges[0])


def own_edges(edge_index: Tensor, size: Sequence[int], expected_calls: int) -> Tensor:
    """A checked copy that has a pattern."""
    _check(edge_index.contiguous(), size)
    dtype = index_type(*size, edge_index.shape[1])
    edges = edge_index.to(dtype, memory_format=torch.contiguous_format, copy=True)
    _patterns[edges.untyped_storage()] = Pattern(edges, size, expected_calls)
    return edges


def copy_with_plans(edges: Tensor, size: Sequence[int]) -> Tensor:
    """A copy of own edges, which shares their descriptors."""
    twin, pattern = edges.clone(), _pattern_holding(edges)
    pattern.signature = _signature(twin, size)
    _patterns[twin.untyped_storage()] = pattern
    return twin


def pattern_of(edges: Tensor, size: Sequence[int]) -> Pattern:
    pattern = _patterns.get(edges.untyped_storage())
    if pattern is not None and pattern.signature == _signature(edges, size):
        return pattern
    # The edges are the caller's, were loaded with an exported program, or have moved in memory.
    return _pattern_holding(_snapshots.current(_owned, [edges], tuple(size)))


def _pattern_holding(edges: Tensor) -> Pattern:
    """It keeps these own edges alive, since another thread may replace their snapshot."""
    pattern = copy.copy(_patterns[edges.untyped_storage()])
    pattern.original = edges
    return pattern


def _owned(edges: Tensor, size: Sequence[int]) -> Tensor:
    """The edges are a snapshot's. They keep their type, which is that of an argmax."""
    _check(edges, size)
    _patterns[edges.untyped_storage()] = Pattern(edges, size, 1)
    return edges
