"""A network of two layers for each kind of PyG's layers that Rukh serves."""

from collections.abc import Callable

import torch
from graphs import CLASSES, FEATURES
from torch import Tensor
from torch_geometric import nn

HEADS, RELATIONS = 4, 4
WIDTH = FEATURES


def perceptron() -> torch.nn.Module:
    layers = torch.nn.Linear(WIDTH, WIDTH), torch.nn.ReLU(), torch.nn.Linear(WIDTH, WIDTH)
    return torch.nn.Sequential(*layers)


LAYERS: dict[str, Callable[[], torch.nn.Module]] = {
    "GCN": lambda: nn.GCNConv(WIDTH, WIDTH),
    "SAGE": lambda: nn.SAGEConv(WIDTH, WIDTH),
    "GIN": lambda: nn.GINConv(perceptron()),
    "GINE": lambda: nn.GINEConv(perceptron()),
    "GraphConv": lambda: nn.GraphConv(WIDTH, WIDTH),
    "SGConv": lambda: nn.SGConv(WIDTH, WIDTH, K=2),
    "APPNP": lambda: nn.APPNP(K=5, alpha=0.1),
    "GAT": lambda: nn.GATConv(WIDTH, WIDTH // HEADS, HEADS),
    "GATv2": lambda: nn.GATv2Conv(WIDTH, WIDTH // HEADS, HEADS),
    "TransformerConv": lambda: nn.TransformerConv(WIDTH, WIDTH // HEADS, HEADS),
    "RGCN": lambda: nn.RGCNConv(WIDTH, WIDTH, RELATIONS),
}


class Network(torch.nn.Module):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self.first = torch.nn.Linear(FEATURES, WIDTH)
        self.layers = torch.nn.ModuleList([LAYERS[kind](), LAYERS[kind]()])
        self.last = torch.nn.Linear(WIDTH, CLASSES)

    def forward(self, x: Tensor, edge_index: Tensor, *of_edges: Tensor) -> Tensor:
        x = self.first(x)
        for layer in self.layers:
            x = layer(x, edge_index, *of_edges).relu()
        out: Tensor = self.last(x)
        return out


def edge_operands(kind: str, edges: int) -> list[Tensor]:
    """What that kind of layer takes after the edges."""
    if kind == "GINE":
        return [torch.randn(edges, WIDTH)]
    return [torch.randint(RELATIONS, (edges,))] if kind == "RGCN" else []
