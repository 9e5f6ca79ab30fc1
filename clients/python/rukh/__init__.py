"""Sparse products and graph operations for PyTorch, with gradients."""

from importlib.metadata import version

from . import distributed, nn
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
    "sampled_addmm",
    "sddmm",
    "spmm",
]
