"""Sparse products and graph operations for PyTorch, with gradients."""

from importlib.metadata import version

# The private modules register their rules with the operators.
from . import _batching, _second_derivatives, distributed, nn, pyg  # noqa: F401
from .functional import attention, edge_softmax, gsddmm, gspmm, sddmm, spmm
from .graph import Graph
from .sparse import addmm, sampled_addmm

__version__ = version("rukh")
__all__ = [
    "Graph",
    "addmm",
    "attention",
    "distributed",
    "edge_softmax",
    "gsddmm",
    "gspmm",
    "nn",
    "pyg",
    "sampled_addmm",
    "sddmm",
    "spmm",
]
