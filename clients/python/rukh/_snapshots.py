"""What was made from index tensors that others may write to, kept until their content changes.

A version counter cannot tell: it misses writes through `.data`, and it counts the equal values
that DistributedDataParallel writes to every buffer at every step.
"""

import ctypes
import weakref
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

Made = TypeVar("Made")

_memcmp = ctypes.CDLL(None).memcmp
_memcmp.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t


class _Snapshot(NamedTuple):
    copies: list[Tensor]
    made: Any


_snapshots: weakref.WeakKeyDictionary[torch.UntypedStorage, dict[Hashable, _Snapshot]]
_snapshots = weakref.WeakKeyDictionary()


def is_capturing(device: torch.device) -> bool:
    if device.type != "cuda":
        return False
    with torch.cuda.device(device):
        return torch.cuda.is_current_stream_capturing()


def current(
    make: Callable[..., Made], arrays: Sequence[Tensor], *rest: Hashable, most_kept: int = 0
) -> Made:
    """`make(*arrays, *rest)`, which is kept for as long as the first array's storage.

    If that storage has more than `most_kept` such results, the oldest goes. 0 keeps them all.
    """
    first = arrays[0]
    kept = _snapshots.setdefault(first.untyped_storage(), {})
    # The tensors of a loaded file may share one storage.
    key = make, first.storage_offset(), *rest
    snapshot = kept.get(key)
    if snapshot is None or not _are_equal(arrays, snapshot.copies):
        if is_capturing(first.device):
            raise RuntimeError("a new pattern cannot be checked in a capture; run the call before")
        copies = [array.clone(memory_format=torch.contiguous_format) for array in arrays]
        snapshot = kept[key] = _Snapshot(copies, make(*copies, *rest))
        if 0 < most_kept < len(kept):
            kept.pop(next(iter(kept)), None)
    made: Made = snapshot.made
    return made


def _are_equal(arrays: Sequence[Tensor], copies: Sequence[Tensor]) -> bool:
    pairs = list(zip(arrays, copies, strict=True))
    for array, copy in pairs:
        if (array.shape, array.dtype, array.device) != (copy.shape, copy.dtype, copy.device):
            return False
    device = arrays[0].device
    if device.type == "cpu" and not is_capturing(device):
        return all(_have_equal_bytes(array.contiguous(), copy) for array, copy in pairs)
    are_equal = torch.stack([(array == copy).all() for array, copy in pairs]).all()
    if is_capturing(device):
        # A replay cannot plan again, so it must fail rather than use the old pattern. If the
        # pattern has changed, this index is out of bounds, which is an assertion on the device.
        are_equal.view(1).gather(0, (~are_equal).long().view(1))
        return True
    return bool(are_equal)


def _have_equal_bytes(first: Tensor, second: Tensor) -> bool:
    # torch.equal takes an element at a time.
    return first.nbytes == 0 or not _memcmp(first.data_ptr(), second.data_ptr(), first.nbytes)
