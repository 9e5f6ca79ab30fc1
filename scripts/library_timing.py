"""Calls librocsparse.so from Python, and times calls against each other in one process."""

import ctypes
import time
from collections.abc import Callable, Sequence
from typing import Any

Pointer = ctypes.c_void_p
Long = ctypes.c_int64
Call = Callable[[], object]

F32, I32, NO_TRANSPOSE, TRANSPOSE = 151, 2, 111, 112


def address(array: Any) -> Pointer:
    return Pointer(array.ctypes.data)


class Library:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.rukh_last_error.restype = ctypes.c_char_p
        self.handle = Pointer()
        self.call("create_handle", ctypes.byref(self.handle))

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self.library, f"rocsparse_{name}")(*arguments) != 0:
            raise RuntimeError(self.library.rukh_last_error().decode())


def seconds_of(call: Call, round_seconds: float) -> float:
    call()
    start = time.perf_counter()
    count = 0
    while (elapsed := time.perf_counter() - start) < round_seconds or count == 0:
        call()
        count += 1
    return elapsed / count


def best_seconds(calls: Sequence[Call], rounds: int, round_seconds: float) -> list[float]:
    """The calls take turns, so that they meet the same machine, and each keeps its best round."""
    times = [[seconds_of(call, round_seconds) for call in calls] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]
