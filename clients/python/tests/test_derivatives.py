"""Second derivatives, and the transforms of torch.func."""

import math
from typing import get_args

import pytest
import reference
import torch
from reference import assert_same_with_gradients, operand, random_graph
from torch.autograd import gradgradcheck
from torch.func import functional_call, grad, jacrev, stack_module_state, vjp, vmap
from torch.fx.experimental.proxy_tensor import make_fx
from torch.testing import assert_close

import rukh
from rukh.nn import SparseLinear

pytestmark = pytest.mark.filterwarnings("error:There is a performance drop")

OPS = get_args(rukh.functional.Op)
FEATURES = [((), ()), ((3,), ()), ((), (2,)), ((2, 1), (3,))]
NO_EDGES = torch.empty((2, 0), dtype=torch.int64)


def check_second_derivatives(function, *operands):
    assert gradgradcheck(function, operands, fast_mode=True)


def each_alone_and_all(operands):
    """The backward operators compute only the gradients that are wanted."""
    yield operands
    for wanted in operands:
        yield [each if each is wanted else each.detach() for each in operands]


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("reduce_op", reference.REDUCE)
def test_gspmm_has_second_derivatives(op, reduce_op):
    graph = random_graph()

    def reduced(lhs, rhs):
        return rukh.gspmm(graph, op, reduce_op, lhs, rhs)

    for lhs_features, rhs_features in FEATURES:
        check_second_derivatives(reduced, operand(5, *lhs_features), operand(11, *rhs_features))


@pytest.mark.parametrize("op", ["sub", "mul", "div"])
@pytest.mark.parametrize("reduce_op", ["mean", "max"])
def test_one_operand_of_gspmm_may_be_constant(op, reduce_op):
    graph = random_graph()
    for operands in each_alone_and_all([operand(5, 3), operand(11, 1)]):
        check_second_derivatives(lambda *all: rukh.gspmm(graph, op, reduce_op, *all), *operands)


@pytest.mark.parametrize("op", [*OPS, "dot"])
@pytest.mark.parametrize("targets", ["uv", "ev", "ue", "vv"])
def test_gsddmm_has_second_derivatives(op, targets):
    graph = random_graph()
    for features in [((), ()), ((2, 3), (3,))] if op == "dot" else FEATURES[::3]:
        operands = [operand(reference.count(graph, targets[i]), *features[i]) for i in (0, 1)]
        check_second_derivatives(lambda *all: rukh.gsddmm(graph, op, *all, *targets), *operands)


def test_the_products_have_second_derivatives():
    graph = random_graph()
    check_second_derivatives(lambda *all: rukh.spmm(graph, *all), operand(11), operand(5, 3))
    check_second_derivatives(lambda *all: rukh.sddmm(graph, *all), operand(4, 3), operand(3, 5))


def masked_logits(graph, *features):
    """One destination has only -inf, and another has one."""
    logits, destinations = operand(graph.num_edges, *features).detach(), graph.edge_index[1]
    logits[destinations == 0] = -math.inf
    logits[destinations.argmax()] = -math.inf
    return logits.requires_grad_()


@pytest.mark.parametrize("norm_by", ["dst", "src"])
@pytest.mark.parametrize("features", [(), (2, 3)])
def test_edge_softmax_has_second_derivatives(norm_by, features):
    graph = random_graph()
    logits = masked_logits(graph, *features)
    check_second_derivatives(lambda x: rukh.edge_softmax(graph, x, norm_by=norm_by), logits)


def attention_case(score, heads=(2,), graph=None, **options):
    """A function and its operands, of which bias is the fourth."""
    graph = graph or random_graph()

    def attend(q, k, v, bias=None, weight=None):
        return rukh.attention(graph, q, k, v, score=score, weight=weight, bias=bias, **options)

    operands = [operand(4, *heads, 3), operand(5, *heads, 3), operand(5, *heads, 2)]
    operands.append(masked_logits(graph, *heads) if graph.num_edges else operand(0, *heads))
    return attend, [*operands, operand(*heads, 3)] if score == "additive" else operands


@pytest.mark.parametrize("score", ["dot", "additive"])
@pytest.mark.parametrize("heads", [(), (2,)])
@pytest.mark.parametrize(
    "options", [{}, {"scale": 0.7, "negative_slope": -0.3, "dropout": 0.4, "seed": 5}], ids=str
)
def test_attention_has_second_derivatives(score, heads, options):
    attend, operands = attention_case(score, heads, **options)
    for some in [*each_alone_and_all(operands), operands[:3]]:
        check_second_derivatives(attend, *some)


def gradient_of(function):
    def gradient(*operands):
        return torch.autograd.grad(function(*operands).sin().sum(), operands, create_graph=True)

    return gradient


