"""Defines an operator in torch.ops.rukh, and gives its rules to autograd and to torch.func."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

Kernel = Callable[..., Any]

# A replay would use the plan of the graph that was recorded, for any graph of its size.
_TAGS = (torch.Tag.pt2_compliant_tag, torch.Tag.cudagraph_unsafe)

# torch.func refuses an operator's own autograd, so there each operator runs as one of these.
_functions: dict[str, Any] = {}
_vmap_rules: dict[str, Kernel] = {}
_callers: dict[str, Kernel] = {}


def define(name: str, schema: str, kernel: Kernel, fake: Kernel) -> Kernel:
    """Returns the function that calls the operator. A tracer runs `fake` in place of `kernel`."""
    torch.library.define(f"rukh::{name}", schema, tags=_TAGS)
    torch.library.impl(f"rukh::{name}", "default", kernel)
    torch.library.register_fake(f"rukh::{name}", fake)
    operator = getattr(torch.ops.rukh, name).default

    def call(first: Tensor, *rest: Any) -> Any:
        if in_forward_mode(first):  # PyTorch would take such a derivative for zero.
            raise NotImplementedError("rukh's graph operations have no forward-mode derivatives")
        if torch.is_grad_enabled() and _has_wrapper((first, *rest)) and name in _functions:
            return _functions[name].apply(first, *rest)
        return operator(first, *rest)

    _callers[name] = call
    return call


def register_autograd(name: str, backward: Kernel, setup_context: Kernel) -> None:
    """As `torch.library.register_autograd`, but the rules also serve torch.func."""
    torch.library.register_autograd(f"rukh::{name}", backward, setup_context=setup_context)
    operator = getattr(torch.ops.rukh, name).default

    def setup_if_recorded(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        if any(ctx.needs_input_grad):
            setup_context(ctx, inputs, output)

    methods: dict[str, Kernel] = {
        "forward": lambda *arguments: operator(*arguments),
        "setup_context": setup_if_recorded,
        "backward": backward,
        "vmap": lambda *arguments: _vmap_rules[name](_callers[name], *arguments),
    }
    namespace = {key: staticmethod(method) for key, method in methods.items()}
    _functions[name] = type(f"rukh_{name}", (torch.autograd.Function,), namespace)


def register_vmap(name: str, rule: Kernel) -> None:
    """As `torch.library.register_vmap`, but the rule's first argument is what it must call."""
    # An operator's own rule runs inside the dispatcher, where no Function can be applied.
    operator = getattr(torch.ops.rukh, name).default
    torch.library.register_vmap(f"rukh::{name}", functools.partial(rule, operator))
    _vmap_rules[name] = rule


def _has_wrapper(arguments: Sequence[object]) -> bool:
    """Whether torch.func has wrapped one of them. Dynamo cannot trace the question."""
    if torch.compiler.is_dynamo_compiling():
        return False
    for argument in arguments:
        if isinstance(argument, Tensor) and torch.func.debug_unwrap(argument) is not argument:
            return True
    return False


def in_forward_mode(tensor: Tensor) -> bool:
    """Only then does unpacking make a view. Testing the tangents would miss an enclosing jvp's."""
    return forward_ad.unpack_dual(tensor).primal is not tensor


def in_transform(*arguments: object) -> bool:
    """Whether one of them, or a tensor that is made now, would hide its memory in a wrapper."""
    return _has_wrapper((torch.empty(0, device="cpu"), *arguments))


class _Unwrapped(torch.autograd.Function):
    """torch.func suspends its transforms for the forward pass of a Function."""

    @staticmethod
    def forward(check: Kernel, *arguments: Any) -> None:
        check(*arguments)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        pass

    @staticmethod
    def vmap(*_arguments: Any) -> None:
        raise NotImplementedError("vmap cannot batch a pattern's offsets or indices")


def check_unwrapped(check: Kernel, *arguments: Any) -> None:
    """Runs a check that reads the memory of its arguments."""
    if in_transform(*arguments):
        _Unwrapped.apply(check, *arguments)
    else:
        check(*arguments)
