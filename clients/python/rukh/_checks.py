"""Checks of arguments, in the caller's names and types. The library's would use its own."""

from collections.abc import Collection

import torch
from torch import Tensor

from . import _abi
from .graph import Graph

_FLOATS = (torch.float32, torch.float64, torch.float16, torch.bfloat16)
MAX_AXES = 8


def choice(name: str, chosen: str, choices: Collection[str]) -> None:
    if chosen not in choices:
        raise ValueError(f"{name} is {chosen!r}, not one of {', '.join(choices)}")


def graph(name: str, argument: Graph) -> None:
    if not isinstance(argument, Graph):
        raise TypeError(f"{name} is a {type(argument).__name__}, not a rukh.Graph")


def dense(name: str, argument: Tensor) -> None:
    if not isinstance(argument, Tensor):
        raise TypeError(f"{name} is a {type(argument).__name__}, not a tensor")
    if argument.layout != torch.strided:
        raise TypeError(f"{name} is {argument.layout}, but must be dense")


def floats(name: str, argument: Tensor) -> None:
    dense(name, argument)
    if argument.dtype not in _FLOATS:
        error = NotImplementedError if argument.dtype in _abi.DATA_TYPES else TypeError
        raise error(f"{name} is {argument.dtype}, not one of {', '.join(map(str, _FLOATS))}")


def operand(name: str, argument: Tensor, graph: Graph, target: str | None, axis: int = 0) -> None:
    """That axis of an operand counts its target, if it has one."""
    floats(name, argument)
    if argument.device != graph.device:
        raise ValueError(f"{name} is on {argument.device}, but the graph is on {graph.device}")
    shape = argument.shape
    if len(shape) > MAX_AXES:
        raise ValueError(f"{name} is {list(shape)}, but its rank must be at most {MAX_AXES}")
    if target is None:
        return
    if target == "e":
        count, what = graph.num_edges, "entries (edges)"
    elif target == "u":
        count, what = graph.size[0], "columns (sources)"
    else:
        count, what = graph.size[1], "rows (destinations)"
    if not shape or shape[axis] != count:
        raise ValueError(f"{name} is {list(shape)}, but the graph has {count} {what}")


def features(op: str, lhs: Tensor, rhs: Tensor) -> None:
    """The axes after the first broadcast, except for the one that dot sums over."""
    left, right = lhs.shape[1:], rhs.shape[1:]
    # PyTorch 2.8 cannot compile a zip of unequal lengths.
    pairs = [(left[axis], right[axis]) for axis in range(-min(len(left), len(right)), 0)]
    if op == "dot" and (left[-1] if left else 1) != (right[-1] if right else 1):
        fault = "dot needs the same last axis in both"
    elif any(a != b and a != 1 and b != 1 for a, b in pairs):
        fault = "their axes after the first must broadcast"
    else:
        return
    raise ValueError(
        f"lhs_data is {list(lhs.shape)} and rhs_data is {list(rhs.shape)}, but {fault}"
    )