def penalty_gradients(function, operands):
    penalty = sum(each.square().sum() for each in gradient_of(function)(*operands))
    return torch.autograd.grad(penalty, operands, materialize_grads=True)


def test_a_second_derivative_uses_the_mask_that_was_drawn():
    torch.manual_seed(3)
    seed = int(torch.randint(2**62, ()))
    graph = random_graph()
    seeded, operands = attention_case("dot", graph=graph, dropout=0.5, seed=seed)
    drawing, _ = attention_case("dot", graph=graph, dropout=0.5)
    torch.manual_seed(3)
    assert_close(penalty_gradients(drawing, operands), penalty_gradients(seeded, operands))


@pytest.mark.parametrize("score", ["dot", "additive"])
def test_attention_has_third_derivatives(score):
    attend, operands = attention_case(score, dropout=0.3, seed=1)
    check_second_derivatives(gradient_of(attend), *operands)


def test_a_maximum_of_quotients_has_third_derivatives():
    graph = random_graph()
    gradient = gradient_of(lambda *all: rukh.gspmm(graph, "div", "max_or_zero", *all))
    check_second_derivatives(gradient, operand(5, 2), operand(11))


def test_a_graph_without_edges_has_second_derivatives_of_zero():
    graph = rukh.Graph(NO_EDGES, (5, 4))
    for function, operands in [
        attention_case("dot", graph=graph, dropout=0.5),
        attention_case("additive", graph=graph),
        (lambda *all: rukh.gspmm(graph, "div", "max_or_zero", *all), [operand(5, 2), operand(0)]),
    ]:
        assert_close(penalty_gradients(function, operands), [*map(torch.zeros_like, operands)])


def test_second_derivatives_in_16_bits_are_rounded_once():
    attend, operands = attention_case("additive")

    def second_derivatives(dtype):
        cast = [each.detach().bfloat16().to(dtype).requires_grad_() for each in operands]
        grads = torch.autograd.grad(attend(*cast).sum(), cast, create_graph=True)
        return torch.autograd.grad(sum(each.sum() for each in grads), cast)

    expected = [each.bfloat16() for each in second_derivatives(torch.float32)]
    assert_close(second_derivatives(torch.bfloat16), expected, rtol=0, atol=0)


def layer_case():
    layer = SparseLinear(random_graph(), dtype=torch.float64)

    def linear(x, values, bias):
        return functional_call(layer, {"values": values, "bias": bias}, x)

    return linear, [operand(2, 3, 5), operand(11), operand(4)]


def test_a_layer_has_second_derivatives():
    linear, operands = layer_case()
    for some in each_alone_and_all(operands):
        check_second_derivatives(linear, *some)


def test_first_derivatives_keep_the_fused_kernels():
    attend, operands = attention_case("dot")
    with torch.profiler.profile() as profile:
        gradient_of(attend)(*operands)
        grad(lambda q: attend(q, *operands[1:]).sum())(operands[0])
    names = {event.name for event in profile.events() if event.name.startswith("rukh::")}
    assert names == {"rukh::attention", "rukh::attention_backward"}


def test_second_derivatives_of_dot_attention_hold_no_features_for_an_edge():
    edges, width = 5000, 64
    graph = random_graph(50, 50, edges)
    operands = [operand(50, width) for _ in range(3)]
    with torch.profiler.profile(profile_memory=True) as profile:
        penalty_gradients(lambda *all: rukh.attention(graph, *all, dropout=0.5), operands)
    largest = max(event.self_cpu_memory_usage for event in profile.events())
    assert edges * 8 <= largest < edges * width * 8 / 4


def graph_case(call, *shapes):
    def case():
        graph = random_graph()
        return lambda *all: call(graph, *all), [operand(*shape) for shape in shapes]

    return case


CASES = {
    "spmm": graph_case(rukh.spmm, [11], [5, 2]),
    "sddmm": graph_case(rukh.sddmm, [4, 2], [2, 5]),
    "dot of numbers": graph_case(lambda g, *all: rukh.gsddmm(g, "dot", *all), [5], [4]),
    "div": graph_case(lambda g, *all: rukh.gsddmm(g, "div", *all, "e", "v"), [11, 2], [4, 2, 1]),
    "mean": graph_case(lambda g, *all: rukh.gspmm(g, "sub", "mean", *all), [5], [11, 2]),
    "max": graph_case(lambda g, *all: rukh.gspmm(g, "div", "max_or_zero", *all), [5, 2], [11]),
    "copy": graph_case(lambda g, x: rukh.gspmm(g, "copy_lhs", "min_or_zero", x, None), [5, 2]),
    "most axes": graph_case(rukh.spmm, [11], [5, *[1] * 7]),
    "softmax": graph_case(rukh.edge_softmax, [11]),
    "attention": lambda: attention_case("dot"),
    "one head": lambda: attention_case("additive", ()),
    "additive": lambda: attention_case("additive"),
    "dropout": lambda: attention_case("dot", (), dropout=0.4, seed=2),
    "layer": layer_case,
}
each_case = pytest.mark.parametrize("name", CASES)


