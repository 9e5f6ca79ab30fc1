"""Times a training step of the graph attention network with Rukh, plain PyTorch and DGL.

Each library has a process of its own, since DGL 2.3 needs an older PyTorch. They take turns on the
same data, and each keeps its median step. A ratio is the peer's figure over Rukh's.
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from gat import NEGATIVE_SLOPE, Block, Network, Size, plain_block, rukh_block
from graphs import CLASSES, FEATURES, Task, read_graph, task_on
from torch import Tensor

DROPOUT = 0.6
ROUNDS = 7
STEPS_A_ROUND = {"whole": 3, "sampled": 20}
BATCH_NODES = 1024
FAN_OUT = 10

# The features, the labels, and the edges and the size of each layer's block.
Batch = tuple[Tensor, Tensor, list[tuple[Tensor, Size]]]


def dgl_block(edge_index: Tensor, size: Size) -> Block:
    """The operations of DGL's GATConv, with 32-bit indices."""
    import dgl

    graph = dgl.create_block(tuple(edge_index), *size, idtype=torch.int32)

    def attend(q: Tensor, k: Tensor, v: Tensor, dropout: float) -> Tensor:
        scores = torch.nn.functional.leaky_relu(dgl.ops.u_add_v(graph, k, q), NEGATIVE_SLOPE)
        weights = torch.nn.functional.dropout(dgl.ops.edge_softmax(graph, scores), dropout)
        out: Tensor = dgl.ops.u_mul_e_sum(graph, v, weights)
        return out

    return Block(size[1], attend)


LIBRARIES = {"Rukh": rukh_block, "PyTorch": plain_block, "DGL": dgl_block}


def sampled_block(edge_index: Tensor, nodes: int, seeds: Tensor) -> tuple[Tensor, Tensor]:
    """Up to FAN_OUT edges into each seed, and the block's sources, which start with the seeds."""
    numbers = torch.full((nodes,), -1)
    numbers[seeds] = torch.arange(len(seeds))
    sources, destinations = edge_index[:, numbers[edge_index[1]] >= 0]
    order = (numbers[destinations] + torch.rand(len(sources), dtype=torch.float64)).argsort()
    sources, destinations = sources[order], numbers[destinations[order]]
    is_kept = torch.arange(len(order)) - torch.searchsorted(destinations, destinations) < FAN_OUT
    sources, destinations = sources[is_kept], destinations[is_kept]
    others = sources[numbers[sources] < 0].unique()
    numbers[others] = len(seeds) + torch.arange(len(others))
    return torch.stack([numbers[sources], destinations]), torch.cat([seeds, others])


def batches_of(task: Task, mode: str) -> list[Batch]:
    nodes = len(task.labels)
    if mode == "whole":
        return [(task.features, task.labels, [(task.edge_index, (nodes, nodes))])]
    batches: list[Batch] = []
    for _ in range(STEPS_A_ROUND[mode]):
        seeds = torch.randperm(nodes)[:BATCH_NODES]
        second, middle = sampled_block(task.edge_index, nodes, seeds)
        first, inputs = sampled_block(task.edge_index, nodes, middle)
        blocks = [(first, (len(inputs), len(middle))), (second, (len(middle), len(seeds)))]
        batches.append((task.features[inputs], task.labels[seeds], blocks))
    return batches


class Trainer:
    def __init__(self, make_block: Callable[[Tensor, Size], Block], dropout: float) -> None:
        torch.manual_seed(0)
        self.make_block = make_block
        self.network = Network(FEATURES, CLASSES, dropout)
        self.optimiser = torch.optim.Adam(self.network.parameters(), lr=0.01)
        self.kept: list[Block] = []

    def step(self, batch: Batch) -> float:
        """A whole graph is built once. Sampled blocks are built in each step."""
        features, labels, graphs = batch
        blocks = self.kept or [self.make_block(*graph) for graph in graphs]
        if len(graphs) == 1:
            self.kept = blocks
        self.optimiser.zero_grad()
        logits = self.network(blocks[0], blocks[-1], features)
        loss = torch.nn.functional.cross_entropy(logits, labels)
        loss.backward()
        self.optimiser.step()
        return loss.item()


