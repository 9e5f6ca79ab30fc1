"""The weight of a SparseLinear, for models that read a layer's `weight` as that of a Linear."""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor

# An empty tensor of the weight's shape answers the first, and its source the second.
_OF_SHAPE = {"shape", "size", "dim", "ndim", "ndimension", "numel", "nelement", "__len__", "nbytes"}
_OF_SOURCE = {
    *("dtype", "is_floating_point", "is_complex", "element_size", "itemsize", "requires_grad"),
    *("device", "get_device", "is_cpu", "is_cuda", "is_meta"),
    *("layout", "is_sparse", "is_sparse_csr", "is_nested", "is_quantized"),
    *("new_empty", "new_full", "new_ones", "new_tensor", "new_zeros"),
}
# These take only the type and the device of their second argument.
_CONVERSIONS = {"to", "type_as"}
# The other writes have a name that ends in one underscore.
_WRITES = {
    *("__set__", "__setitem__", "__iadd__", "__isub__", "__imul__", "__idiv__", "__itruediv__"),
    *("__ifloordiv__", "__imod__", "__ipow__"),
}
# On a temporary, these would dangle, or never see a gradient.
_OF_STORED_TENSORS = {
    *("data_ptr", "storage", "untyped_storage", "__dlpack__"),
    *("grad", "register_hook", "register_post_accumulate_grad_hook", "retain_grad"),
}
_NO_ELEMENTS = torch.empty(0, device="meta")

ADVICE = "use the layer's values, or the copy that to_dense() gives"


class LazyWeight(Tensor):
    """A tensor that is built for each operation that reads its elements, and refuses writes.

    It lies on the meta device, so that code which bypasses `__torch_function__` finds no elements
    rather than wrong ones.
    """

    _shaped: Tensor
    _source: Tensor
    _build: Callable[[], Tensor]

    @classmethod
    def of(cls, source: Tensor, shape: tuple[int, ...], build: Callable[[], Tensor]) -> Tensor:
        """`build` gives a tensor of `shape`, with the type and the device of `source`."""
        # An autograd.Function bypasses __torch_function__. With this, its backward pass fails on
        # the meta device, and does not lose the gradient. The compiler cannot trace such a tensor.
        trains = source.requires_grad and not torch.compiler.is_compiling()
        shaped = torch.empty(shape, dtype=source.dtype, device="meta", requires_grad=trains)
        if type(shaped) is Tensor:
            weight = shaped.as_subclass(cls)
        else:
            # A tracer's fake tensor cannot change its class, and only this constructor makes none.
            weight = torch.nn.Parameter.__new__(cls, _NO_ELEMENTS, False)
        weight._shaped, weight._source, weight._build = shaped, source, build
        return weight

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        name, kwargs = _name(function), kwargs or {}
        if name in _OF_SHAPE and args:
            return function(args[0]._shaped, *args[1:], **kwargs)
        if name in _OF_SOURCE and args and isinstance(args[0], cls):
            return function(args[0]._source, *args[1:], **kwargs)
        if name in _CONVERSIONS and len(args) > 1 and isinstance(args[1], cls):
            return function(args[0], args[1]._source, *args[2:], **kwargs)
        if name in ("data", "detach") and args:
            weight = args[0]
            return cls.of(weight._source.detach(), weight.shape, lambda: weight._build().detach())
        if name in _OF_STORED_TENSORS:
            raise RuntimeError(f"a SparseLinear's weight is not stored, so has no {name}; {ADVICE}")
        if any(isinstance(target, cls) for target in _targets(name, args, kwargs)):
            raise RuntimeError(f"a SparseLinear's weight cannot be written to; {ADVICE}")
        return _call_on_dense(function, args, kwargs)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        return self._build().detach().clone()


def _name(function: Any) -> str:
    """That of the property for a getter, and without the overload for an operator."""
    name: str = getattr(function, "__name__", "")
    # Only through str does the compiler of PyTorch 2.8 see a constant.
    return str(function.__self__.__name__) if name == "__get__" else name.partition(".")[0]


def _targets(name: str, args: Any, kwargs: dict[str, Any]) -> Iterator[Any]:
    """What the call writes to."""
    yield from _leaves(kwargs.get("out"))
    is_in_place = name.endswith("_") and not name.endswith("__")
    if is_in_place or name in _WRITES or kwargs.get("inplace"):
        # The functions of torch.nn.init pass their tensor by name.
        yield from _leaves(args[0] if args else list(kwargs.values()))


def _call_on_dense(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    built: list[Tensor] = []

    def dense(argument: Any) -> Any:
        if not isinstance(argument, LazyWeight):
            return argument
        built.append(argument._build())
        return built[-1]

    def read_only_if_view(result: Any) -> Any:
        """A write to a view would be lost like one to the weight."""
        if isinstance(result, Tensor) and any(_is_view(result, base) for base in built):
            return LazyWeight.of(result, result.shape, lambda: result)
        return result

    options = {name: _mapped(dense, option) for name, option in kwargs.items()}
    result = function(*_mapped(dense, args), **options)
    if _name(function) in ("numpy", "__array__"):
        result.flags.writeable = False
    return _mapped(read_only_if_view, result)


def _is_view(tensor: Tensor, base: Tensor) -> bool:
    # The compiler cannot trace a question about storage.
    if torch.compiler.is_dynamo_compiling():
        return tensor is base
    if tensor.layout != torch.strided:
        return False
    # The wrappers of vmap and grad have no storage of their own.
    first, second = (torch.func.debug_unwrap(each).untyped_storage() for each in (tensor, base))
    return first is second


def _leaves(nested: Any) -> list[Any]:
    return list(nested) if type(nested) in (tuple, list) else [nested]


def _mapped(function: Callable[[Any], Any], nested: Any) -> Any:
    if type(nested) in (tuple, list):
        return type(nested)(_mapped(function, each) for each in nested)
    return function(nested)
