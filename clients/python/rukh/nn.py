"""Layers with sparse weights."""

import math
import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch.nn import Parameter

from . import _checks, _dense_layers, _model_state, _packed
from ._dense_layers import DenseLayer
from ._lazy_weight import ADVICE, LazyWeight
from ._linear import linear
from ._packed import Packed
from .functional import _of_one_type
from .graph import Graph

_EXPECTED_CALLS = 10_000
_Model = TypeVar("_Model", bound=torch.nn.Module)


class SparseLinear(torch.nn.Module):
    """`x @ W.T + bias`, for a W of [out_features, in_features] that is zero outside `pattern`.

    `values` is an ordinary parameter with an element for each edge of the pattern, in their order,
    so any optimiser works. The pattern is in the module's buffers, and each call uses what they
    hold then. A state loads into any layer of its shape, whatever the number of entries.
    """

    bias: Parameter | None
    header: Tensor
    offsets: Tensor
    columns: Tensor
    order: Tensor

    def __init__(
        self,
        pattern: Graph,
        bias: bool = True,
        device: torch.device | str | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        _checks.graph("pattern", pattern)
        self.out_features, self.in_features = pattern.shape
        device = pattern.device if device is None else device
        self.pattern = pattern.to(device)

        def parameter(count: int) -> Parameter:
            return Parameter(torch.empty(count, device=device, dtype=dtype))

        self.values = parameter(pattern.num_edges)
        self.register_parameter("bias", parameter(self.out_features) if bias else None)
        self.reset_parameters()

    @classmethod
    def from_dense(
        cls, weight: Tensor, bias: Tensor | None = None, *, expected_calls: int = _EXPECTED_CALLS
    ) -> "SparseLinear":
        """A layer with the nonzeros of `weight`, such as those of a pruned `torch.nn.Linear`.

        Each parameter requires a gradient if its source does. No random number is drawn. A weight
        on the meta device gives a layer without entries, into which a state can be loaded.
        """
        _checks.floats("weight", weight)
        if weight.dim() != 2:
            raise ValueError(f"weight is {list(weight.shape)}, but must be a matrix")
        if bias is not None:
            _checks.floats("bias", bias)
            if bias.shape != weight.shape[:1]:
                raise ValueError(f"bias is {list(bias.shape)}, but weight has {len(weight)} rows")
        no_edges = weight.new_empty((2, 0), dtype=torch.int64)
        size = weight.shape[::-1]
        # This layer has nothing to initialise.
        layer = cls(Graph(no_edges, size), False, dtype=weight.dtype)
        rows, columns = no_edges if weight.is_meta else weight.nonzero(as_tuple=True)
        layer.pattern = Graph((columns, rows), size, expected_calls=expected_calls)
        layer.values = Parameter(weight.detach()[rows, columns], weight.requires_grad)
        if bias is not None:
            layer.bias = Parameter(bias.detach().to(weight, copy=True), bias.requires_grad)
        return layer

    def to_dense(self) -> Tensor:
        """W as a new tensor, with gradients to `values`. Entries at one place add up."""
        return self._dense(self.values)

    def _dense(self, values: Tensor) -> Tensor:
        size = self.in_features, self.out_features
        buffers = self.header, self.offsets, self.columns, self.order
        columns, rows = _packed.unpacked_edges(*buffers, size, self._expected_calls).long()
        zeros = values.new_zeros(self.out_features * self.in_features)
        return zeros.index_add(0, rows * self.in_features + columns, values).view(self._shape)

    @property
    def weight(self) -> Tensor:
        """W, for code that expects a `torch.nn.Linear`. It cannot be written to.

        Its type, shape and device cost nothing. Each operation on its elements calls `to_dense`.
        """
        values = self.values
        return LazyWeight.of(values, self._shape, lambda: self._dense(values))

    @property
    def pattern(self) -> Graph:
        """What the buffers hold now."""
        size = self.in_features, self.out_features
        buffers = self.header, self.offsets, self.columns, self.order
        edges = _packed.unpacked_edges(*buffers, size, self._expected_calls)
        return Graph._of_checked(edges, size, self._expected_calls)

    @pattern.setter
    def pattern(self, pattern: Graph) -> None:
        _checks.graph("pattern", pattern)
        if pattern.shape != self._shape:
            raise ValueError(
                f"pattern is {list(pattern.shape)}, but the layer's weight is {list(self._shape)}"
            )
        for name, buffer in _packed.pack(pattern)._asdict().items():
            self.register_buffer(name, buffer)
        self._expected_calls = pattern.expected_calls

    @property
    def _shape(self) -> tuple[int, int]:
        return self.out_features, self.in_features

    def reset_parameters(self) -> None:
        """As `torch.nn.Linear`, with the mean number of entries in a row as the fan-in."""
        bound = 1 / math.sqrt(max(len(self.columns) / max(self.out_features, 1), 1))
        for parameter in self.parameters():
            torch.nn.init.uniform_(parameter, -bound, bound)

    def forward(self, x: Tensor) -> Tensor:
        _checks.floats("x", x)
        if x.is_nested:
            return self._forward_nested(x)
        if x.dim() == 0 or x.shape[-1] != self.in_features:
            raise ValueError(f"x is {list(x.shape)}, but must be [..., {self.in_features}]")
        batch = x.shape[:-1]
        # The method numel would turn a traced batch into a constant.
        samples = x.reshape(math.prod(batch), self.in_features)
        _checks.floats("values", self.values)
        values, samples = _of_one_type({"values": self.values, "x": samples}, True).values()
        bias = None if self.bias is None else self.bias.to(samples.dtype)
        keeps_edges = torch.is_grad_enabled() and (samples.requires_grad or values.requires_grad)
        size = self.in_features, self.out_features
        pattern = self.header, self.offsets, self.columns, self.order, size, self._expected_calls
        out: Tensor = linear(samples, values, bias, keeps_edges, *pattern)[0]
        return out.view(*batch, self.out_features)

    def _forward_nested(self, x: Tensor) -> Tensor:
        """A TransformerEncoder whose first layer is dense passes a padded batch on like this."""
        sequences = x.unbind()
        out = self.forward(torch.cat(sequences))
        return torch.nested.as_nested_tensor(list(out.split([len(each) for each in sequences])))

    def extra_repr(self) -> str:
        return (
            f"in_features={self.in_features}, out_features={self.out_features}, "
            f"entries={len(self.columns)}, bias={self.bias is not None}"
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "weight":
            raise AttributeError(f"a SparseLinear's weight cannot be assigned; {ADVICE}")
        super().__setattr__(name, value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "pattern" in state:  # Format 1 had it as an attribute.
            self.pattern = self.__dict__.pop("pattern")

    def state_dict(self, *args: Any, **options: Any) -> Any:
        """As any module's, but `order` is left empty if the entries are sorted."""
        state = super().state_dict(*args, **options)
        key = options.get("prefix", "") + "order"
        packed = Packed(self.header, self.offsets, self.columns, self.order)
        if key in state and not options.get("keep_vars") and not _packed.needs_order(packed):
            state[key] = self.order[:0].clone()
        return state

    # PyTorch documents this method for subclasses. A registered hook would be pickled with the
    # layer, and torch.load would then refuse it.
    def _load_from_state_dict(
        self,
        state: dict[str, Any],
        prefix: str,
        metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        errors: list[str],
    ) -> None:
        # PyTorch would load each tensor that fits, and leave it beside those that do not.
        try:
            pattern = self._stored_pattern(state, prefix)
            entries = len(self.columns) if pattern is None else pattern.num_edges
            self._check_stored_parameters(state, prefix, entries)
        except (TypeError, ValueError) as error:
            errors.append(f"cannot load {prefix[:-1] or 'the layer'}: {error}")
            return
        if pattern is not None:
            packed = _packed.pack(pattern)
            # A layer that is loaded under inference mode may be trained afterwards.
            with torch.inference_mode(self.values.is_inference()):
                self._resize_for(packed)
            # This is PyTorch's own copy of the caller's dictionary.
            state.pop(prefix + "_extra_state", None)
            state.update({prefix + name: buffer for name, buffer in packed._asdict().items()})
        super()._load_from_state_dict(
            state, prefix, metadata, strict, missing_keys, unexpected_keys, errors
        )

    def _stored_pattern(self, state: dict[str, Any], prefix: str) -> Graph | None:
        found = {name: state[prefix + name] for name in Packed._fields if prefix + name in state}
        if not found:
            # Format 1 has the edges alone.
            edges = state.get(prefix + "_extra_state")
            return None if edges is None else Graph(edges, self._shape[::-1])
        if prefix + "_extra_state" in state:
            raise ValueError("the state has two patterns, of formats 1 and 2")
        for name, tensor in found.items():
            _checks.dense(name, tensor)
        if "header" in found and not found["header"].is_meta:
            # A later format may have other keys.
            _packed.check_header(found["header"], self._shape)
        lacking = [name for name in Packed._fields if name not in found]
        if lacking:
            raise ValueError(f"the state has part of a pattern, without {', '.join(lacking)}")
        return _packed.unpack(Packed(**found), self._shape, 1)

    def _check_stored_parameters(self, state: dict[str, Any], prefix: str, entries: int) -> None:
        if entries != len(self.columns) and prefix + "values" not in state:
            raise ValueError(f"the pattern has {entries} entries, but comes without values")
        for name, count in ("values", entries), ("bias", self.out_features):
            if prefix + name in state:
                stored = state[prefix + name]
                _checks.dense(name, stored)
                if stored.shape != (count,):
                    raise ValueError(f"{name} is {list(stored.shape)}, but must be [{count}]")

    def _resize_for(self, packed: Packed) -> None:
        for name, stored in packed._asdict().items():
            buffer = self.get_buffer(name)
            if buffer.shape != stored.shape:
                self.register_buffer(name, buffer.new_empty(stored.shape))
        entries = len(packed.columns)
        if len(self.values) != entries:
            # An optimiser holds this object. Assigning to its data would leave autograd expecting
            # the old shape.
            self.values.grad = None
            with torch.no_grad():
                self.values.set_(self.values.new_empty(entries))  # type: ignore[call-overload]

    # Every conversion of an enclosing module comes through this method, and PyTorch has no hook.
    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> "SparseLinear":
        before = {name: self.get_buffer(name) for name in Packed._fields}
        super()._apply(fn, recurse)
        # The pattern only moves. The method type would convert it, and to_empty would erase it.
        for name, old in before.items():
            device = self.get_buffer(name).device
            moved = torch.zeros_like(old, device=device) if old.is_meta else old.to(device)
            self.register_buffer(name, moved)
        return self


def sparsify(
    model: _Model,
    state: Mapping[str, Any] | None = None,
    *,
    min_sparsity: float = 0.65,
    min_size: int = 100_000,
) -> _Model:
    """Replaces the model's pruned `Linear` and `Conv1D` layers by `SparseLinear`, and returns it.

    A layer may be pruned by zeros, by `torch.nn.utils.prune` or by a parametrization. Subclasses,
    layers with hooks or a tied weight, and a `MultiheadAttention`'s `out_proj` stay dense. After
    an error the model is as it was.

    Args:
        model: It is changed in place. Make its optimiser afterwards.
        state: The state of a sparsified model, to load into this freshly built one. Exactly those
            layers become sparse that are sparse in it.
        min_sparsity: The share of a weight's elements that must be zero.
        min_size: The number of elements that a weight must have, with its zeros.
    """
    if not isinstance(model, torch.nn.Module):
        raise TypeError(f"model is a {type(model).__name__}, not a torch.nn.Module")
    if state is not None and not isinstance(state, Mapping):
        raise TypeError(f"state is a {type(state).__name__}, not a dictionary of tensors")
    if not 0 <= min_sparsity <= 1:
        raise ValueError(f"min_sparsity is {min_sparsity}, but must be from 0 to 1")
    # A model that is changed under inference mode may be trained afterwards.
    with torch.inference_mode(any(map(_is_for_inference, model.parameters()))):
        layers = _dense_layers.find(model)
        if any(layer.module is model for layer in layers):
            raise ValueError("a lone layer cannot be replaced in place; put it in a Sequential")
        if state is None:
            _replace_pruned(model, layers, min_sparsity, min_size)
        else:
            _replace_and_load(model, layers, state)
    return model


def _is_for_inference(parameter: Parameter) -> bool:
    return not torch.nn.parameter.is_lazy(parameter) and parameter.is_inference()


def _replace_pruned(
    model: torch.nn.Module, layers: list[DenseLayer], min_sparsity: float, min_size: int
) -> None:
    replacements = []
    examples: dict[str, str] = {}  # For each reason to stay dense, a layer that has it.
    for layer in layers:
        if layer.obstacle:
            examples.setdefault(layer.obstacle, layer.names[0])
            continue
        weight = layer.weight()
        size = weight.numel()
        if weight.is_meta:
            raise ValueError(f"{layer.names[0]} is on the meta device, so sparsify needs a state")
        # torch.nn.utils.prune rounds the number of zeros like this.
        if size - weight.count_nonzero() < round(min_sparsity * size):
            examples.setdefault(f"is below min_sparsity={min_sparsity}", layer.names[0])
        elif size < min_size:
            examples.setdefault(f"is below min_size={min_size}", layer.names[0])
        else:
            replacements.append((layer, _in_place_of(layer, SparseLinear.from_dense(weight))))
    for layer, sparse in replacements:
        _put(model, layer, sparse)
    if not any(isinstance(module, SparseLinear) for module in model.modules()):
        reasons = [f"{name} {reason}" for reason, name in examples.items()]
        why = "; ".join(reasons) or "the model has no Linear or Conv1D"
        warnings.warn(f"sparsify replaced nothing: {why}", stacklevel=3)


def _replace_and_load(
    model: torch.nn.Module, layers: list[DenseLayer], state: Mapping[str, Any]
) -> None:
    layers = [layer for layer in layers if any(f"{name}.values" in state for name in layer.names)]
    try:
        for layer in layers:
            if layer.obstacle:
                raise ValueError(f"{layer.names[0]} is sparse in the state, but {layer.obstacle}")
            weight = layer.weight()
            sparse = _without_entries(weight.shape, weight).requires_grad_(weight.requires_grad)
            _put(model, layer, _in_place_of(layer, sparse))
        _model_state.load(model, state, _checked_sparse_keys(model, state))
    except BaseException:
        for layer in layers:
            _put(model, layer, layer.module)
        raise


def _checked_sparse_keys(model: torch.nn.Module, state: Mapping[str, Any]) -> set[str]:
    """Loads each stored pattern into a spare layer, so that a bad one leaves the model alone."""
    keys: set[str] = set()
    for name, module in model.named_modules(remove_duplicate=False):
        if isinstance(module, SparseLinear):
            prefix = f"{name}." if name else ""
            own = {prefix + field: field for field in ("values", *Packed._fields)}
            keys.update(own)
            if all(key in state for key in own):
                spare = _without_entries(module._shape, module.values)
                try:
                    spare.load_state_dict({own[key]: state[key] for key in own}, assign=True)
                except RuntimeError as error:
                    raise ValueError(f"the state's {name} does not fit: {error}") from None
    return keys


def _without_entries(shape: tuple[int, ...], like: Tensor) -> SparseLinear:
    no_edges = like.new_empty((2, 0), dtype=torch.int64)
    pattern = Graph(no_edges, shape[::-1], expected_calls=_EXPECTED_CALLS)
    return SparseLinear(pattern, False, dtype=like.dtype)


def _in_place_of(layer: DenseLayer, sparse: SparseLinear) -> SparseLinear:
    sparse.bias = layer.bias()
    return sparse.train(layer.module.training)


def _put(model: torch.nn.Module, layer: DenseLayer, module: torch.nn.Module) -> None:
    for name in layer.names:
        model.set_submodule(name, module)
