import copy
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from reference import assert_same_with_gradients, operand, random_graph

import rukh
from rukh.nn import SparseLinear


def pruned(outputs=6, inputs=5):
    linear = torch.nn.Linear(inputs, outputs, dtype=torch.float64)
    linear.weight.data *= torch.rand(outputs, inputs) < 0.5
    return linear


@pytest.mark.parametrize("batch", [(), (0,), (3,), (2, 3)])
@pytest.mark.parametrize("has_bias", [False, True])
def test_it_equals_the_pruned_layer(device, batch, has_bias):
    linear, x = pruned(), operand(*batch, 5)
    linear.bias = linear.bias if has_bias else None
    layer = SparseLinear.from_dense(linear.weight, linear.bias)
    assert layer(x).is_contiguous()
    assert_same_with_gradients(layer(x), linear(x), [x])
    for module in (layer, linear):
        module(x).square().sum().backward()
    torch.testing.assert_close(layer.values.grad, linear.weight.grad[linear.weight != 0])
    if has_bias:
        torch.testing.assert_close(layer.bias.grad, linear.bias.grad)


def wide_layer():
    """Its plan has panels."""
    linear = torch.nn.Linear(300, 140, dtype=torch.float64)
    linear.weight.data *= torch.rand(140, 300) < 0.1
    return linear, SparseLinear.from_dense(linear.weight, linear.bias)


@pytest.mark.parametrize("tokens", [1, 2, 16, 70])
def test_it_takes_activations_however_they_lie(device, tokens):
    linear, layer = wide_layer()
    rows, columns = operand(tokens, 600), operand(300, tokens)
    for x in rows[:, :300], rows[:, ::2], columns.t(), rows[:1, :300].expand(tokens, 300):
        assert_same_with_gradients(layer(x), linear(x), [x])


def test_inference_is_one_operator_without_a_copy(device):
    layer, x = wide_layer()[1], operand(70, 300)
    with torch.inference_mode():
        layer(x)
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
            layer(x)
    names = {event.name for event in profile.events()}
    assert {name for name in names if name.startswith("rukh::")} == {"rukh::linear"}
    assert not names & {"aten::copy_", "aten::clone", "aten::add"}


def test_threads_share_a_pattern_but_not_its_values():
    linear, layer = wide_layer()
    x = operand(70, 300).detach()

    def is_right(factor):
        parameters = {"values": layer.values.detach() * factor, "bias": layer.bias * factor}
        arguments = x, *parameters.values(), False, *layer.buffers(), (300, 140), 10_000
        wanted = linear(x) * factor
        results = (torch.ops.rukh.linear(*arguments)[0] for _ in range(50))
        return all(torch.allclose(out, wanted) for out in results)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(1, 9)))


def test_a_bias_of_another_shape_is_named():
    layer = wide_layer()[1]
    for shape in (), (1, 140), (139,):
        with pytest.raises(ValueError, match=r"bias is .*, but must be \[140\]"):
            torch.func.functional_call(layer, {"bias": torch.ones(shape)}, operand(140, 300))


def test_training_the_bias_alone_keeps_no_activations():
    layer, x = wide_layer()[1], operand(3, 300).detach()
    layer.values.requires_grad_(False)
    out = layer(x)
    x.add_(1)
    out.sum().backward()
    assert layer.bias.grad.tolist() == [3] * 140


@pytest.mark.parametrize("is_compiled", [False, True])
def test_the_backward_pass_has_the_pattern_of_the_forward_pass(is_compiled):
    (linear, layer), x = wide_layer(), operand(3, 300)
    out = torch.compile(layer, fullgraph=True, backend="aot_eager", disable=not is_compiled)(x)
    layer.columns.fill_(1)
    assert_same_with_gradients(out, linear(x), [x])


def test_it_compiles_and_trains_under_autocast():
    layer, x = SparseLinear(random_graph(20, 10, 150), bias=True), torch.randn(64, 20)
    target = SparseLinear(layer.pattern)(x).detach()
    compiled = torch.compile(layer, fullgraph=True, backend="aot_eager")
    optimiser = torch.optim.Adam(layer.parameters(), lr=0.02)
    losses = []
    for _ in range(100):
        optimiser.zero_grad()
        with torch.autocast("cpu", torch.bfloat16):
            out = compiled(x)
        losses.append((out - target).square().mean())
        losses[-1].backward()
        optimiser.step()
    assert out.dtype == torch.bfloat16
    assert losses[-1] < losses[0] / 100


def test_its_state_holds_the_pattern():
    first, second, x = SparseLinear(random_graph()), SparseLinear(random_graph()), torch.eye(5)
    second(x)
    second.load_state_dict(first.state_dict())
    assert torch.equal(second(x), first(x))
    assert torch.equal(copy.deepcopy(first).double()(x.double()).float(), first(x))
    assert first.to("meta").pattern.device.type == "meta"


def test_a_state_that_does_not_fit_changes_nothing():
    layer, x = SparseLinear(random_graph()), torch.eye(5)
    before = layer(x)
    with pytest.raises(RuntimeError, match=r"is \[4, 50\], but the layer's weight is \[4, 5\]"):
        layer.load_state_dict(SparseLinear(random_graph(50, 4)).state_dict())
    assert torch.equal(layer(x), before)


def test_bad_input_raises_with_the_reason():
    with pytest.raises(ValueError, match=r"\[..., 5\]"):
        SparseLinear(random_graph())(torch.ones(5, 2))
    with pytest.raises(ValueError, match="6 rows"):
        SparseLinear.from_dense(pruned().weight, torch.ones(5))
    with pytest.raises(TypeError, match=rukh.Graph.__name__):
        SparseLinear(5, 4)
