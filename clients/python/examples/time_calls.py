"""Times whole calls on a tiny graph, in microseconds. That bounds what they add to a kernel."""

import statistics
import timeit
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

import rukh

NODES, EDGES, WIDTH = 8, 16, 4
CALLS = 1000

OPERATIONS: dict[str, Callable[[rukh.Graph, Tensor, Tensor], Tensor]] = {
    "spmm": lambda graph, x, values: rukh.spmm(graph, values, x),
    "sddmm": lambda graph, x, values: rukh.sddmm(graph, x, x.t()),
    "gsddmm": lambda graph, x, values: rukh.gsddmm(graph, "add", x, x),
    "gspmm": lambda graph, x, values: rukh.gspmm(graph, "copy_lhs", "max", x, None),
    "edge_softmax": lambda graph, x, values: rukh.edge_softmax(graph, values),
    "attention": lambda graph, x, values: rukh.attention(graph, x, x, x),
}


def microseconds(call: Callable[[], Tensor]) -> str:
    return f"{statistics.median(timeit.repeat(call, number=CALLS, repeat=15)) / CALLS * 1e6:.0f}"


def main() -> None:
    torch.manual_seed(0)
    graph = rukh.Graph(torch.randint(NODES, (2, EDGES)), NODES)
    print("| |", " | ".join(OPERATIONS), "|\n" + "|---" * (len(OPERATIONS) + 1) + "|")
    for label, records in (("No gradients", False), ("Recorded for autograd", True)):
        x = torch.randn(NODES, WIDTH, requires_grad=records)
        values = torch.randn(EDGES, requires_grad=records)
        cells = (microseconds(partial(call, graph, x, values)) for call in OPERATIONS.values())
        print("|", " | ".join([label, *cells]), "|")


if __name__ == "__main__":
    main()
