"""SparseLinear's `to_dense` and `weight`."""

import copy
import io
import operator

import pytest
import torch
import torch.nn.functional as F
from pruning import sparsify, with_operators, zero_most
from reference import assert_same_with_gradients, operand

import rukh
from rukh.nn import SparseLinear


def layers():
    dense = zero_most(torch.nn.Linear(5, 6, dtype=torch.float64), 0.5)
    return dense, SparseLinear.from_dense(dense.weight, dense.bias)


def test_to_dense_adds_up_entries_in_any_order(device):
    layer = SparseLinear(rukh.Graph(torch.tensor([[2, 0, 2, 1], [1, 1, 1, 0]]), (3, 2)), False)
    layer.values.data = torch.tensor([1.0, 2, 4, 8])
    dense = layer.to_dense()
    assert type(dense) is torch.Tensor
    assert dense.tolist() == [[0, 8, 0], [2, 0, 5]]
    dense.backward(torch.arange(6.0).view(2, 3))
    assert layer.values.grad.tolist() == [5, 3, 5, 1]


def test_to_dense_on_the_meta_device_has_the_shape():
    assert layers()[1].to("meta").to_dense().shape == (6, 5)


def describe(weight):
    return [
        *(isinstance(weight, torch.Tensor), weight.dtype, weight.device, weight.layout),
        *(weight.shape, weight.size(), weight.size(1), weight.dim(), weight.ndim, len(weight)),
        *(weight.numel(), weight.element_size(), weight.is_floating_point(), weight.is_cuda),
        *(weight.is_meta, weight.requires_grad, weight.data.requires_grad, weight.detach().shape),
        *(torch.numel(weight), weight.new_zeros(2).dtype, torch.ones(2).to(weight).dtype),
        torch.ones(2).type_as(weight).dtype,
    ]


@pytest.mark.parametrize("trains", [False, True])
def test_its_description_builds_nothing(device, trains):
    dense, layer = (each.requires_grad_(trains) for each in layers())
    assert with_operators(lambda: describe(layer.weight)) == (describe(dense.weight), {})
    assert with_operators(lambda: layer.weight.sum())[1]["rukh::unpacked_edges"]


@pytest.mark.parametrize(
    "read",
    [
        lambda w: F.linear(torch.ones(2, 5, dtype=w.dtype), weight=w),
        lambda w: torch.ones(6, dtype=w.dtype) @ w,
        lambda w: w.T[1:3] * 2,
        lambda w: torch.cat([w, w]),
        lambda w: torch.stack(list(w)),
        lambda w: w.max(1).values,
        lambda w: w.clone().mul_(2),
        lambda w: torch.ones(6, 5, dtype=w.dtype).add_(w),
        lambda w: w.to_sparse().to_dense(),
    ],
)
def test_other_reads_are_those_of_the_dense_weight(device, read):
    layer = layers()[1]
    assert_same_with_gradients(read(layer.weight), read(layer.to_dense()), [layer.values])


def test_it_converts_copies_prints_and_saves():
    dense, layer = layers()
    file = io.BytesIO()
    torch.save(layer.weight.detach(), file)
    file.seek(0)
    expected = dense.weight.tolist()
    assert torch.load(file, weights_only=True).tolist() == expected
    assert copy.deepcopy(layer.weight).tolist() == expected
    assert layer.weight.detach().cpu().numpy().tolist() == expected
    assert repr(layer.weight.data) == repr(dense.weight.data)
    assert SparseLinear.from_dense(layer.weight).weight.tolist() == expected


def test_a_kept_weight_follows_the_values():
    dense, layer = layers()
    weight = layer.weight
    layer.values.data *= 2
    assert torch.equal(weight, dense.weight * 2)


@pytest.mark.parametrize(
    "write",
    [
        lambda w: w.zero_(),
        lambda w: w.data.normal_(),
        lambda w: w.detach().copy_(torch.ones(6, 5)),
        lambda w: w[0].zero_(),
        lambda w: w.data.T.mul_(2),
        lambda w: w.contiguous().view(-1)[:2].fill_(1),
        lambda w: w.chunk(2)[1].zero_(),
        lambda w: operator.setitem(w, 0, 1),
        lambda w: operator.imul(w, 2),
        lambda w: operator.itruediv(w, 2),
        lambda w: operator.ipow(w, 2),
        lambda w: setattr(w, "data", torch.ones(6, 5)),
        lambda w: setattr(w, "requires_grad", False),
        lambda w: w.requires_grad_(False),
        lambda w: torch.neg(w, out=w),
        lambda w: F.relu(w, inplace=True),
        lambda w: torch.ops.aten.mul_.Scalar(w, 2),
        torch.nn.init.normal_,
        torch.nn.init.kaiming_uniform_,
        torch.nn.init.xavier_uniform_,
        torch.nn.init.trunc_normal_,
        torch.nn.init.orthogonal_,
        torch.nn.init.eye_,
    ],
)
def test_a_write_is_refused(write):
    with torch.no_grad(), pytest.raises(RuntimeError, match="cannot be written to.*values"):
        write(layers()[1].weight)


def test_nothing_else_passes_for_a_stored_weight():
    dense, layer = layers()
    with pytest.raises(ValueError, match="read-only"):
        layer.weight.data.numpy()[0] = 1
    with pytest.raises(AttributeError, match="cannot be assigned"):
        layer.weight = dense.weight
    with pytest.raises(RuntimeError, match="not stored, so has no grad"):
        _ = layer.weight.grad
    with pytest.raises(RuntimeError, match="not stored, so has no data_ptr"):
        layer.weight.data_ptr()
    with pytest.raises(RuntimeError, match="incompatible tensor type"):
        dense.weight.data = layer.weight.data


class Copy(torch.autograd.Function):
    @staticmethod
    def forward(ctx, weight):
        return weight.clone()

    @staticmethod
    def backward(ctx, gradient):
        return gradient


def test_a_gradient_that_would_be_lost_is_refused():
    with pytest.raises(RuntimeError, match="invalid gradient"):
        Copy.apply(layers()[1].weight).sum().backward()


class Reader(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = zero_most(torch.nn.Linear(5, 6, dtype=torch.float64))

    def forward(self, x):
        return x.to(self.layer.weight.dtype) @ self.layer.weight.T


@pytest.mark.parametrize(
    "transform",
    [
        lambda model, x: torch.compile(model, fullgraph=True, backend="aot_eager"),
        lambda model, x: torch.export.export(model, (x,)).module(),
        lambda model, x: torch.vmap(model),
    ],
    ids=["compile", "export", "vmap"],
)
def test_a_model_that_reads_the_weight_transforms(transform):
    dense, x = Reader(), operand(3, 5)
    sparse = sparsify(copy.deepcopy(dense))
    assert_same_with_gradients(transform(sparse, x)(x), dense(x), [x])


def test_it_follows_a_batch_of_values():
    model, x = sparsify(Reader()), operand(3, 5)
    values = torch.stack([model.layer.values, -model.layer.values])
    outs = torch.vmap(lambda each: torch.func.functional_call(model, {"layer.values": each}, x))
    torch.testing.assert_close(outs(values), torch.stack([model(x), -model(x)]))
