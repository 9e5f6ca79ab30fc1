import copy
import io

import pytest
import torch
from pruning import sparse_names, sparsify, with_operators, zero_most
from reference import assert_same_with_gradients, operand, run_python
from torch.nn import Linear, Sequential
from torch.nn.utils import parametrize, prune

import rukh


def fresh():
    return Sequential(Linear(8, 8), torch.nn.Tanh(), Linear(8, 8), Linear(8, 4, False)).double()


def assert_acts_as(actual, expected):
    x = operand(3, 8)
    assert_same_with_gradients(actual(x), expected(x), [x])


class Masked(torch.nn.Module):
    def __init__(self, like):
        super().__init__()
        self.register_buffer("mask", torch.arange(like.numel()).view_as(like) % 5 == 0)

    def forward(self, tensor):
        return tensor * self.mask


def by_prune(layer):
    prune.l1_unstructured(layer, "weight", 0.8)
    prune.l1_unstructured(layer, "bias", 0.5)
    # An optimiser's step does this, and the attribute `weight` is then stale.
    layer.weight_orig.data *= 2


def by_parametrization(layer):
    for name in "weight", "bias":
        parametrize.register_parametrization(layer, name, Masked(getattr(layer, name)))


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.no_grad, torch.inference_mode])
@pytest.mark.parametrize("prune_layer", [zero_most, by_prune, by_parametrization])
def test_pruned_layers_are_replaced_and_still_train(device, prune_layer, mode):
    model = fresh()
    prune_layer(model[0])
    prune_layer(model[2])
    model[2].requires_grad_(False).eval()
    dense = Sequential(*model)
    with mode():
        assert sparsify(model) is model
    assert sparse_names(model) == ["0", "2"]
    assert_acts_as(model, dense)
    for layer, trains in (model[0], True), (model[2], False):
        assert layer.training == layer.values.requires_grad == layer.bias.requires_grad == trains
    model(operand(3, 8)).sum().backward()
    assert model[0].values.grad.any()


def test_a_model_that_was_built_under_inference_mode_is_replaced():
    with torch.inference_mode():
        model = zero_most(fresh())
    assert sparse_names(sparsify(model)) == ["0", "2", "3"]


def test_only_layers_that_gain_are_replaced_by_default():
    shapes = (400, 250, 0.65), (400, 250, 0.64), (400, 249, 0.9)
    model = Sequential(*(zero_most(Linear(*shape), sparsity) for *shape, sparsity in shapes))
    assert sparse_names(rukh.nn.sparsify(model)) == ["0"]
    first = model[0]
    assert sparse_names(rukh.nn.sparsify(model, min_sparsity=0.5)) == ["0", "1"]
    assert model[0] is first


def test_replacing_nothing_warns_with_the_reasons():
    model = fresh()
    zero_most(model[2])
    with pytest.warns(UserWarning, match="0 is below min_sparsity=0.65; 2 is below min_size"):
        rukh.nn.sparsify(model)


class Doubled(Linear):
    def forward(self, x):
        return 2 * super().forward(x)


def tie(model):
    model[3].tied = model[0].weight


def tie_a_view(model):
    model[3].register_buffer("rows", model[0].weight.detach()[2:4].t())


def tie_and_prune(model):
    tie(model)
    by_prune(model[0])


def tie_and_parametrize(model):
    tie(model)
    by_parametrization(model[0])


@pytest.mark.parametrize(
    "change",
    [
        tie,
        tie_a_view,
        tie_and_prune,
        tie_and_parametrize,
        lambda model: model.set_submodule("0", zero_most(Doubled(8, 8))),
        lambda model: model[0].register_forward_hook(print),
        lambda model: model[0].register_forward_pre_hook(print),
        lambda model: model[0].register_full_backward_hook(print),
        lambda model: model[0].register_load_state_dict_post_hook(print),
        lambda model: setattr(model[0], "forward", print),
        lambda model: model[0].register_buffer("scale", torch.ones(1)),
        lambda model: model[0].add_module("adapter", torch.nn.Identity()),
        lambda model: model.set_submodule("0", zero_most(Linear(8, 8, dtype=torch.complex64))),
        lambda model: model.set_submodule("0", torch.nn.LazyLinear(8)),
    ],
)
def test_a_layer_that_would_lose_something_stays_dense(change):
    model = zero_most(fresh())
    change(model)
    layer = model[0]
    assert "2" in sparse_names(sparsify(model))
    assert model[0] is layer


