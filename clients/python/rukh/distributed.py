"""Operations on a graph whose rows are divided among the ranks of torch.distributed.

A rank has a run of the destinations with all their edges, and a run of the sources. It holds only
those rows of each dense operand. All ranks must make the same calls in the same order, and run the
backward pass through them. Bad input on one rank raises on all.
"""

import ctypes
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from . import _checks, functional
from ._ranks import together
from .graph import Graph


def balanced_bounds(degrees: Tensor, ranks: int) -> list[int]:
    """The `ranks + 1` bounds of runs of rows that have about as many entries each.

    A row is not divided, so a run's entries differ from the mean by at most the longest row.
    """
    offsets = torch.cat([degrees.new_zeros(1), degrees.cumsum(0)])
    total = int(offsets[-1])
    if total == 0:
        return _even_bounds(len(degrees), ranks)
    targets = offsets.new_tensor(_even_bounds(total, ranks)[1:-1])
    above = torch.searchsorted(offsets, targets)
    below = (above - 1).clamp(min=0)
    nearest = torch.where(targets - offsets[below] < offsets[above] - targets, below, above)
    return [0, *nearest.tolist(), len(degrees)]


def _even_bounds(count: int, ranks: int) -> list[int]:
    return [count * rank // ranks for rank in range(ranks + 1)]


class Partition:
    """This rank's part of a graph. All ranks construct theirs together.

    Args:
        edge_index: The edges into this rank's destinations, with the whole graph's node numbers.
        source_bounds: Rank r has the sources from `source_bounds[r]` up to `source_bounds[r + 1]`.
        destination_bounds: The same for the destinations.
        group: The default is all ranks.

    Attributes:
        sources: The slice of the whole graph's sources that this rank has.
        destinations: The same for the destinations.
        edge_ids: The number of each local edge in the graph that `from_graph` was given.
        local: This rank's edges, from the rows that `gather` returns to its destinations.
    """

    def __init__(
        self,
        edge_index: Any,
        source_bounds: Sequence[int],
        destination_bounds: Sequence[int],
        group: "dist.ProcessGroup | None" = None,
    ) -> None:
        self.group = group
        self.rank, ranks = dist.get_rank(group), dist.get_world_size(group)
        with together(group, "the bounds") as bounds:
            self.sources = _own_run("source_bounds", source_bounds, self.rank, ranks)
            self.destinations = _own_run("destination_bounds", destination_bounds, self.rank, ranks)
            bounds += [list(map(int, each)) for each in (source_bounds, destination_bounds)]
            checked = Graph(edge_index, (source_bounds[-1], destination_bounds[-1]))
            needed, self.local = self._renumbered(checked)
        self.edge_ids = torch.arange(checked.num_edges, device=checked.device)

        needed_counts = torch.searchsorted(needed, needed.new_tensor(source_bounds)).diff()
        self._received: list[int] = needed_counts.tolist()
        self._sent: list[int] = _exchange(needed_counts, [1] * ranks, [1] * ranks, group).tolist()
        requests = _exchange(needed, self._received, self._sent, group) - self.sources.start
        # An edge for each row to send. Unlike index_select's, its gradient repeats bit for bit.
        own_sources = self.sources.stop - self.sources.start
        self._requests = Graph((requests, torch.zeros_like(requests)), (own_sources, 1))

    def _renumbered(self, graph: Graph) -> tuple[Tensor, Graph]:
        """The sources that this rank's edges read, and the edges from those to its destinations."""
        sources, destinations = graph.edge_index
        first, end = self.destinations.start, self.destinations.stop
        strays = destinations[(destinations < first) | (destinations >= end)]
        if len(strays):
            raise ValueError(
                f"rank {self.rank} has the destinations from {first} up to {end}, "
                f"but was given an edge into {int(strays[0])}"
            )
        needed, places = sources.unique(return_inverse=True)
        return needed, Graph((places, destinations - first), (len(needed), end - first))

    @classmethod
    def from_graph(cls, graph: Graph, group: "dist.ProcessGroup | None" = None) -> "Partition":
        """Divides a graph that every rank has, by its entries.

        In a square graph a rank's sources are its destinations, so that layers can follow each
        other. Otherwise the sources are divided evenly.
        """
        rank, ranks = dist.get_rank(group), dist.get_world_size(group)
        with together(group, "the graphs") as summary:
            _checks.graph("graph", graph)
            edge_index = graph.edge_index
            summary += [graph.size, f"{graph.num_edges} edges", _checksum(edge_index)]
        sources, destinations = graph.size
        bounds = balanced_bounds(edge_index[1].bincount(minlength=destinations), ranks)
        source_bounds = bounds if sources == destinations else _even_bounds(sources, ranks)
        is_own = (edge_index[1] >= bounds[rank]) & (edge_index[1] < bounds[rank + 1])
        partition = cls(edge_index[:, is_own], source_bounds, bounds, group)
        partition.edge_ids = is_own.nonzero().flatten()
        return partition

    def gather(self, x: Tensor) -> Tensor:
        """From each rank's sources of x, the rows that `local` reads. Each is sent once."""
        with together(self.group) as alike:
            rows = self._rows_to_send("x", x, alike)
        return self._exchanged(rows)

    def _rows_to_send(self, name: str, x: Tensor, alike: list[object]) -> Tensor:
        _checks.operand(name, x, self._requests, "u")
        rows = functional.gsddmm(self._requests, "copy_lhs", x, None)
        # A rank without a gradient would stay out of the exchange in the backward pass.
        gradient = "a gradient" if rows.requires_grad else "no gradient"
        alike.append(f"{name} with rows of {list(rows.shape[1:])}, {rows.dtype} and {gradient}")
        return rows

    def _exchanged(self, rows: Tensor) -> Tensor:
        out: Tensor = _Exchange.apply(rows, self._sent, self._received, self.group)
        return out


def spmm(partition: Partition, values: Tensor, x: Tensor) -> Tensor:
    """This rank's rows of `rukh.spmm`, from the values of its edges and its sources of x."""
    gathered = partition.gather(x)
    with together(partition.group):
        return functional.spmm(partition.local, values, gathered)


def sddmm(partition: Partition, a: Tensor, b: Tensor) -> Tensor:
    """`rukh.sddmm` at this rank's edges, from its rows of a and its columns of b."""
    with together(partition.group) as alike:
        _checks.floats("b", b)
        rows = partition._rows_to_send("b.t()", b.t(), alike)
    gathered = partition._exchanged(rows)
    with together(partition.group):
        return functional.sddmm(partition.local, a, gathered.t())


def attention(
    partition: Partition,
    q: Tensor,
    k: Tensor,
    v: Tensor,
    *,
    seed: int | None = None,
    **options: Any,
) -> Tensor:
    """This rank's rows of `rukh.attention`, from its destinations of q and its sources of k and v.

    `bias` is for its edges. As for any parameter that all ranks share, the gradient of `weight` is
    this rank's term of a sum. The mask of dropout depends on the partition.
    """
    with together(partition.group) as alike:
        sent = []
        for name, operand in [("k", k)] if v is k else [("k", k), ("v", v)]:
            _checks.floats(name, operand)
            sent.append(partition._rows_to_send(name, _swap_batch(operand), alike))
    gathered = [_swap_batch(partition._exchanged(rows)) for rows in sent]
    with together(partition.group):
        if options.get("dropout"):
            # Ranks are often seeded alike, and each numbers its edges from 0.
            seed = int(functional._seed(seed)) ^ partition.rank << 40
        keys, values = gathered[0], gathered[-1]
        return functional.attention(partition.local, q, keys, values, seed=seed, **options)


def _swap_batch(operand: Tensor) -> Tensor:
    """An exchange needs the nodes first, and attention any batch axis."""
    return operand.transpose(0, 1) if operand.dim() == 4 else operand


def _own_run(name: str, bounds: Sequence[int], rank: int, ranks: int) -> slice:
    if len(bounds) != ranks + 1 or bounds[0] != 0 or any(a > b for a, b in pairwise(bounds)):
        raise ValueError(f"{name} is {list(bounds)}, but must be {ranks + 1} numbers rising from 0")
    return slice(int(bounds[rank]), int(bounds[rank + 1]))


def _checksum(edge_index: Tensor) -> int:
    """It depends on the order, since that numbers the edges."""
    on_host = edge_index.cpu().contiguous()
    return zlib.crc32((ctypes.c_char * on_host.nbytes).from_address(on_host.data_ptr()))


def _exchange(rows: Tensor, sent: list[int], received: list[int], group: Any) -> Tensor:
    out = rows.new_empty((sum(received), *rows.shape[1:]))
    dist.all_to_all_single(out, rows.contiguous(), received, sent, group)
    return out


class _Exchange(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, sent: list[int], received: list[int], group: Any) -> Tensor:
        ctx.way_back = received, sent, group
        return _exchange(rows, sent, received, group)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        return _Exchange.apply(grads[0], *ctx.way_back), None, None, None
