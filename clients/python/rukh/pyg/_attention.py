"""The layers of PyG with attention.

Each takes the fused call if it can. Features of edges, and dropout with the masks that PyG would
draw, take separate calls.
"""

import math
from typing import Any, ClassVar

import torch
from torch import Tensor
from torch.nn.functional import dropout, leaky_relu
from torch_geometric import nn, utils

from .. import functional
from .._calls import promoted
from ..graph import Graph
from ._base import Accelerated, Size, aggregate, graph_of, kept

_WANTS_WEIGHTS = "the call asks for the attention weights"


def _with_loops(edge_index: Tensor, size: Size) -> Graph:
    return Graph(edge_index, size).remove_self_loops().add_self_loops()


def _pair(x: Any) -> Any:
    return (x, x) if isinstance(x, Tensor) else x


class Attending(Accelerated):
    LEAST_WORK = 70_000
    REDUCERS: ClassVar[dict[type, functional.Reducer]] = {nn.aggr.SumAggregation: "sum"}

    @property
    def drops(self) -> bool:
        return bool(self.training and self.dropout > 0)

    def width(self, x: Tensor) -> int:
        return int(self.heads * self.out_channels)

    def in_heads(self, x: Tensor) -> Tensor:
        return x.reshape(len(x), self.heads, self.out_channels)

    def shares(self, graph: Graph, scores: Tensor) -> Tensor:
        """From scores of [edges, heads], the factors of [edges, heads, 1]."""
        shares = functional.edge_softmax(graph, scores)
        return dropout(shares, self.dropout, self.training).unsqueeze(2)

    def joined(self, heads: Tensor) -> Tensor:
        return heads.flatten(1) if self.concat else heads.mean(1)


class Additive(Attending):
    """What GAT and GATv2 share."""

    def looped(self, edge_index: Tensor, size: Size, edge_attr: Any) -> tuple[Graph, Any]:
        if edge_attr is not None and edge_attr.dim() == 1:
            edge_attr = edge_attr.unsqueeze(1)
        if not self.add_self_loops:
            return graph_of(edge_index, size), edge_attr
        graph = kept(_with_loops, [edge_index], size)
        if edge_attr is not None:
            without_loops = utils.remove_self_loops(edge_index, edge_attr)
            edge_attr = utils.add_self_loops(*without_loops, self.fill_value, min(size))[1]
        return graph, edge_attr

    def residual_of(self, targets: Tensor | None) -> Tensor | None:
        """It comes first, so that lazy weights are drawn in PyG's order."""
        return None if self.res is None or targets is None else self.res(targets)

    def finished(self, heads: Tensor, residual: Tensor | None) -> Tensor:
        out = self.joined(heads)
        out = out if residual is None else out + residual
        return out if self.bias is None else out + self.bias


class GATConv(Additive, nn.GATConv):
    def forward(
        self,
        x: Any,
        edge_index: Any,
        edge_attr: Any = None,
        size: Any = None,
        return_attention_weights: Any = None,
    ) -> Any:
        unserved = None if return_attention_weights is None else _WANTS_WEIGHTS
        found = self.size_if_served(edge_index, x, size, unserved)
        if found is None:
            return super().forward(x, edge_index, edge_attr, size, return_attention_weights)
        graph, edge_attr = self.looped(edge_index, found, self.lin_edge and edge_attr)

        sources, targets = _pair(x)
        residual = self.residual_of(targets)
        v = self.in_heads((self.lin or self.lin_src)(sources))
        k = (v * self.att_src).sum(2)
        if targets is None:
            q = k.new_zeros(found[1], self.heads)
        elif targets is sources and self.lin is not None:
            q = (v * self.att_dst).sum(2)
        else:
            q = (self.in_heads((self.lin or self.lin_dst)(targets)) * self.att_dst).sum(2)

        if edge_attr is None and not self.drops:
            q, k, v = promoted(q.unsqueeze(2), k.unsqueeze(2), v)
            slope = self.negative_slope
            heads = functional.attention(graph, q, k, v, score="additive", negative_slope=slope)
        else:
            scores = functional.gsddmm(graph, "add", k, q)
            if edge_attr is not None:
                scores = scores + (self.in_heads(self.lin_edge(edge_attr)) * self.att_edge).sum(2)
            shares = self.shares(graph, leaky_relu(scores, self.negative_slope))
            heads = aggregate(graph, "sum", v, shares)
        return self.finished(heads, residual)


