"""Times a training step of PyG models, as they are and accelerated, on the CPU."""

import argparse
import copy
import statistics
import time
from collections.abc import Sequence

import torch
from graphs import CLASSES, FEATURES, power_law_graph
from pyg_models import LAYERS, Network, edge_operands
from torch import Tensor

import rukh.pyg

Batch = Sequence[Tensor]
ROUNDS, GRAPHS_IN_BATCH = 3, 32


def batch_on(kind: str, edge_index: Tensor, nodes: int) -> Batch:
    """The labels, and then the network's arguments."""
    of_nodes = torch.randint(CLASSES, (nodes,)), torch.randn(nodes, FEATURES)
    return *of_nodes, edge_index, *edge_operands(kind, edge_index.shape[1])


def small_graphs(kind: str, nodes: int, edges: int) -> Batch:
    graphs = [torch.randint(nodes, (2, edges)) + i * nodes for i in range(GRAPHS_IN_BATCH)]
    return batch_on(kind, torch.cat(graphs, 1), GRAPHS_IN_BATCH * nodes)


class Trainer:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.optimiser = torch.optim.Adam(network.parameters())

    def loss(self, batch: Batch) -> Tensor:
        return torch.nn.functional.cross_entropy(self.network(*batch[1:]), batch[0])

    def step(self, batch: Batch) -> None:
        self.optimiser.zero_grad()
        self.loss(batch).backward()
        self.optimiser.step()

    def seconds(self, batch: Batch, is_new: bool) -> float:
        """A loader gives new tensors in each step, so no plan is used again."""
        batch = [tensor.clone() for tensor in batch] if is_new else batch
        start = time.perf_counter()
        self.step(batch)
        return time.perf_counter() - start

    def peak_bytes(self, batch: Batch) -> int:
        """The most that the tensors of a first step on this graph take at once."""
        batch = [tensor.clone() for tensor in batch]
        with torch.profiler.profile(profile_memory=True) as profile:
            self.step(batch)
        changes = sorted(
            (event.time_range.start, event.self_cpu_memory_usage) for event in profile.events()
        )
        return int(torch.tensor([change for _, change in changes]).cumsum(0).max())


def trainers(kind: str, batch: Batch) -> list[Trainer]:
    plain = Network(kind)
    pair = [Trainer(plain), Trainer(rukh.pyg.accelerate(copy.deepcopy(plain)))]
    torch.testing.assert_close(*(trainer.loss(batch) for trainer in pair), rtol=1e-4, atol=0)
    return pair


def median_seconds(pair: list[Trainer], batch: Batch, steps: int, is_new: bool) -> list[float]:
    """The two take turns, after a step to warm up."""
    times = [[trainer.seconds(batch, is_new) for trainer in pair] for _ in range(1 + steps)]
    return [statistics.median(own) for own in zip(*times[1:], strict=True)]


def measure(kind: str, nodes: int, degree: int) -> list[float]:
    """Rukh's milliseconds on the large graph, and then PyG's figures over Rukh's."""
    torch.manual_seed(0)
    large = batch_on(kind, *power_law_graph(nodes, degree))
    pair = trainers(kind, large)
    plain, ours = median_seconds(pair, large, 2 * ROUNDS + 1, is_new=False)
    figures = [1000 * ours, plain / ours, pair[0].peak_bytes(large) / pair[1].peak_bytes(large)]
    for size in (18, 40), (40, 150):
        small = small_graphs(kind, *size)
        plain, ours = median_seconds(trainers(kind, small), small, 30 * ROUNDS, is_new=True)
        figures.append(plain / ours)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=LAYERS, help=f"of {', '.join(LAYERS)}")
    parser.add_argument("--nodes", type=int, default=30_000, help="each has 10 edges")
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(LAYERS):
        parser.error(f"there is no model {', '.join(sorted(unknown))}")

    print("| Layer | Rukh, ms | Speed | Memory | 32 x 40 edges | 32 x 150 edges |")
    print("|---" * 6 + "|")
    ratios = []
    for kind in options.kinds:
        milliseconds, *own = measure(kind, options.nodes, 10)
        ratios.append(own)
        print(f"| {kind} | {milliseconds:.0f} |", *(f"{each:.2f}x |" for each in own), flush=True)
    means = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print("| Geometric mean | |", *(f"{each:.2f}x |" for each in means))


if __name__ == "__main__":
    main()
