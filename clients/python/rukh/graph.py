"""The pattern of a sparse matrix, which is a directed graph."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from . import _calls, _operators
from ._abi import Format
from ._dispatch import check_unwrapped
from ._sparse_tensors import FORMATS, Indices

_STATE_VERSION = 1


class Graph:
    """A checked copy of some edges, with the plans that make operations on them fast.

    Edge e runs from the source `edge_index[0, e]` to the destination `edge_index[1, e]`, and row e
    of a tensor of edge features belongs to it. Edges may be parallel and in any order.

    As a matrix, **a row is a destination** and a column a source. So `spmm` multiplies by the
    matrix that the graph was made from.

    Args:
        edge_index: Integers of shape [2, edges], or a pair of arrays.
        size: (sources, destinations), or one number for both. The default is the largest index + 1.
        expected_calls: How often the graph will be used. From a few hundred on, the first sum over
            its edges on the CPU spends time on ordering them for the caches.
    """

    def __init__(
        self, edge_index: Any, size: Sequence[int] | int | None = None, *, expected_calls: int = 1
    ) -> None:
        # PyTorch 2.8 cannot compile a union of types.
        if isinstance(edge_index, (tuple, list)) and len(edge_index) == 2:  # noqa: UP038
            edge_index = _stacked(*edge_index)
        edge_index = _as_indices("edge_index", edge_index)
        if edge_index.dim() != 2 or edge_index.shape[0] != 2:
            raise ValueError(f"edge_index is {list(edge_index.shape)}, but must be [2, edges]")
        if size is None:
            size = max(int(edge_index.max()) + 1, 0) if edge_index.numel() else 0
        self._size = _two_counts("size", size if isinstance(size, Sequence) else (size, size))
        self._expected_calls = calls = _integer("expected_calls", expected_calls)
        if not 1 <= calls < 2**63:
            raise ValueError(f"expected_calls is {calls}, but must be from 1 to 2^63 - 1")
        self._edges: Tensor = _operators.checked_edges(edge_index, self._size, calls)

    @classmethod
    def _of_checked(cls, edges: Tensor, size: tuple[int, int], expected_calls: int) -> "Graph":
        graph = object.__new__(cls)
        graph._edges, graph._size, graph._expected_calls = edges, size, expected_calls
        return graph

    @classmethod
    def from_csr(
        cls, offsets: Any, columns: Any, shape: Sequence[int], *, expected_calls: int = 1
    ) -> "Graph":
        """The entries of a matrix of `shape` (rows, columns), in the order of `columns`."""
        rows, columns = _expanded(Format.csr, offsets, columns, shape)
        return cls((columns, rows), shape[::-1], expected_calls=expected_calls)

    @classmethod
    def from_csc(
        cls, offsets: Any, rows: Any, shape: Sequence[int], *, expected_calls: int = 1
    ) -> "Graph":
        """The entries of a matrix of `shape` (rows, columns), in the order of `rows`."""
        columns, rows = _expanded(Format.csc, offsets, rows, shape)
        return cls((columns, rows), shape[::-1], expected_calls=expected_calls)

    @classmethod
    def from_sparse(cls, matrix: Tensor, *, expected_calls: int = 1) -> "Graph":
        """The stored entries of a CSR, CSC or COO matrix, in the order of its values."""
        if not isinstance(matrix, Tensor):
            raise TypeError(f"matrix is a {type(matrix).__name__}, not a tensor")
        if matrix.layout not in FORMATS:
            raise TypeError(f"matrix is {matrix.layout}, not CSR, CSC or COO")
        if matrix.dim() != 2 or matrix.dense_dim() != 0:
            raise ValueError(f"matrix is {list(matrix.shape)}, but must be two sparse axes")
        arrays = Indices.of(matrix).arrays
        if matrix.layout == torch.sparse_coo:
            return cls(arrays[::-1], matrix.shape[::-1], expected_calls=expected_calls)
        make = cls.from_csr if matrix.layout == torch.sparse_csr else cls.from_csc
        return make(arrays[0], arrays[1], matrix.shape, expected_calls=expected_calls)

    @classmethod
    def from_scipy(cls, matrix: Any, *, expected_calls: int = 1) -> "Graph":
        """The stored entries of a SciPy matrix, in the order of `matrix.tocoo().data`."""
        if not hasattr(matrix, "tocoo"):
            raise TypeError(f"matrix is a {type(matrix).__name__}, not a sparse matrix of SciPy")
        if matrix.format in ("csr", "csc"):
            # SciPy trusts the offsets when it converts.
            make = cls.from_csr if matrix.format == "csr" else cls.from_csc
            return make(matrix.indptr, matrix.indices, matrix.shape, expected_calls=expected_calls)
        entries = matrix.tocoo()
        return cls((entries.col, entries.row), matrix.shape[::-1], expected_calls=expected_calls)

    @classmethod
    def from_mask(cls, mask: Tensor, *, expected_calls: int = 1) -> "Graph":
        """An edge for each True of [queries, keys], in the order of `mask.nonzero()`.

        True lets a query attend, as in `scaled_dot_product_attention`.
        """
        if not isinstance(mask, Tensor) or mask.dtype != torch.bool:
            kind = mask.dtype if isinstance(mask, Tensor) else f"a {type(mask).__name__}"
            raise TypeError(f"mask is {kind}, but must be a tensor of torch.bool")
        if mask.dim() != 2:
            raise ValueError(f"mask is {list(mask.shape)}, but must be [queries, keys]")
        queries, keys = mask.nonzero(as_tuple=True)
        return cls((keys, queries), mask.shape[::-1], expected_calls=expected_calls)

    @classmethod
    def batch(cls, graphs: Iterable["Graph"], *, expected_calls: int = 1) -> "Graph":
        """The graphs side by side. Their nodes and edges keep their order, as in `torch.cat`."""
        parts: list[Tensor] = []
        sources = destinations = 0
        for number, graph in enumerate(graphs):
            if not isinstance(graph, Graph):
                raise TypeError(f"graphs[{number}] is a {type(graph).__name__}, not a rukh.Graph")
            if parts and graph.device != parts[0].device:
                raise ValueError(
                    f"graphs[{number}] is on {graph.device}, but the first is on {parts[0].device}"
                )
            edges = graph._edges.long()
            parts.append(edges + edges.new_tensor([[sources], [destinations]]))
            sources, destinations = sources + graph.size[0], destinations + graph.size[1]
        if not parts:
            raise ValueError("graphs is empty")
        return cls(torch.cat(parts, 1), (sources, destinations), expected_calls=expected_calls)

    @property
    def size(self) -> tuple[int, int]:
        """(sources, destinations)."""
        return self._size

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns), which is `size` reversed."""
        return self._size[1], self._size[0]

    @property
    def num_edges(self) -> int:
        return self._edges.shape[1]

    @property
    def device(self) -> torch.device:
        return self._edges.device

    @property
    def expected_calls(self) -> int:
        return self._expected_calls

    @property
    def edge_index(self) -> Tensor:
        """A copy of the edges, as int64."""
        return self._edges.to(torch.int64, copy=True)

    def to(self, device: torch.device | str | int) -> "Graph":
        """The graph on that device; itself, if it is there."""
        edges = self._edges.to(torch.device(device))
        if edges is self._edges:
            return self
        return Graph(edges, self._size, expected_calls=self._expected_calls)

    def reverse(self) -> "Graph":
        """The transpose: each edge runs the other way, and keeps its number."""
        return Graph(self._edges.flip(0), self.shape, expected_calls=self._expected_calls)

    def in_degrees(self) -> Tensor:
        """The edges into each destination, as int64."""
        return self._degrees(1)

    def out_degrees(self) -> Tensor:
        """The edges out of each source, as int64."""
        return self._degrees(0)

    def _degrees(self, end: int) -> Tensor:
        nodes = self._edges[end].long()
        return nodes.new_zeros(self._size[end]).scatter_add_(0, nodes, torch.ones_like(nodes))

    def add_self_loops(self) -> "Graph":
        """These edges, and after them one from i to i for each i that both sides have."""
        loops = torch.arange(min(self._size), device=self.device).expand(2, -1)
        edges = torch.cat([self._edges, loops], 1)
        return Graph(edges, self._size, expected_calls=self._expected_calls)

    def remove_self_loops(self) -> "Graph":
        """The edges whose ends differ, in their order."""
        edges = self._edges[:, self._edges[0] != self._edges[1]]
        return Graph(edges, self._size, expected_calls=self._expected_calls)

    def __repr__(self) -> str:
        return f"Graph(size={self._size}, num_edges={self.num_edges}, device='{self.device}')"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": _STATE_VERSION,
            # Pickling for another process moves a tensor, under any call that is reading it.
            "edge_index": self._edges.clone(),
            "size": self._size,
            "expected_calls": self._expected_calls,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _STATE_VERSION:
            raise ValueError(
                f"this graph was saved in format {state['version']}, by a later rukh; "
                f"this one reads format {_STATE_VERSION}"
            )
        edges, size = state["edge_index"], state["size"]
        Graph.__init__(self, edges, size, expected_calls=state["expected_calls"])