def energy_of(function):
    return lambda *operands: function(*operands).sin().sum()


def places(operands):
    return tuple(range(len(operands)))


@each_case
def test_grad_vjp_and_jacrev_agree_with_autograd(name):
    function, operands = CASES[name]()
    expected = gradient_of(function)(*operands)
    plain = tuple(each.detach() for each in operands)
    assert_close(grad(energy_of(function), places(plain))(*plain), expected)
    out, pull_back = vjp(function, *plain)
    assert_close(pull_back(out.cos()), expected)
    jacobian = torch.autograd.functional.jacobian(function, plain)
    assert_close(jacrev(function, places(plain))(*plain), jacobian)


@each_case
def test_nested_jacrev_gives_the_hessian(name):
    function, operands = CASES[name]()
    energy, plain = energy_of(function), tuple(each.detach() for each in operands)
    gradient = grad(energy, places(plain))
    actual = jacrev(gradient, places(plain))(*plain)

    def slope(*operands):
        grads = gradient(*operands)
        return sum((each * along).sum() for each, along in zip(grads, directions, strict=True))

    directions = [torch.randn_like(each) for each in plain]
    _, expected = torch.autograd.functional.vhp(energy, plain, tuple(directions))
    assert_close(grad(slope, places(plain))(*plain), expected)
    for row, product in zip(actual, expected, strict=True):
        pairs = zip(row, directions, strict=True)
        assert_close(
            sum(torch.tensordot(each, along, along.dim()) for each, along in pairs), product
        )


@each_case
def test_vmap_composes_with_gradients_whichever_operands_are_batched(name):
    function, operands = CASES[name]()
    energy, everywhere = energy_of(function), places(operands)
    for batched in {everywhere, *((place,) for place in everywhere)}:
        dims = tuple(-1 if place in batched else None for place in everywhere)
        given = [
            each if dim is None else operand(*each.shape, 3)
            for each, dim in zip(operands, dims, strict=True)
        ]
        samples = [
            [each if dim is None else each[..., i] for each, dim in zip(given, dims, strict=True)]
            for i in range(3)
        ]
        expected = torch.stack([function(*sample) for sample in samples])
        mapped = vmap(function, dims)
        with torch.no_grad():
            assert_close(mapped(*given), expected)
        total = torch.autograd.grad(expected.sin().sum(), given)
        assert_close(gradient_of(mapped)(*given), total)
        assert_close(grad(energy_of(mapped), everywhere)(*given), total)
        apart = zip(*(gradient_of(function)(*sample) for sample in samples), strict=True)
        assert_close(vmap(grad(energy, everywhere), dims)(*given), [*map(torch.stack, apart)])


@pytest.mark.parametrize("name", ["max", "additive", "layer"])
def test_the_operators_themselves_are_mapped_and_differentiated_twice(name):
    """Traced programs call them without the package's functions."""
    function, operands = CASES[name]()
    traced = make_fx(function)(*operands)
    assert_close(penalty_gradients(traced, operands), penalty_gradients(function, operands))
    batches, expected = [each[None, None] for each in operands], function(*operands)
    assert_same_with_gradients(vmap(vmap(traced))(*batches)[0, 0], expected, operands)


def test_vmap_compiles():
    attend, operands = attention_case("additive")
    compiled = torch.compile(vmap(attend), fullgraph=True, backend="aot_eager")
    actual = compiled(*(each[None] for each in operands))[0]
    assert_same_with_gradients(actual, attend(*operands), operands)


def test_a_traced_gradient_compiles_and_has_its_own():
    attend, operands = attention_case("dot", dropout=0.4, seed=2)
    traced = make_fx(gradient_of(attend))(*operands)
    grads = torch.compile(traced, fullgraph=True, backend="aot_eager")(*operands)
    actual = torch.autograd.grad(sum(each.square().sum() for each in grads), operands)
    assert_close(actual, penalty_gradients(attend, operands))


def test_a_jacobian_takes_one_backward_call():
    attend, operands = attention_case("dot")
    with torch.profiler.profile() as profile:
        jacrev(attend)(*operands)
    assert sum(event.name == "rukh::attention_backward" for event in profile.events()) == 1


