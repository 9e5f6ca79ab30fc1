"""Layers with sparse weights."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .functional import spmm
from .graph import Graph


class SparseLinear(torch.nn.Module):
    """`x @ W.T + bias`, for a W of [out_features, in_features] that is zero outside `pattern`.

    `values` is an ordinary parameter with an element for each entry, so any optimiser works. The
    pattern moves with the module, and is part of its `state_dict`.
    """

    bias: torch.nn.Parameter | None

    def __init__(
        self,
        pattern: Graph,
        bias: bool = True,
        device: torch.device | str | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(pattern, Graph):
            raise TypeError(f"pattern is a {type(pattern).__name__}, not a rukh.Graph")
        self.pattern = pattern if device is None else pattern.to(device)
        self.out_features, self.in_features = pattern.shape

        def parameter(count: int) -> torch.nn.Parameter:
            return torch.nn.Parameter(torch.empty(count, device=self.pattern.device, dtype=dtype))

        self.values = parameter(pattern.num_edges)
        self.register_parameter("bias", parameter(self.out_features) if bias else None)
        self.reset_parameters()

    @classmethod
    def from_dense(
        cls, weight: Tensor, bias: Tensor | None = None, *, expected_calls: int = 10_000
    ) -> "SparseLinear":
        """A layer with the nonzeros of `weight`, such as those of a pruned `torch.nn.Linear`."""
        if weight.dim() != 2:
            raise ValueError(f"weight is {list(weight.shape)}, but must be a matrix")
        if bias is not None and bias.shape != weight.shape[:1]:
            raise ValueError(f"bias is {list(bias.shape)}, but weight has {len(weight)} rows")
        rows, columns = weight.nonzero(as_tuple=True)
        pattern = Graph((columns, rows), weight.shape[::-1], expected_calls=expected_calls)
        layer = cls(pattern, bias is not None, dtype=weight.dtype)
        with torch.no_grad():
            layer.values.copy_(weight[rows, columns])
            if layer.bias is not None and bias is not None:
                layer.bias.copy_(bias)
        return layer

    def reset_parameters(self) -> None:
        """As `torch.nn.Linear`, with the mean number of entries in a row as the fan-in."""
        bound = 1 / math.sqrt(max(self.pattern.num_edges / max(self.out_features, 1), 1))
        for parameter in self.parameters():
            torch.nn.init.uniform_(parameter, -bound, bound)

    def forward(self, x: Tensor) -> Tensor:
        if x.dim() == 0 or x.shape[-1] != self.in_features:
            raise ValueError(f"x is {list(x.shape)}, but must be [..., {self.in_features}]")
        batch = x.shape[:-1]
        samples = x.reshape(batch.numel(), self.in_features)
        out = spmm(self.pattern, self.values, samples.t()).t().contiguous()
        if self.bias is not None:
            out = out + self.bias.to(out.dtype)
        return out.view(*batch, self.out_features)

    def extra_repr(self) -> str:
        return (
            f"in_features={self.in_features}, out_features={self.out_features}, "
            f"entries={self.pattern.num_edges}, bias={self.bias is not None}"
        )

    def get_extra_state(self) -> Tensor:
        return self.pattern.edge_index

    def set_extra_state(self, state: Tensor) -> None:
        old = self.pattern
        if state.shape != (2, old.num_edges):
            raise ValueError(
                f"the saved pattern is {list(state.shape)}, "
                f"but the layer has {old.num_edges} entries"
            )
        self.pattern = Graph(
            state.to(self.values.device), old.size, expected_calls=old.expected_calls
        )

    def _load_from_state_dict(self, state: dict[str, Any], prefix: str, *rest: Any) -> None:
        # PyTorch would load the values first, and leave them beside a pattern that was refused.
        if prefix + "_extra_state" in state:
            self.set_extra_state(state[prefix + "_extra_state"])
        super()._load_from_state_dict(state, prefix, *rest)

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> "SparseLinear":
        # A buffer would move by itself, but loading writes to it in place, under the plans.
        super()._apply(fn, recurse)
        self.pattern = self.pattern.to(self.values.device)
        return self
