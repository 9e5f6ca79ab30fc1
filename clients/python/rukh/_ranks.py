"""Makes the ranks of torch.distributed fail together, so that none waits for one that has left."""

import contextlib
import zlib
from collections.abc import Iterator
from typing import Any

import torch
import torch.distributed as dist

_INPUT_ERRORS = ValueError, TypeError, NotImplementedError


@contextlib.contextmanager
def together(group: Any, what: str = "the arguments") -> Iterator[list[object]]:
    """If the block raises on one rank, this raises on all. The block may not communicate.

    So it does if the ranks differ in what they append to the list, which `what` names.
    """
    alike: list[object] = []
    try:
        yield alike
    except Exception as error:
        kind = next((kind for kind in _INPUT_ERRORS if isinstance(error, kind)), RuntimeError)
        _compare(group, kind, str(error))
        raise
    outcomes = _compare(group, None, repr(alike))
    for rank, (failure, text) in enumerate(outcomes):
        if failure is not None:
            raise failure(f"on rank {rank}: {text}")
    for rank, (_, text) in enumerate(outcomes):
        if text != outcomes[0][1]:
            raise ValueError(
                f"{what} differ among the ranks: rank 0 has {outcomes[0][1]}, rank {rank} {text}"
            )


def _compare(group: Any, failure: type[Exception] | None, text: str) -> list[Any]:
    """Each rank's failure and text, or nothing if all agree. That takes one small reduction."""
    digest = zlib.crc32(text.encode(errors="replace"))
    device = "cuda" if dist.get_backend(group) == "nccl" else "cpu"
    extremes = torch.tensor([failure is not None, digest, -digest], device=device)
    dist.all_reduce(extremes, dist.ReduceOp.MAX, group)
    any_failed, largest, least = extremes.tolist()
    if not any_failed and largest == -least:
        return []
    outcomes: list[Any] = [None] * dist.get_world_size(group)
    dist.all_gather_object(outcomes, (failure, text), group)
    return outcomes
