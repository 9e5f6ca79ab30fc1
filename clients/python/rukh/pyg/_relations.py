"""PyG's layer with a weight for each relation.

If there are fewer pairs of a source and a relation than edges, it transforms them all and then
sums. Otherwise it sums first, for those pairs of a destination and a relation that have edges.
Either way no tensor has more rows than there are edges, or than the weight has.
"""

from typing import Any

import torch
from torch import Tensor
from torch_geometric import nn

from .._calls import accumulator_type
from ..graph import Graph
from ._base import Accelerated, Size, aggregate, kept


def _known_edges(edge_index: Tensor, edge_type: Tensor, size: Size, relations: int) -> Tensor:
    """The sources, destinations and types. PyG passes over an edge of another type."""
    if edge_type.shape != edge_index.shape[1:]:
        raise ValueError(
            f"edge_type is {list(edge_type.shape)}, but there are {edge_index.shape[1]} edges"
        )
    edges = torch.cat([Graph(edge_index, size).edge_index, edge_type.unsqueeze(0)])
    return edges[:, (edge_type >= 0) & (edge_type < relations)]


def _from_pairs(
    edge_index: Tensor, edge_type: Tensor, size: Size, relations: int, dtype: torch.dtype
) -> tuple[Graph, Tensor]:
    """A graph with a source for each node and relation, and the weights of each relation's mean."""
    sources, destinations, types = _known_edges(edge_index, edge_type, size, relations)
    keys = destinations * relations + types
    _, pairs, counts = keys.unique(return_inverse=True, return_counts=True)
    graph = Graph((sources * relations + types, destinations), (size[0] * relations, size[1]))
    return graph, counts[pairs].to(accumulator_type(dtype)).reciprocal().to(dtype)


def _into_pairs(
    edge_index: Tensor, edge_type: Tensor, size: Size, relations: int
) -> tuple[Graph, tuple[Tensor, ...]]:
    """A graph into the pairs, which are sorted by relation, and each relation's destinations."""
    sources, destinations, types = _known_edges(edge_index, edge_type, size, relations)
    stride = max(size[1], 1)
    pairs, pair_of_edge = (types * stride + destinations).unique(return_inverse=True)
    counts = (pairs // stride).bincount(minlength=relations).tolist()
    return Graph((sources, pair_of_edge), (size[0], len(pairs))), (pairs % stride).split(counts)


def _transformed(x: Tensor, weight: Tensor) -> Tensor:
    """[nodes, relations, out], for weights that are matrices or the blocks on their diagonals."""
    if weight.dim() == 3:
        out: Tensor = torch.tensordot(x, weight, ([1], [1]))
        return out
    return torch.einsum("nbi,rbio->nrbo", x.unflatten(1, weight.shape[1:3]), weight).flatten(2)


class RGCNConv(Accelerated, nn.RGCNConv):
    def width(self, x: Tensor) -> int:
        return int(self.out_channels)

    def forward(self, x: Any, edge_index: Any, edge_type: Any = None) -> Any:
        is_featureless = x is None and self.num_blocks is None
        # The rows of a weight then stand for the nodes.
        sides = self.weight[0] if is_featureless else x
        sources, targets = sides if isinstance(sides, tuple) else (sides, sides)
        is_complete = isinstance(edge_type, Tensor) and isinstance(targets, Tensor)
        unserved = None if is_complete else "x or edge_type is missing"
        size = self.size_if_served(edge_index, sides, None, unserved)
        if size is None:
            return super().forward(x, edge_index, edge_type)

        weight, edges = self.weight, [edge_index, edge_type]
        if self.num_bases is not None:
            weight = torch.tensordot(self.comp, weight, 1)
        if is_featureless:
            out = self.sum_rows(weight.transpose(0, 1), edges, size)
        elif size[0] * self.num_relations <= len(edge_type):
            out = self.sum_rows(_transformed(sources, weight), edges, size)
        else:
            out = self.transform_sums(sources, weight, edges, size)
        if self.root is not None:
            out = out + (self.root if is_featureless else targets @ self.root)
        return out if self.bias is None else out + self.bias

    def sum_rows(self, rows: Tensor, edges: list[Tensor], size: Size) -> Tensor:
        graph, shares = kept(_from_pairs, edges, size, self.num_relations, rows.dtype)
        out = aggregate(
            graph, "sum", rows.flatten(0, 1), shares if self.reducer == "mean" else None
        )
        return out.to(_result_type(out))

    def transform_sums(self, x: Tensor, weight: Tensor, edges: list[Tensor], size: Size) -> Tensor:
        graph, destinations = kept(_into_pairs, edges, size, self.num_relations)
        sums = aggregate(graph, self.reducer, x, None).split([len(each) for each in destinations])
        out = x.new_zeros((size[1], self.out_channels), dtype=_result_type(x))
        for nodes, part, own in zip(destinations, sums, weight.split(1), strict=True):
            # A relation has each destination once, so the order of these sums is fixed.
            out.index_add_(0, nodes, _transformed(part, own).squeeze(1).to(out.dtype))
        return out


def _result_type(x: Tensor) -> torch.dtype:
    """PyG adds to zeros of the default type."""
    return torch.promote_types(x.dtype, torch.get_default_dtype())
