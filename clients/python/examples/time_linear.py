"""Times a layer that is 90% sparse against the dense layer, in inference on the CPU."""

import statistics
import time

import torch
from torch import Tensor

from rukh.nn import SparseLinear

SHAPES = (768, 768), (768, 3072), (3072, 768)
TOKENS = 16, 64, 256, 1024, 2048
DENSITY = 0.1
ROUNDS, SECONDS = 3, 0.05


def median_seconds(layer: torch.nn.Module, x: Tensor) -> float:
    times: list[float] = []
    end = time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end or len(times) < 4:
        layer(x)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def speedup(dense: torch.nn.Linear, sparse: SparseLinear, tokens: int) -> str:
    """The layers take turns, and each keeps its best round."""
    x = torch.randn(tokens, dense.in_features)
    torch.testing.assert_close(sparse(x), dense(x))
    rounds = [(median_seconds(dense, x), median_seconds(sparse, x)) for _ in range(ROUNDS)]
    of_dense, of_sparse = map(min, zip(*rounds, strict=True))
    return f"{of_dense / of_sparse:.1f}"


@torch.inference_mode()
def main() -> None:
    torch.manual_seed(0)
    print("| Features |", " | ".join(map(str, TOKENS)), "|\n" + "|---" * (len(TOKENS) + 1) + "|")
    for inputs, outputs in SHAPES:
        dense = torch.nn.Linear(inputs, outputs)
        dense.weight.mul_(torch.rand(outputs, inputs) < DENSITY)
        sparse = SparseLinear.from_dense(dense.weight, dense.bias)
        cells = (speedup(dense, sparse, tokens) for tokens in TOKENS)
        print("|", " | ".join([f"{inputs} to {outputs}", *cells]), "|")


if __name__ == "__main__":
    main()
