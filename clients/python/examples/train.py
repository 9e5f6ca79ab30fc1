"""Trains a graph attention network. Under torchrun, each process takes a part of the graph."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

import torch
import torch.distributed as dist
from gat import NEGATIVE_SLOPE, Block, Network, plain_block, rukh_block
from graphs import CLASSES, FEATURES, Task, power_law_graph, read_graph, task_on
from torch import Tensor
from tqdm import tqdm

import rukh


def own_part(task: Task) -> tuple[Block, slice]:
    """This process's block, and its nodes."""
    graph = rukh.Graph(task.edge_index, len(task.labels))
    partition = rukh.distributed.Partition.from_graph(graph)

    def attend(q: Tensor, k: Tensor, v: Tensor, dropout: float) -> Tensor:
        return rukh.distributed.attention(
            partition, q, k, v, score="additive", negative_slope=NEGATIVE_SLOPE, dropout=dropout
        )

    return Block(partition.local.size[1], attend), partition.destinations


def add_over_ranks(tensors: list[Tensor]) -> None:
    for tensor in tensors if dist.is_initialized() else []:
        dist.all_reduce(tensor)


def train(task: Task, dropout: float, plain: bool) -> Iterator[list[float]]:
    """Yields the loss and the accuracy of each step."""
    nodes = len(task.labels)
    if dist.is_initialized():
        block, own = own_part(task)
    else:
        make_block = plain_block if plain else rukh_block
        block, own = make_block(task.edge_index, (nodes, nodes)), slice(None)
    features, labels = task.features[own], task.labels[own]
    network = Network(FEATURES, CLASSES, dropout).to(features.device)
    optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
    while True:
        optimiser.zero_grad()
        logits = network(block, block, features)
        loss = torch.nn.functional.cross_entropy(logits, labels, reduction="sum") / nodes
        loss.backward()
        figures = torch.stack([loss.detach(), (logits.argmax(1) == labels).sum() / nodes])
        add_over_ranks([figures, *(p.grad for p in network.parameters() if p.grad is not None)])
        optimiser.step()
        yield figures.tolist()


def parse_options(is_distributed: bool) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", nargs="?", type=Path, help="a square Matrix Market file")
    parser.add_argument("--nodes", type=int, default=20_000, help="of the graph, without a file")
    parser.add_argument("--degree", type=int, default=10, help="its mean degree")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--dropout", type=float, default=0.6, help="on the attention")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--plain", action="store_true", help="use PyTorch alone")
    options = parser.parse_args()
    if min(options.nodes, options.degree, options.steps) < 1 or not 0 <= options.dropout <= 1:
        parser.error("--nodes, --degree and --steps must be positive, and --dropout from 0 to 1")
    if options.plain and is_distributed:
        parser.error("--plain runs in one process")
    return options


def main() -> None:
    is_distributed = dist.is_torchelastic_launched()
    options = parse_options(is_distributed)
    torch.manual_seed(options.seed)
    if options.graph:
        task = task_on(*read_graph(options.graph))
    else:
        task = task_on(*power_law_graph(options.nodes, options.degree))
    if is_distributed:
        if options.device == "cuda":
            torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
        dist.init_process_group("nccl" if options.device == "cuda" else "gloo")
    reports = not is_distributed or dist.get_rank() == 0

    steps = train(Task(*(t.to(options.device) for t in task)), options.dropout, options.plain)
    progress = tqdm(range(options.steps), unit="step", disable=not reports)
    for _ in progress:
        loss, accuracy = next(steps)
        progress.set_postfix_str(f"loss {loss:.4f}, accuracy {accuracy:.1%}", refresh=False)
    if reports:
        print(f"loss {loss:.6f}, training accuracy {accuracy:.1%}")
    if is_distributed:
        dist.destroy_process_group()


if __name__ == "__main__":
    main()