torch.serialization.add_safe_globals([Graph])


def _as_indices(name: str, array: Any) -> Tensor:
    if hasattr(array, "as_tensor"):
        array = array.as_tensor()  # PyG's Index and EdgeIndex wrap the tensor that has the memory.
    indices = array if isinstance(array, Tensor) else torch.as_tensor(array)
    if indices.layout != torch.strided:
        raise TypeError(f"{name} is {indices.layout}; Graph.from_sparse takes a sparse matrix")
    is_integer = not (indices.is_floating_point() or indices.is_complex())
    if indices.numel() > 0 and (not is_integer or indices.dtype == torch.bool):
        raise TypeError(f"{name} is {indices.dtype}, but must hold integers")
    return indices if indices.dtype == torch.int32 else indices.long()


def _stacked(sources: Any, destinations: Any) -> Tensor:
    ends = [_as_indices("edge_index", array) for array in (sources, destinations)]
    if ends[0].shape != ends[1].shape:
        raise ValueError(
            f"edge_index has sources of {list(ends[0].shape)}, "
            f"but destinations of {list(ends[1].shape)}"
        )
    return torch.stack(ends)


def _integer(name: str, number: Any) -> int:
    """A plain int, since `torch.load` refuses NumPy's. Converting a traced one would freeze it."""
    if type(number) in (int, torch.SymInt):
        return cast(int, number)
    if not hasattr(number, "__index__"):
        raise TypeError(f"{name} has a {type(number).__name__}, not an integer")
    return int(operator.index(number))


def _two_counts(name: str, counts: Sequence[int]) -> tuple[int, int]:
    numbers = [_integer(name, count) for count in counts]
    # A comparison would limit a dynamic size. The library checks those when the program runs.
    is_checked = not torch.compiler.is_exporting()
    if len(numbers) != 2 or (is_checked and not all(0 <= number < 2**62 for number in numbers)):
        raise ValueError(f"{name} is {tuple(numbers)}, but must be two counts from 0 to 2^62")
    return numbers[0], numbers[1]


def _expanded(
    format: Format, offsets: Any, indices: Any, shape: Sequence[int]
) -> tuple[Tensor, Tensor]:
    """The compressed and the other coordinate of each entry."""
    offsets = _as_indices("offsets", offsets).contiguous()
    indices = _as_indices("indices", indices).contiguous()
    matrix = format, _two_counts("shape", shape), offsets, indices
    check_unwrapped(_calls.check_indices, "the matrix", *matrix)
    return torch.repeat_interleave(offsets.diff().long(), output_size=len(indices)), indices
