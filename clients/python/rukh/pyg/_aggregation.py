"""The layers of PyG that sum their neighbours' features. Most keep their own `forward`."""

import math
from typing import Any

import torch
from torch import Tensor
from torch_geometric import nn
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from .. import functional
from .._calls import promoted
from ..graph import Graph
from ._base import Accelerated, aggregate, graph_of, kept


class Propagating(Accelerated):
    """Its messages are the sources' features, times any weights of the edges."""

    LEAST_WORK = 1_300_000

    def propagate(self, edge_index: Any, size: Any = None, **operands: Any) -> Any:
        x = operands["x"]
        found = self.size_if_served(edge_index, x, size, self.unserved_operands(**operands))
        if found is None:
            return super().propagate(edge_index, size, **operands)
        operands["x"] = x if isinstance(x, Tensor) else x[0]
        return self.sum_messages(graph_of(edge_index, found), **operands)

    def unserved_operands(self, **operands: Any) -> str | None:
        return None

    def sum_messages(self, graph: Graph, x: Tensor, edge_weight: Tensor | None = None) -> Tensor:
        weights = None if edge_weight is None else edge_weight.reshape(-1)
        if weights is not None and len(weights) == 1:
            weights = weights.expand(graph.num_edges)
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
