"""What Rukh's forms of PyG's layers share: which calls they serve, and their graphs."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, TypeVar

import torch
from torch import Tensor
from torch_geometric import EdgeIndex
from torch_geometric.nn import MessagePassing, aggr

from .. import _snapshots, functional
from .._calls import promoted
from .._dispatch import in_forward_mode, in_transform
from .._handles import handle_on
from ..graph import Graph, _as_indices

Made = TypeVar("Made")
Size = tuple[int, int]

_HOOKED_STEPS = "propagate", "message", "aggregate", "message_and_aggregate", "edge_update"
# Slices of one long tensor of edges would otherwise pile up for as long as it lives.
_MOST_KEPT = 64


class Accelerated(MessagePassing):
    """A layer of PyG becomes a subclass of this one and its own, with the state that it has."""

    # PyG shares the gradient of a maximum among ties, where Rukh gives it to the first.
    REDUCERS: ClassVar[dict[type, functional.Reducer]] = {
        aggr.SumAggregation: "sum",
        aggr.MeanAggregation: "mean",
    }

    # Edges times features. With less, a step on a new graph was no faster than PyG's on a CPU.
    LEAST_WORK: ClassVar[int] = 100_000

    serves_small_graphs: bool
    unserved_call: str | None
    step_hooks: list[Any]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.adopt(self, False)

    def __init_subclass__(cls) -> None:
        # When a layer is copied, PyG replaces this method unless the class itself defines it.
        cls.propagate = cls.propagate  # type: ignore[method-assign]

    def __setattr__(self, name: str, value: Any) -> None:
        # Explaining a layer would give it PyG's method for good.
        if name != "propagate":
            super().__setattr__(name, value)

    def propagate(self, edge_index: Any, size: Any = None, **operands: Any) -> Any:
        if self.explain or self.decomposed_layers != 1:
            # The method that PyG generates for each class has neither feature.
            return MessagePassing.propagate(self, edge_index, size, **operands)
        return super().propagate(edge_index, size=size, **operands)

    @classmethod
    def adopt(cls, layer: Any, small_graphs: bool) -> None:
        # A handle is the only public way to the hooks that a layer has, now or later.
        layer.step_hooks = []
        for step in _HOOKED_STEPS:
            for kind in "forward_pre_hook", "forward_hook":
                with getattr(layer, f"register_{step}_{kind}")(None) as handle:
                    layer.step_hooks.append(handle.hooks_dict_ref())
        layer.serves_small_graphs, layer.unserved_call = small_graphs, None
        vars(layer).pop("propagate", None)
        layer.__class__ = cls

    @property
    def reducer(self) -> functional.Reducer:
        return self.REDUCERS[type(self.aggr_module)]

    def unserved_option(self) -> str | None:
        if type(self.aggr_module) not in self.REDUCERS:
            return f"its aggregation is {self.aggr}"
        if self.flow != "source_to_target":
            return f"its flow is {self.flow}"
        if self.node_dim not in (0, -2):
            return f"its node_dim is {self.node_dim}"
        if self.explain:
            return "it is being explained"
        return "its messages have hooks" if any(self.step_hooks) else None

    def width(self, x: Tensor) -> int:
        """The features of a message."""
        return x.numel() // max(x.shape[-2], 1)

    def unserved_size(self, edges: int, x: Tensor) -> str | None:
        is_small = not self.serves_small_graphs and edges * self.width(x) < self.LEAST_WORK
        return "the graph is too small to gain" if is_small else None

    def size_if_served(
        self, edge_index: Any, x: Any, size: Any = None, unserved: str | None = None
    ) -> Size | None:
        """The sources and destinations of a call, or None if PyG is to run it.

        `x` is the features of both, or a pair. `unserved` is a reason that the caller has found.
        """
        if torch.compiler.is_compiling() or torch.jit.is_tracing():  # type: ignore[attr-defined]
            return None
        sides = tuple(x) if isinstance(x, tuple | list) else (x, x)
        unserved = (
            unserved
            or _unserved_operands(edge_index, sides, self.node_dim)
            or self.unserved_size(edge_index.shape[1], sides[0])
            or self.unserved_option()
            or _unserved_context(edge_index)
        )
        found = None if unserved else _agreed_size(edge_index, sides, size, self.node_dim)
        if not unserved and found is None:
            unserved = "size does not fit the features"
        if unserved != self.unserved_call:
            self.unserved_call = unserved
        return found


def _unserved_context(edge_index: Tensor) -> str | None:
    # The plans would keep tensors that belong to the transform.
    if in_transform(edge_index):
        return "it runs under torch.func"
    if in_forward_mode(torch.empty(0)):
        return "it runs under forward-mode differentiation"
    try:
        handle_on(edge_index.device)
    except NotImplementedError as error:
        return str(error)
    return None


def _unserved_operands(edge_index: Any, sides: Sequence[Any], node_dim: int) -> str | None:
    if type(edge_index) not in (Tensor, EdgeIndex) or edge_index.layout != torch.strided:
        return "edge_index is not a dense tensor"
    if edge_index.dim() != 2:
        return f"edge_index is {list(edge_index.shape)}"
    if len(sides) != 2 or not isinstance(sides[0], Tensor):
        return "the sources have no features"
    x = sides[0]
    if not x.is_floating_point():
        return f"x is {x.dtype}"
    if x.dim() < 2 or (x.dim() > 2 and node_dim == 0):
        return f"x is {list(x.shape)}"
    return None


def _agreed_size(edge_index: Any, sides: Sequence[Any], size: Any, node_dim: int) -> Size | None:
    if isinstance(edge_index, EdgeIndex):
        size = edge_index.sparse_size()
    counts: list[Any] = []
    for stated, features in zip(size or (None, None), sides, strict=True):
        count = stated if features is None else features.size(node_dim)
        if stated is not None and stated != count:
            return None
        counts.append(count)
    return counts[0], counts[0] if counts[1] is None else counts[1]


def kept(make: Callable[..., Made], arrays: Sequence[Tensor], *rest: Hashable) -> Made:
    """`make(*arrays, *rest)`, made again only when the arrays' content has changed."""
    indices = [_as_indices("edge_index", array) for array in arrays]
    # A model that is first evaluated may be trained afterwards.
    with torch.inference_mode(False):
        return _snapshots.current(make, indices, *rest, most_kept=_MOST_KEPT)


def graph_of(edge_index: Tensor, size: Size) -> Graph:
    return kept(Graph, [edge_index], size)


def aggregate(
    graph: Graph, reducer: functional.Reducer, x: Tensor, weights: Tensor | None
) -> Tensor:
    if weights is None:
        return functional.gspmm(graph, "copy_lhs", reducer, x, None)
    x, weights = promoted(x, weights)
    # Autocast lowers a product of Rukh's, but not PyG's.
    return functional.gspmm(graph, "mul", reducer, x, weights).to(x.dtype)
