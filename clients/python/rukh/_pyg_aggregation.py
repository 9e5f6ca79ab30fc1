"""The layers of PyG that sum their neighbours' features. Most keep their own `forward`."""

import math
from typing import Any

import torch
from torch import Tensor
from torch_geometric import nn
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from . import functional
from ._calls import accumulator_type
from ._pyg_base import Accelerated, Size, aggregate, graph_of, kept, promoted
from .graph import Graph


class Propagating(Accelerated):
    """Its messages are the sources' features, times any weights of the edges."""

    LEAST_WORK = 1_300_000

    def __init_subclass__(cls) -> None:
        # When a layer is copied, PyG replaces this method unless the class itself defines it.
        cls.propagate = cls.propagate  # type: ignore[method-assign]

    @classmethod
    def adopt(cls, layer: Any, small_graphs: bool) -> None:
        super().adopt(layer, small_graphs)
        vars(layer).pop("propagate", None)

    def __setattr__(self, name: str, value: Any) -> None:
        # Explaining a layer would give it PyG's method for good.
        if name != "propagate":
            super().__setattr__(name, value)

    def propagate(self, edge_index: Any, size: Any = None, **operands: Any) -> Any:
        x = operands["x"]
        found = self.size_if_served(edge_index, x, size, self.unserved_operands(**operands))
        if found is None:
            if self.explain or self.decomposed_layers != 1:
                # The method that PyG generates for each class has neither feature.
                return nn.MessagePassing.propagate(self, edge_index, size, **operands)
            return super().propagate(edge_index, size=size, **operands)
        operands["x"] = x if isinstance(x, Tensor) else x[0]
        return self.sum_messages(graph_of(edge_index, found), **operands)

    def unserved_operands(self, **operands: Any) -> str | None:
        return None

    def sum_messages(self, graph: Graph, x: Tensor, edge_weight: Tensor | None = None) -> Tensor:
        weights = None if edge_weight is None else edge_weight.reshape(-1)
        if x.dim() == 2:
            return aggregate(graph, self.reducer, x, weights)
        # Several sets of features share the graph.
        return aggregate(graph, self.reducer, x.movedim(-2, 0), weights).movedim(0, -2).contiguous()


class SAGEConv(Propagating, nn.SAGEConv):
    pass


class GINConv(Propagating, nn.GINConv):
    pass


class GraphConv(Propagating, nn.GraphConv):
    pass


class GINEConv(Propagating, nn.GINEConv):
    LEAST_WORK = 2_000_000

    def unserved_operands(self, **operands: Any) -> str | None:
        x, edge_attr = operands["x"][0], operands["edge_attr"]
        if edge_attr is None or x is None or edge_attr.dim() != 2 or x.dim() != 2:
            return "x or edge_attr is not a matrix"
        is_fit = self.lin is not None or edge_attr.shape[1] == x.shape[1]
        return None if is_fit else "edge_attr has another width than x"

    def sum_messages(self, graph: Graph, x: Tensor, edge_attr: Any = None) -> Tensor:
        x, edges = promoted(x, edge_attr if self.lin is None else self.lin(edge_attr))
        messages = functional.gsddmm(graph, "add", x, edges, "u", "e").relu_()
        return functional.gspmm(graph, "copy_rhs", self.reducer, None, messages)


def _normalised(edge_index: Tensor, nodes: int, *options: Any) -> tuple[Graph, Tensor]:
    graph = Graph(edge_index, nodes)  # It checks the indices.
    with_loops, weights = gcn_norm(edge_index, None, nodes, *options)
    return graph if with_loops is edge_index else Graph(with_loops, nodes), weights


