"""Runs the layers of a PyTorch Geometric model on Rukh. It needs torch_geometric 2.6 or later."""

from typing import Any, TypeVar

import torch

Model = TypeVar("Model", bound=torch.nn.Module)


class Report(dict[str, str | None]):
    """For the name of each message-passing layer, why PyG runs it, or None if Rukh does."""

    def __str__(self) -> str:
        return "\n".join(
            f"{name or 'the model'}: {'Rukh' if reason is None else f'PyG, since {reason}'}"
            for name, reason in self.items()
        )


def accelerate(model: Model, *, small_graphs: bool = False) -> Model:
    """Makes the model's layers run on Rukh, in place, and returns the model.

    Its parameters, its state, its arguments, its results and their gradients stay PyG's. A layer or
    a call that Rukh cannot serve runs PyG's own code, and `report` says why.

    Args:
        model: Any module that is or contains layers of PyG.
        small_graphs: Also serve graphs that would not repay their plans in one step.
    """
    _check_model(model)
    served = _served_classes()
    for layer in model.modules():
        if type(layer) in served:
            served[type(layer)].adopt(layer, small_graphs)
    return model


def report(model: torch.nn.Module) -> Report:
    """Which layers run on Rukh. For a layer that has been called, it tells of the latest call."""
    from torch_geometric.nn import MessagePassing

    from ._base import Accelerated

    _check_model(model)
    reasons = Report()
    for name, layer in model.named_modules():
        if isinstance(layer, Accelerated):
            reasons[name] = layer.unserved_option() or layer.unserved_call
        elif type(layer) in _served_classes():
            reasons[name] = "it has not been given to accelerate"
        elif isinstance(layer, MessagePassing):
            reasons[name] = f"Rukh has no {type(layer).__name__}"
    return reasons


def _served_classes() -> dict[type, Any]:
    """For each of PyG's classes, and each of Rukh's own, the one that a layer becomes."""
    # Importing PyG takes seconds.
    from . import _aggregation as sums
    from . import _attention as attention
    from ._relations import RGCNConv

    classes = [
        *(sums.GCNConv, sums.SGConv, sums.APPNP, RGCNConv),
        *(sums.SAGEConv, sums.GINConv, sums.GINEConv, sums.GraphConv),
        *(attention.GATConv, attention.GATv2Conv, attention.TransformerConv),
    ]
    return {original: each for each in classes for original in (each, each.__bases__[-1])}


def _check_model(model: torch.nn.Module) -> None:
    if not isinstance(model, torch.nn.Module):
        raise TypeError(f"model is a {type(model).__name__}, not a torch.nn.Module")