def test_the_projection_of_multihead_attention_stays_dense():
    model = Sequential(*(torch.nn.MultiheadAttention(8, 2) for _ in range(2)), Linear(8, 8))
    model[1].out_proj = Linear(8, 8)
    assert sparse_names(sparsify(zero_most(model))) == ["2"]


def test_weights_that_lie_side_by_side_are_not_tied():
    model = zero_most(fresh())
    flat = torch.nn.utils.parameters_to_vector(model.parameters())
    torch.nn.utils.vector_to_parameters(flat, model.parameters())
    assert sparse_names(sparsify(model)) == ["0", "2", "3"]


def with_ties():
    model = Sequential(*fresh()[:3], *(Linear(8, 8, dtype=torch.float64) for _ in range(4)))
    model[3] = model[0]
    model[4].bias = model[2].bias
    model[6].weight = model[5].weight
    return model


def assert_tied(model):
    assert sparse_names(model) == ["0", "2", "3", "4"]
    assert model[3] is model[0]
    assert model[4].bias is model[2].bias
    assert model[6].weight is model[5].weight


def test_ties_are_kept():
    dense = zero_most(with_ties())
    model = sparsify(copy.deepcopy(dense))
    assert_tied(model)
    assert_acts_as(model, dense)


def test_bad_arguments_are_named_and_change_nothing():
    model = zero_most(fresh())
    with pytest.raises(TypeError, match="model is a OrderedDict"):
        rukh.nn.sparsify(model.state_dict())
    with pytest.raises(TypeError, match="state is a float"):
        rukh.nn.sparsify(model, 0.9)
    with pytest.raises(ValueError, match="min_sparsity is 90"):
        rukh.nn.sparsify(model, min_sparsity=90)
    with pytest.raises(ValueError, match="lone layer"):
        sparsify(model[0])
    model[3].to("meta")
    with pytest.raises(ValueError, match="3 is on the meta device"):
        sparsify(model)
    assert not sparse_names(model)


def test_transformers_is_not_imported():
    code = "import sys, torch, rukh; rukh.nn.sparsify(torch.nn.Sequential(torch.nn.Linear(2, 2)))"
    result = run_python("-c", code + "; print('transformers' in sys.modules)")
    assert result.stdout == "False\n", result.stderr


def saved(model):
    file = io.BytesIO()
    torch.save(model.state_dict(), file)
    return file.getvalue()


def stored_state(model):
    return torch.load(io.BytesIO(saved(model)), weights_only=True)


def test_at_ninety_percent_the_state_is_under_a_quarter():
    model = zero_most(Sequential(Linear(256, 1024), Linear(1024, 256)), 0.9)
    dense_size = len(saved(model))
    assert len(saved(rukh.nn.sparsify(model))) < dense_size / 4


@pytest.mark.parametrize("on_meta", [False, True])
@pytest.mark.parametrize("dropped", [(), ("0.", "2.bias", "5.weight"), ("3.", "6.weight")])
def test_a_state_loads_into_a_fresh_model(device, on_meta, dropped):
    source = sparsify(zero_most(with_ties()))
    state = {key: each for key, each in stored_state(source).items() if not key.startswith(dropped)}
    keys = list(state)
    with torch.device("meta" if on_meta else device):
        model = with_ties()
    model[0].requires_grad_(False)
    assert rukh.nn.sparsify(model, state) is model
    assert_tied(model)
    assert_acts_as(model, source)
    assert [model[0].values.requires_grad, model[2].values.requires_grad] == [False, True]
    assert list(state) == keys