class Normalising(Propagating):
    """PyG's `forward` would add the loops in each call, and so give `propagate` new edges.

    With `cached=True` it does not, and runs as it is.
    """

    LEAST_WORK = 200_000

    def normalised(self, x: Any, edge_index: Any, edge_weight: Any) -> tuple[Graph, Tensor] | None:
        """The graph with its loops and its weights, or None if PyG's `forward` is to run."""
        if self.cached or not getattr(self, "normalize", True) or not isinstance(x, Tensor):
            return None
        size = self.size_if_served(edge_index, x)
        if size is None:
            return None
        options = size[0], getattr(self, "improved", False), self.add_self_loops, self.flow, x.dtype
        graph, weights = kept(_normalised, [edge_index], *options)
        if edge_weight is not None:
            weights = gcn_norm(edge_index, edge_weight, *options)[1]
        return graph, weights


class GCNConv(Normalising, nn.GCNConv):
    def width(self, x: Tensor) -> int:
        return math.prod(x.shape[:-2]) * int(self.out_channels)

    def forward(self, x: Any, edge_index: Any, edge_weight: Any = None) -> Any:
        normalised = self.normalised(x, edge_index, edge_weight)
        if normalised is None:
            return super().forward(x, edge_index, edge_weight)
        graph, weights = normalised
        out = self.sum_messages(graph, self.lin(x), weights)
        return out if self.bias is None else out + self.bias


class SGConv(Normalising, nn.SGConv):
    def forward(self, x: Any, edge_index: Any, edge_weight: Any = None) -> Any:
        normalised = self.normalised(x, edge_index, edge_weight)
        if normalised is None:
            return super().forward(x, edge_index, edge_weight)
        graph, weights = normalised
        for _ in range(self.K):
            x = self.sum_messages(graph, x, weights)
        return self.lin(x)


class APPNP(Normalising, nn.APPNP):
    def forward(self, x: Any, edge_index: Any, edge_weight: Any = None) -> Any:
        normalised = self.normalised(x, edge_index, edge_weight)
        if normalised is None:
            return super().forward(x, edge_index, edge_weight)
        graph, weights = normalised
        teleported = self.alpha * x
        for _ in range(self.K):
            # As in PyG, an edge that is dropped stays so in the later steps.
            weights = torch.nn.functional.dropout(weights, self.dropout, self.training)
            x = torch.add(teleported, self.sum_messages(graph, x, weights), alpha=1 - self.alpha)
        return x


def _by_relation(
    edge_index: Tensor, edge_type: Tensor, size: Size, relations: int, dtype: torch.dtype
) -> tuple[Graph, Tensor]:
    """A graph with a source for each node and relation, and the weights of each relation's mean."""
    if edge_type.shape != edge_index.shape[1:]:
        raise ValueError(
            f"edge_type is {list(edge_type.shape)}, but there are {edge_index.shape[1]} edges"
        )
    is_known = (edge_type >= 0) & (edge_type < relations)  # PyG passes over the others.
    sources, destinations = Graph(edge_index, size).edge_index[:, is_known]
    types = edge_type[is_known].long()
    pairs = destinations * relations + types
    counts = pairs.bincount()[pairs].to(accumulator_type(dtype))
    graph = Graph((sources * relations + types, destinations), (size[0] * relations, size[1]))
    return graph, counts.reciprocal().to(dtype)


class RGCNConv(Accelerated, nn.RGCNConv):
    """It transforms first and then sums, so the backward pass keeps nothing for each relation."""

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

        weight = self.weight
        if self.num_bases is not None:
            weight = torch.tensordot(self.comp, weight, 1)
        if is_featureless:
            rows = weight.transpose(0, 1)
        elif self.num_blocks is None:
            rows = torch.tensordot(sources, weight, ([1], [1]))
        else:
            rows = torch.einsum("nbi,rbio->nrbo", sources.unflatten(1, weight.shape[1:3]), weight)
        rows = rows.reshape(size[0] * self.num_relations, self.out_channels)

        how = size, self.num_relations, rows.dtype
        graph, shares = kept(_by_relation, [edge_index, edge_type], *how)
        out = aggregate(graph, "sum", rows, shares if self.reducer == "mean" else None)
        # PyG adds to zeros of the default type.
        out = out.to(torch.promote_types(out.dtype, torch.get_default_dtype()))
        if self.root is not None:
            out = out + (self.root if is_featureless else targets @ self.root)
        return out if self.bias is None else out + self.bias