@pytest.mark.parametrize(("randomness", "is_same"), [("same", True), ("different", False)])
def test_dropout_follows_the_randomness_of_vmap(randomness, is_same):
    graph, ones = rukh.Graph(torch.arange(200).expand(2, -1)), torch.ones(200, 1)

    def dropped(v):
        out = rukh.attention(graph, ones, ones, v, dropout=0.5)
        return out.sum(), out

    grads, outs = vmap(grad(dropped, has_aux=True), randomness=randomness)(torch.ones(2, 200, 1))
    assert torch.equal(grads, outs) and torch.equal(*outs) == is_same


def test_an_ensemble_of_layers_may_differ_in_its_patterns():
    layers, x = [SparseLinear(random_graph()) for _ in range(3)], torch.randn(2, 5)

    def loss(parameters, buffers):
        return functional_call(layers[0], (parameters, buffers), x).sin().sum()

    actual = vmap(grad(loss))(*stack_module_state(layers))["values"]
    expected = [torch.autograd.grad(layer(x).sin().sum(), layer.values)[0] for layer in layers]
    assert_close(actual, torch.stack(expected))


def test_a_graph_may_be_built_in_a_transform_and_outlive_it():
    graph, x, values = random_graph(), operand(5, 2), operand(11)
    sources, destinations = graph.edge_index
    order = destinations.argsort(stable=True)
    offsets = torch.searchsorted(destinations[order], torch.arange(5))
    graph, built = rukh.Graph((sources[order], destinations[order]), (5, 4)), []
    for build in [
        lambda: rukh.Graph(graph.edge_index, (5, 4)),
        lambda: rukh.Graph.from_csr(offsets, sources[order], (4, 5)),
    ]:

        def product(x, build=build):
            built.append(build())
            return rukh.spmm(built[-1], values, x)

        expected = torch.autograd.functional.jacobian(lambda x: rukh.spmm(graph, values, x), x)
        assert_close(jacrev(product)(x), expected)
        assert_close(
            torch.autograd.functional.jacobian(lambda x: rukh.spmm(built[-1], values, x), x),
            expected,
        )


def test_vmap_may_build_a_graph_for_each_sample():
    edges, x = torch.stack([random_graph().edge_index for _ in range(3)]), operand(11)

    def energy(x, edge_index):
        return rukh.edge_softmax(rukh.Graph(edge_index, (5, 4)), x).sin().sum()

    expected = torch.stack([torch.autograd.grad(energy(x, each), x)[0] for each in edges])
    assert_close(vmap(grad(energy), (None, 0))(x, edges), expected)


def test_sparse_tensors_are_refused_in_a_transform():
    matrix, x = torch.eye(3).to_sparse_csr(), torch.ones(3, 3)
    for call in lambda x: rukh.addmm(x, matrix, x), lambda x: rukh.sampled_addmm(matrix, x, x):
        with pytest.raises(NotImplementedError, match=r"torch\.func"):
            vjp(call, x)


class Potential(torch.nn.Module):
    """An energy of atoms' positions. `module` is rukh, or the same calls in plain PyTorch."""

    def __init__(self, module, graph):
        super().__init__()
        self.module, self.graph = module, graph
        self.filter, self.mix = torch.nn.Linear(1, 4), torch.nn.Linear(4, 12)
        self.species = torch.nn.Parameter(torch.randn(graph.size[0], 4))

    def forward(self, positions):
        module, graph = self.module, self.graph
        distances = module.gsddmm(graph, "sub", positions, positions).norm(dim=1, keepdim=True)
        features = module.gspmm(graph, "mul", "sum", self.species, self.filter(distances).tanh())
        q, k, v = self.mix(features.tanh()).view(-1, 3, 2, 2).unbind(1)
        features = module.attention(graph, q, k, v, bias=-distances.expand(-1, 2))
        return features.tanh().sum()


@pytest.mark.parametrize("uses_func", [False, True])
def test_training_on_forces_matches_plain_pytorch(uses_func):
    positions = torch.randn(6, 3, dtype=torch.float64)
    distances = torch.cdist(positions, positions).fill_diagonal_(math.inf)
    graph = rukh.Graph((distances < 2.5).nonzero().t(), 6)
    sources, destinations = graph.edge_index
    springs = 0.1 * (positions[sources] - positions[destinations])
    target = torch.zeros_like(positions).index_add(0, destinations, springs)

    def trained(module, uses_func):
        torch.manual_seed(2)
        model, losses = Potential(module, graph).double(), []
        optimiser = torch.optim.SGD(model.parameters(), lr=0.02)
        for _ in range(10):
            if uses_func:
                forces = -grad(model)(positions)
            else:
                moving = positions.clone().requires_grad_()
                forces = -torch.autograd.grad(model(moving), moving, create_graph=True)[0]
            loss = (forces - target).square().sum()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
        return losses, model.state_dict()

    losses, state = trained(rukh, uses_func)
    assert_close((losses, state), trained(reference, False))
    assert losses[-1] < losses[0]
