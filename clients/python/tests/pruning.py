"""What the tests of pruned models share."""

from collections import Counter

import torch

import rukh
from rukh.nn import SparseLinear


def zero_most(model, sparsity=0.8):
    for parameter in model.parameters():
        if parameter.dim() == 2:
            places = torch.randperm(parameter.numel())[: round(sparsity * parameter.numel())]
            parameter.data.view(-1)[places] = 0
    return model


def sparsify(model):
    """The tests' layers are too small to gain."""
    return rukh.nn.sparsify(model, min_size=0)


def sparse_names(model):
    modules = model.named_modules(remove_duplicate=False)
    return [name for name, module in modules if isinstance(module, SparseLinear)]


def with_operators(function):
    """The function's result, and how often it called each of Rukh's operators."""
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        result = function()
    names = (event.name for event in profile.events())
    return result, Counter(name for name in names if name.startswith("rukh::"))
