from pathlib import Path

import pytest
import torch
from reference import torchrun

from rukh.distributed import balanced_bounds


@pytest.mark.parametrize("processes", [2, 3])
def test_ranks_match_one_process(processes):
    result = torchrun(processes, Path(__file__).with_name("on_each_rank.py"))
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("agreed") == processes


@pytest.mark.parametrize(
    ("degrees", "ranks", "bounds"),
    [
        ([6, 1, 1, 1, 1, 1, 1], 2, [0, 1, 7]),
        ([1, 1, 9, 1], 2, [0, 2, 4]),
        ([2, 2, 2], 1, [0, 3]),
        ([5], 3, [0, 0, 1, 1]),
        ([0, 0, 0, 0], 2, [0, 2, 4]),
    ],
)
def test_bounds_balance_the_entries(degrees, ranks, bounds):
    assert balanced_bounds(torch.tensor(degrees), ranks) == bounds
