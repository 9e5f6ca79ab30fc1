"""A two-layer graph attention network, whose attention step can come from any library."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

HEADS = 8
HEAD_WIDTH = 8
NEGATIVE_SLOPE = 0.2

Size = tuple[int, int]


class Block(NamedTuple):
    """The graph of a layer. Its destinations are the first of its sources."""

    destinations: int
    # (q, k, v, dropout), where q and k are [nodes, heads, 1] and v is [sources, heads, width].
    attend: Callable[[Tensor, Tensor, Tensor, float], Tensor]


def rukh_block(edge_index: Tensor, size: Size) -> Block:
    import rukh  # The benchmark also loads this file where only DGL is installed.

    graph = rukh.Graph(edge_index, size)

    def attend(q: Tensor, k: Tensor, v: Tensor, dropout: float) -> Tensor:
        return rukh.attention(
            graph, q, k, v, score="additive", negative_slope=NEGATIVE_SLOPE, dropout=dropout
        )

    return Block(size[1], attend)


def plain_block(edge_index: Tensor, size: Size) -> Block:
    """The same in PyTorch alone."""
    sources, destinations = edge_index

    def attend(q: Tensor, k: Tensor, v: Tensor, dropout: float) -> Tensor:
        sums = q.index_select(0, destinations) + k.index_select(0, sources)
        scores = nn.functional.leaky_relu(sums, NEGATIVE_SLOPE)
        places = destinations.view(-1, 1, 1)
        maxima = torch.zeros_like(q).scatter_reduce_(
            0, places.expand_as(scores), scores.detach(), "amax", include_self=False
        )
        powers = (scores - maxima.index_select(0, destinations)).exp()
        totals = torch.zeros_like(q).scatter_add_(0, places.expand_as(powers), powers)
        weights = nn.functional.dropout(powers / totals.index_select(0, destinations), dropout)
        messages = v.index_select(0, sources) * weights
        out = v.new_zeros(len(q), *v.shape[1:])
        return out.scatter_add_(0, places.expand_as(messages), messages)

    return Block(size[1], attend)


class Layer(nn.Module):
    def __init__(self, features: int, heads: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.linear = nn.Linear(features, heads * width, bias=False)
        self.of_source = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads, width)))
        self.of_destination = nn.Parameter(nn.init.xavier_uniform_(torch.empty(heads, width)))
        self.bias = nn.Parameter(torch.zeros(heads * width))

    def forward(self, block: Block, x: Tensor) -> Tensor:
        v = self.linear(x).unflatten(1, self.of_source.shape)
        k = (v * self.of_source).sum(-1, keepdim=True)
        q = (v[: block.destinations] * self.of_destination).sum(-1, keepdim=True)
        return block.attend(q, k, v, self.dropout if self.training else 0.0).flatten(1) + self.bias


class Network(nn.Module):
    def __init__(self, features: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.first = Layer(features, HEADS, HEAD_WIDTH, dropout)
        self.second = Layer(HEADS * HEAD_WIDTH, 1, classes, dropout)

    def forward(self, first: Block, second: Block, x: Tensor) -> Tensor:
        logits: Tensor = self.second(second, nn.functional.elu(self.first(first, x)))
        return logits