def mebibytes(field: str) -> float:
    (kibibytes,) = re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) / 1024


def serve(library: str, mode: str, file: Path) -> None:
    """Answers each line of the input with the figures of a round."""
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    batches: list[Batch] = torch.load(file)
    make_block = LIBRARIES[library]
    # A step on one node loads the library's code, which is not to count as the step's memory.
    one_loop = (torch.zeros(2, 1, dtype=torch.int64), (1, 1))
    Trainer(make_block, DROPOUT).step((batches[0][0][:1], batches[0][1][:1], [one_loop]))
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = mebibytes("VmRSS")

    trainer = Trainer(make_block, DROPOUT)
    for request in sys.stdin:
        if request.strip() == "loss":
            exact = Trainer(make_block, 0.0)
            print(json.dumps([exact.step(batches[0]) for _ in range(2)][-1]), flush=True)
            continue
        seconds = []
        for step in range(STEPS_A_ROUND[mode]):
            start = time.perf_counter()
            trainer.step(batches[step % len(batches)])
            seconds.append(time.perf_counter() - start)
        print(json.dumps({"seconds": seconds, "peak": mebibytes("VmHWM") - before}), flush=True)


def ask(server: "subprocess.Popen[str]", request: str) -> Any:
    assert server.stdin and server.stdout
    time.sleep(0.25)  # The last library's threads spin for 0.2 s after their work.
    print(request, file=server.stdin, flush=True)
    if not (answer := server.stdout.readline()):
        raise SystemExit(f"this process failed: {server.args!r}")
    return json.loads(answer)


def compare(pythons: dict[str, str], mode: str, file: Path) -> list[str]:
    """The cells of the times, and those of the peak memory."""
    servers = {
        library: subprocess.Popen(
            [python, __file__, "--serve", library, mode, str(file)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "DGLBACKEND": "pytorch"},
        )
        for library, python in pythons.items()
    }
    rounds = [[ask(server, "round") for server in servers.values()] for _ in range(1 + ROUNDS)]
    losses = {library: ask(server, "loss") for library, server in servers.items()}
    for server in servers.values():
        server.communicate()
    if not all(math.isclose(loss, losses["Rukh"], rel_tol=1e-4) for loss in losses.values()):
        raise SystemExit(f"without dropout, the losses of the second step differ: {losses}")

    by_library = list(zip(*rounds[1:], strict=True))
    times = [1000 * statistics.median(s for r in own for s in r["seconds"]) for own in by_library]
    peaks = [own[-1]["peak"] for own in by_library]
    cells = []
    for ours, *peers in (times, peaks):
        cells += [f"{ours:.3g}", *(f"{peer / ours:.2f}x" for peer in peers)]
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", type=Path, help="square Matrix Market files")
    parser.add_argument(
        "--dgl-python", help="a Python that has DGL and SciPy; else DGL is left out"
    )
    parser.add_argument("--serve", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve(options.serve[0], options.serve[1], Path(options.serve[2]))
    if not options.graphs:
        parser.error("name at least one graph")

    pythons = {"Rukh": sys.executable, "PyTorch": sys.executable}
    if options.dgl_python:
        pythons["DGL"] = options.dgl_python
    peers = list(pythons)[1:]
    columns = ["Graph", "Step", "Rukh, ms", *peers, "Rukh, MiB", *peers]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "batches.pt")
        for path in options.graphs:
            torch.manual_seed(0)
            task = task_on(*read_graph(path))
            for mode in STEPS_A_ROUND:
                torch.save(batches_of(task, mode), file)
                cells = [path.name.split(".")[0], mode, *compare(pythons, mode, file)]
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