class GATv2Conv(Additive, nn.GATv2Conv):
    def forward(
        self, x: Any, edge_index: Any, edge_attr: Any = None, return_attention_weights: Any = None
    ) -> Any:
        unserved = None if return_attention_weights is None else _WANTS_WEIGHTS
        if _pair(x)[1] is None or (edge_attr is not None and self.lin_edge is None):
            unserved = "the arguments do not fit the layer"
        size = self.size_if_served(edge_index, x, None, unserved)
        if size is None:
            return super().forward(x, edge_index, edge_attr, return_attention_weights)
        graph, edge_attr = self.looped(edge_index, size, edge_attr)

        sources, targets = _pair(x)
        residual = self.residual_of(targets)
        k = self.in_heads(self.lin_l(sources))
        is_shared = targets is sources and self.share_weights
        q = k if is_shared else self.in_heads(self.lin_r(targets))

        if edge_attr is None and not self.drops:
            q, k, weight = promoted(q, k, self.att[0])
            heads = functional.attention(
                graph, q, k, k, score="additive", weight=weight, negative_slope=self.negative_slope
            )
        else:
            terms = functional.gsddmm(graph, "add", k, q)
            if edge_attr is not None:
                terms = terms + self.in_heads(self.lin_edge(edge_attr))
            # In place, the backward pass keeps one tensor of this size, and not two.
            terms = leaky_relu(terms, self.negative_slope, inplace=self.negative_slope >= 0)
            scores = terms.flatten(1) @ torch.block_diag(*self.att[0]).t()
            heads = aggregate(graph, "sum", k, self.shares(graph, scores.to(self.att.dtype)))
        return self.finished(heads, residual)


class TransformerConv(Attending, nn.TransformerConv):
    def forward(
        self, x: Any, edge_index: Any, edge_attr: Any = None, return_attention_weights: Any = None
    ) -> Any:
        unserved = None if return_attention_weights is None else _WANTS_WEIGHTS
        if _pair(x)[1] is None or (edge_attr is None) != (self.lin_edge is None):
            unserved = "the arguments do not fit the layer"
        size = self.size_if_served(edge_index, x, None, unserved)
        if size is None:
            return super().forward(x, edge_index, edge_attr, return_attention_weights)
        graph = graph_of(edge_index, size)

        sources, targets = _pair(x)
        q = self.in_heads(self.lin_query(targets))
        k = self.in_heads(self.lin_key(sources))
        v = self.in_heads(self.lin_value(sources))
        if edge_attr is None and not self.drops:
            heads = functional.attention(graph, q, k, v)
        else:
            edges = None if edge_attr is None else self.in_heads(self.lin_edge(edge_attr))
            heads = self.attend_in_steps(graph, q, k, v, edges)

        out = self.joined(heads)
        if not self.root_weight:
            return out
        skip = self.lin_skip(targets)
        if self.lin_beta is None:
            return out + skip
        gate = self.lin_beta(torch.cat([out, skip, out - skip], 1)).sigmoid()
        return gate * skip + (1 - gate) * out

    def attend_in_steps(
        self, graph: Graph, q: Tensor, k: Tensor, v: Tensor, edges: Tensor | None
    ) -> Tensor:
        """The features of an edge add to its key and to its value."""
        scores = functional.gsddmm(graph, "dot", k, q)
        if edges is not None:
            scores = scores + functional.gsddmm(graph, "dot", edges, q, "e", "v")
        shares = self.shares(graph, scores.squeeze(2) / math.sqrt(self.out_channels))
        heads = aggregate(graph, "sum", v, shares)
        if edges is not None:
            heads = heads + functional.gspmm(graph, "copy_rhs", "sum", None, edges * shares)
        return heads
