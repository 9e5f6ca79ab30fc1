"""A model's dense layers: what they compute with, and whether another module can stand in."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import Module, Parameter
from torch.nn.utils import parametrize, prune

from ._checks import _FLOATS

# Known by its name, so that transformers need not be imported.
_CONV1D = "transformers.pytorch_utils", "Conv1D"
_OWN_TENSORS = {name + ending for name in ("weight", "bias") for ending in ("", "_orig", "_mask")}


@dataclass
class DenseLayer:
    module: Module
    names: list[str] = field(default_factory=list)  # A layer that is used twice has two.
    obstacle: str | None = None  # Why it must stay dense.

    def weight(self) -> Tensor:
        """As [out_features, in_features]."""
        weight = _current(self.module, "weight")
        return weight if isinstance(self.module, torch.nn.Linear) else weight.t()

    def bias(self) -> Parameter | None:
        """The layer's own parameter if it has one, so that a tied bias stays tied."""
        if self.module.bias is None:
            return None
        bias = _current(self.module, "bias")
        return bias if isinstance(bias, Parameter) else Parameter(bias, bias.requires_grad)


def find(model: Module) -> list[DenseLayer]:
    """Each Linear and Conv1D, once."""
    layers: dict[Module, DenseLayer] = {}
    shared = _with_shared_weights(model)
    for name, module in model.named_modules(remove_duplicate=False):
        if not any(map(_is_dense_layer, type(module).__mro__)):
            continue
        if module not in layers:
            obstacle = "has a tied weight" if module in shared else _obstacle(module)
            layers[module] = DenseLayer(module, obstacle=obstacle)
        layers[module].names.append(name)
    for module in model.modules():
        # It never calls this layer, but reads its weight.
        if isinstance(module, torch.nn.MultiheadAttention) and module.out_proj in layers:
            layers[module.out_proj].obstacle = "is a MultiheadAttention's out_proj"
    return list(layers.values())


def _is_dense_layer(kind: type) -> bool:
    return kind is torch.nn.Linear or (kind.__module__, kind.__name__) == _CONV1D


def _current(module: Module, name: str) -> Tensor:
    """What the next call would compute with. It requires a gradient if its source does."""
    with torch.enable_grad():
        # The attribute that torch.nn.utils.prune keeps is that of the last call.
        if hasattr(module, name + "_orig") and hasattr(module, name + "_mask"):
            original = module.get_parameter(name + "_orig")
            return original * module.get_buffer(name + "_mask").to(original.dtype)
        tensor: Tensor = getattr(module, name)
        return tensor


def _obstacle(module: Module) -> str | None:
    if not _is_dense_layer(parametrize.type_before_parametrizations(module)):
        return "is of a subclass"
    if "forward" in vars(module) or _has_hooks(module):
        return "has hooks"
    tensors = _own_tensors(module)
    children = {name for name, _ in module.named_children()}
    if tensors.keys() - _OWN_TENSORS or children - {"parametrizations"}:
        return "holds more than a weight and a bias"
    if not all(_is_plain(each) and each.dtype in _FLOATS for each in module.parameters()):
        return "is not of plain floating-point tensors"
    return None


def _has_hooks(module: Module) -> bool:
    """PyTorch has no public list of hooks. They are the functions in a module's dictionaries."""
    dictionaries = [each for each in vars(module).values() if isinstance(each, dict)]
    entries = itertools.chain.from_iterable(each.values() for each in dictionaries)
    harmless = Module, prune.BasePruningMethod
    return any(callable(entry) and not isinstance(entry, harmless) for entry in entries)


def _own_tensors(module: Module) -> dict[str, Tensor]:
    parameters = module.named_parameters(recurse=False, remove_duplicate=False)
    return {**dict(parameters), **dict(module.named_buffers(recurse=False, remove_duplicate=False))}


def _is_plain(tensor: Tensor) -> bool:
    return type(tensor) in (Tensor, Parameter) and tensor.layout == torch.strided


def _with_shared_weights(model: Module) -> set[Module]:
    """The modules whose weight lies where another tensor of the model does."""
    users: dict[torch.UntypedStorage, list[tuple[range, Module, str]]] = defaultdict(list)
    for module in model.modules():
        for name, tensor in _own_tensors(module).items():
            if _is_plain(tensor):
                users[tensor.untyped_storage()].append((_bytes_of(tensor), module, name))
    shared = {place for group in users.values() for place in _overlapping(group)}
    return {module for module in model.modules() if shared & set(_places_of_weight(module))}


def _bytes_of(tensor: Tensor) -> range:
    axes = zip(tensor.shape, tensor.stride(), strict=True)
    first = int(tensor.storage_offset())
    end = first + 1 + sum((length - 1) * stride for length, stride in axes)
    return range(first * tensor.itemsize, end * tensor.itemsize)


def _overlapping(group: list[tuple[range, Module, str]]) -> Iterator[tuple[Module, str]]:
    """Tensors that only lie side by side in one storage, as a loaded file's may, are not tied."""
    furthest: tuple[range, Module, str] | None = None
    for user in sorted(group, key=lambda user: user[0].start):
        if furthest is not None and user[0].start < furthest[0].stop:
            yield from (user[1:], furthest[1:])
        if furthest is None or user[0].stop > furthest[0].stop:
            furthest = user


def _places_of_weight(module: Module) -> list[tuple[Module, str]]:
    if parametrize.is_parametrized(module, "weight"):
        originals = module.get_submodule("parametrizations.weight")
        return [(originals, name) for name in _own_tensors(originals)]
    return [(module, "weight"), (module, "weight_orig")]