def test_a_state_loads_into_a_sparsified_model_of_another_type():
    source = sparsify(zero_most(fresh().float()))
    model = rukh.nn.sparsify(sparsify(zero_most(fresh(), 0.7)), stored_state(source))
    assert_acts_as(model, source.double())


def test_the_mask_of_a_layer_that_stayed_dense_is_applied_on_loading():
    source = fresh()
    by_prune(source[0])
    prune.l1_unstructured(source[2], "weight", 0.3)
    model = rukh.nn.sparsify(fresh(), stored_state(sparsify(source)))
    assert sparse_names(model) == ["0"]
    assert_acts_as(model, source)


@pytest.mark.parametrize(
    ("key", "stored", "message"),
    [
        ("3.weight", None, "state lacks 3.weight"),
        ("2.columns", None, "state lacks 2.columns"),
        ("4.weight", torch.ones(1), "model lacks 4.weight"),
        ("3.weight", torch.ones(8, 4), r"3.weight is \[8, 4\], but must be \[4, 8\]"),
        ("3.weight", torch.ones(4, 8, device="meta"), "3.weight is on the meta device"),
        ("2.bias", torch.ones(3), r"2.bias is \[3\]"),
        ("2.values", torch.ones(3), r"(?s)state's 2 does not fit.*values is \[3\]"),
    ],
)
def test_a_bad_state_leaves_the_model_as_it_was(key, stored, message):
    source = fresh()
    zero_most(source[:3])
    state = {**stored_state(sparsify(source)), key: stored}
    model = fresh()
    layers, before = list(model), copy.deepcopy(model.state_dict())
    with pytest.raises(ValueError, match=message):
        rukh.nn.sparsify(model, {key: each for key, each in state.items() if each is not None})
    assert list(model) == layers
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)


def test_a_state_cannot_undo_a_tie_or_leave_a_buffer_on_the_meta_device():
    state, model = stored_state(sparsify(zero_most(fresh()))), fresh()
    model[2].weight = model[0].weight
    with pytest.raises(ValueError, match="0 is sparse in the state, but has a tied weight"):
        rukh.nn.sparsify(model, state)
    model = fresh()
    model.register_buffer("positions", torch.ones(3), persistent=False)
    with pytest.raises(ValueError, match="no state holds positions"):
        rukh.nn.sparsify(model.to("meta"), state)


def test_a_dense_model_refuses_the_state():
    with pytest.raises(RuntimeError, match='Missing key.*"0.weight"'):
        fresh().load_state_dict(stored_state(sparsify(zero_most(fresh()))))


def encoder_layer():
    return torch.nn.TransformerEncoderLayer(8, 2, 16, batch_first=True).eval()


@pytest.mark.parametrize(
    "transform",
    [
        lambda model, x: model,
        lambda model, x: torch.compile(model, fullgraph=True, backend="aot_eager"),
        lambda model, x: torch.export.export(model, (x,)).module(),
    ],
    ids=["eager", "compile", "export"],
)
@torch.no_grad()
def test_an_encoder_layer_runs_the_sparse_kernel_in_eval(transform):
    model, x = zero_most(encoder_layer()), torch.randn(2, 5, 8)
    expected = model(x)
    model = transform(sparsify(model), x)
    model(x)
    out, operators = with_operators(lambda: model(x))
    assert operators == {"rukh::linear": 2}
    torch.testing.assert_close(out, expected)


@pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
@pytest.mark.parametrize("first_pruned", [0, 1])
@torch.no_grad()
def test_an_encoder_with_a_padding_mask_runs_the_sparse_kernel_in_eval(first_pruned):
    model, x = torch.nn.TransformerEncoder(encoder_layer(), 3).eval(), torch.randn(2, 5, 8)
    zero_most(model.layers[first_pruned:])
    padding = torch.arange(5) >= torch.tensor([[5], [3]])
    expected = model(x, src_key_padding_mask=padding)
    sparsify(model)(x)
    out, operators = with_operators(lambda: model(x, src_key_padding_mask=padding))
    assert operators == {"rukh::linear": 2 * (3 - first_pruned)}
    torch.testing.assert_close(out[~padding], expected[~padding])
