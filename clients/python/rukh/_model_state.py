"""Loads a model's state as files hold it, after checks that PyTorch makes only while it copies."""

from collections.abc import Collection, Mapping
from typing import Any

from torch import Tensor
from torch.nn import Module, Parameter

_NAMES_SHOWN = 4


def load(model: Module, state: Mapping[str, Any], resizable: Collection[str]) -> None:
    """The keys in `resizable` have been checked, and may have other shapes than the model's."""
    own = model.state_dict(keep_vars=True)
    whole = _without_masks(state, own)
    ties = _ties(own)
    # Safetensors stores a tied tensor under one of its names.
    for keys in ties:
        if stored := [whole[key] for key in keys if key in whole]:
            whole.update({key: stored[0] for key in keys if key not in whole})
    _check(whole, own, resizable)
    assign = any(isinstance(tensor, Tensor) and tensor.is_meta for tensor in own.values())
    if assign:
        _check_that_all_leave_meta(model, own)
        # A parameter is assigned as it is, so its names stay tied.
        for keys in ties:
            if isinstance(parameter := own[keys[0]], Parameter):
                tied = Parameter(whole[keys[0]].detach(), parameter.requires_grad)
                whole.update(dict.fromkeys(keys, tied))
    # The model's dictionary carries the versions of its modules, which safetensors drops.
    own.update(whole)
    model.load_state_dict(own, assign=assign)


def _without_masks(state: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A layer that torch.nn.utils.prune left dense has a mask, which a fresh one lacks."""
    whole = dict(state)
    for key in own:
        if key not in whole and key + "_orig" in whole and key + "_mask" in whole:
            original = whole.pop(key + "_orig")
            whole[key] = original * whole.pop(key + "_mask").to(original.dtype)
    return whole


def _ties(own: Mapping[str, Any]) -> list[list[str]]:
    keys_of: dict[int, list[str]] = {}
    for key, tensor in own.items():
        if isinstance(tensor, Tensor):
            keys_of.setdefault(id(tensor), []).append(key)
    return [keys for keys in keys_of.values() if len(keys) > 1]


def _check(state: Mapping[str, Any], own: Mapping[str, Any], resizable: Collection[str]) -> None:
    faults = []
    if missing := [key for key in own if key not in state]:
        faults.append(f"the state lacks {_some(missing)}")
    if unexpected := [key for key in state if key not in own]:
        faults.append(f"the model lacks {_some(unexpected)}")
    if faults:
        raise ValueError(", and ".join(faults))
    for key, tensor in own.items():
        if not isinstance(tensor, Tensor):
            continue
        stored = state[key]
        if not isinstance(stored, Tensor):
            raise TypeError(f"the state's {key} is a {type(stored).__name__}, not a tensor")
        if stored.is_meta and not tensor.is_meta:
            raise ValueError(f"the state's {key} is on the meta device, so it has no elements")
        if key not in resizable and stored.shape != tensor.shape:
            raise ValueError(
                f"the state's {key} is {list(stored.shape)}, but must be {list(tensor.shape)}"
            )


def _check_that_all_leave_meta(model: Module, own: Mapping[str, Any]) -> None:
    left = [key for key, buffer in model.named_buffers() if buffer.is_meta and key not in own]
    if left:
        raise ValueError(
            f"no state holds {_some(left)}, which would stay on the meta device; "
            "build those buffers on another device"
        )


def _some(keys: list[str]) -> str:
    others = len(keys) - _NAMES_SHOWN
    return ", ".join(keys[:_NAMES_SHOWN]) + (f" and {others} more" if others > 0 else "")
