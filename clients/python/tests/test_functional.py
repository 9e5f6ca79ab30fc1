import itertools
import math
from functools import partial
from typing import get_args

import pytest
import reference
import torch
from reference import assert_same_with_gradients, count, operand, random_graph
from torch.autograd import gradcheck

import rukh

FEATURES = [
    ((), ()),
    ((3,), (3,)),
    ((2, 3), (2, 1)),
    ((1, 3), (2, 3)),
    ((), (2, 1)),
    ((2, 3), (3,)),
]
pytestmark = pytest.mark.usefixtures("device")


@pytest.mark.parametrize("op", reference.COMBINE)
@pytest.mark.parametrize("targets", list(itertools.product("uev", repeat=2)), ids="".join)
def test_gsddmm(op, targets):
    graph = random_graph()
    for features in FEATURES:
        if op == "dot" and len({(1, *each)[-1] for each in features}) > 1:
            continue
        operands = [operand(count(graph, t), *f) for t, f in zip(targets, features, strict=True)]
        assert_same_with_gradients(
            rukh.gsddmm(graph, op, *operands, *targets),
            reference.gsddmm(graph, op, *operands, *targets),
            operands,
        )
    assert gradcheck(lambda lhs, rhs: rukh.gsddmm(graph, op, lhs, rhs, *targets), operands)


@pytest.mark.parametrize("targets", ["uv", "ev", "ue"])
def test_gsddmm_has_gradients_without_a_shortcut(targets, monkeypatch):
    monkeypatch.setattr(rukh._gradients, "_WITH_SHORTCUTS", ())
    test_gsddmm("div", targets)


def test_the_annotations_and_the_reference_have_each_operator():
    assert {*get_args(rukh.functional.Op), "dot"} == set(reference.COMBINE) == set(rukh._abi.OPS)


@pytest.mark.parametrize("op", get_args(rukh.functional.Op))
@pytest.mark.parametrize("reduce_op", reference.REDUCE)
def test_gspmm(op, reduce_op):
    graph = random_graph()
    for lhs_features, rhs_features in FEATURES:
        operands = operand(5, *lhs_features), operand(11, *rhs_features)
        assert_same_with_gradients(
            rukh.gspmm(graph, op, reduce_op, *operands),
            reference.gspmm(graph, op, reduce_op, *operands),
            operands,
        )
    assert gradcheck(lambda *both: rukh.gspmm(graph, op, reduce_op, *both)[:-1], operands)


def test_the_first_of_equal_maxima_gets_the_gradient():
    graph = rukh.Graph([[2, 0, 1], [0, 0, 0]], (3, 1))
    x = torch.ones(3, requires_grad=True)
    rukh.gspmm(graph, "copy_lhs", "max", x, None).backward()
    assert x.grad.tolist() == [0, 0, 1]


@pytest.mark.parametrize("norm_by", ["dst", "src"])
@pytest.mark.parametrize("features", [(), (2, 3)])
def test_edge_softmax(norm_by, features):
    graph, logits = random_graph(), operand(11, *features)
    function = partial(rukh.edge_softmax, graph, norm_by=norm_by)
    expected = reference.edge_softmax(graph, logits, norm_by)
    assert_same_with_gradients(function(logits), expected, [logits])
    assert gradcheck(function, logits)


@pytest.mark.parametrize("heads", [(), (1,), (3,)])
@pytest.mark.parametrize(
    ("options", "optional"),
    [
        ({}, []),
        ({"scale": -0.7}, ["bias"]),
        ({"score": "additive"}, []),
        ({"score": "additive", "scale": 2, "negative_slope": 0.1}, ["weight", "bias"]),
    ],
)
def test_attention(heads, options, optional):
    graph = random_graph()
    shapes = {"weight": (*heads, 2), "bias": (11, *heads)}
    operands = [operand(4, *heads, 2), operand(5, *heads, 2), operand(5, *heads, 3)]
    operands += [operand(*shapes[name]) for name in optional]

    def call(function, q, k, v, *more, **others):
        return function(
            graph, q, k, v, **dict(zip(optional, more, strict=True)), **options, **others
        )

    expected = call(reference.attention, *operands)
    assert_same_with_gradients(call(rukh.attention, *operands), expected, operands)
    assert gradcheck(partial(call, rukh.attention), operands)
    assert gradcheck(partial(call, rukh.attention, dropout=0.4, seed=3), operands)


def test_dropout_follows_the_generator_and_keeps_its_share():
    edges = 20_000
    graph = rukh.Graph((torch.zeros(edges).long(), torch.arange(edges)), (1, edges))
    draw = partial(rukh.attention, graph, torch.ones(edges, 1), *torch.ones(2, 1, 1), dropout=0.75)
    torch.manual_seed(5)
    first, second = draw(), draw()
    torch.manual_seed(5)
    assert torch.equal(draw(), first) and not torch.equal(first, second)
    assert first.unique().tolist() == [0, 4]
    assert abs((first == 0).float().mean() - 0.75) < 5 * math.sqrt(0.75 * 0.25 / edges)


def test_spmm_and_sddmm():
    graph = random_graph()
    columns, rows = graph.edge_index
    values, x, a, b = operand(11), operand(5, 3), operand(4, 3), operand(3, 5)
    matrix = values.new_zeros(4, 5).index_put((rows, columns), values, accumulate=True)
    assert_same_with_gradients(rukh.spmm(graph, values, x), matrix @ x, [values, x])
    torch.testing.assert_close(rukh.spmm(graph, values, x[:, 0]), matrix @ x[:, 0])
    assert_same_with_gradients(rukh.sddmm(graph, a, b), (a @ b)[rows, columns], [a, b])
    assert gradcheck(partial(rukh.spmm, graph), (values, x))
    assert gradcheck(partial(rukh.sddmm, graph), (a, b))


def test_a_graph_that_is_reused_gives_the_same_products():
    edges = (torch.rand(64, 96) < 0.3).nonzero().t()
    graph = rukh.Graph(edges[:, torch.randperm(edges.shape[1])], (64, 96), expected_calls=10**6)
    for width in (32, 5):
        values, x = operand(graph.num_edges), operand(64, width)
        expected = reference.gspmm(graph, "mul", "sum", x, values)
        assert_same_with_gradients(rukh.spmm(graph, values, x), expected, [values, x])


@pytest.mark.parametrize(("size", "width"), [((0, 0), 2), ((3, 0), 2), ((3, 2), 2), ((3, 2), 0)])
def test_empty_operands(size, width):
    edges = [[0], [1]] if width == 0 else [[], []]
    graph = rukh.Graph(edges, size)
    x, q, values = operand(size[0], width), operand(size[1], width), operand(graph.num_edges)
    outputs = [
        rukh.spmm(graph, values, x),
        rukh.sddmm(graph, q, x.t()),
        rukh.gspmm(graph, "copy_lhs", "max_or_zero", x, None),
        rukh.attention(graph, q, x, x),
    ]
    assert [out.shape for out in outputs] == [q.shape, values.shape, q.shape, q.shape]
    sum(out.sum() for out in outputs).backward()
    assert not any(tensor.any() for tensor in (*outputs, x.grad, q.grad, values.grad))


def test_views_are_read_as_they_are():
    graph = random_graph()
    negated = torch.randn(5, 3, dtype=torch.complex128).conj().imag
    for x in (operand(3, 5).t(), operand(11, 7)[1::2, 1::2], operand(1, 1).expand(5, 3), negated):
        values = operand(22)[::2]
        expected = reference.gspmm(graph, "mul", "sum", x, values)
        torch.testing.assert_close(rukh.spmm(graph, values, x), expected)


def ones(*shape, **options):
    return torch.ones(shape, **options)


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda g: rukh.spmm(g, ones(11), ones(4, 2)), ValueError, r"\[4, 2\].* 5 columns"),
        (lambda g: rukh.spmm(g, ones(10), ones(5, 2)), ValueError, "11 entries"),
        (lambda g: rukh.spmm(g, ones(11, 2), ones(5, 2)), ValueError, "one axis"),
        (lambda g: rukh.spmm(g, ones(11).double(), ones(5)), TypeError, "float32.* values is .*64"),
        (lambda g: rukh.spmm(g, ones(11).long(), ones(5).long()), NotImplementedError, "int64"),
        (lambda g: rukh.spmm(g, ones(11).bool(), ones(5).bool()), TypeError, "torch.bool"),
        (lambda g: rukh.spmm(g, ones(11), ones()), ValueError, r"x is \[\]"),
        (lambda g: rukh.spmm(g, ones(11), ones(5, *[1] * 8)), ValueError, "rank"),
        (lambda g: rukh.spmm(g, ones(11), ones(5, 2).to_sparse()), TypeError, "dense"),
        (lambda g: rukh.spmm(g, ones(11), ones(5, device="meta")), ValueError, "meta"),
        (lambda g: rukh.spmm(g.edge_index, ones(11), ones(5)), TypeError, "rukh.Graph"),
        (lambda g: rukh.sddmm(g, ones(4, 2), ones(5, 2)), ValueError, r"\[k, 5\]"),
        (lambda g: rukh.gsddmm(g, "pow", ones(5), ones(4)), ValueError, "'pow', not one of add"),
        (lambda g: rukh.gsddmm(g, "add", ones(5), None), TypeError, "rhs_data is None"),
        (lambda g: rukh.gsddmm(g, "add", ones(5), ones(4), "x"), ValueError, "lhs_target"),
        (lambda g: rukh.gsddmm(g, "add", ones(5, 2), ones(4, 3)), ValueError, r"\[4, 3\]"),
        (lambda g: rukh.gspmm(g, "dot", "sum", ones(5), ones(11)), ValueError, "op is 'dot'"),
        (lambda g: rukh.gspmm(g, "add", "prod", ones(5), ones(11)), ValueError, "reduce_op"),
        (lambda g: rukh.edge_softmax(g, ones(11), norm_by="v"), ValueError, "norm_by"),
        (lambda g: rukh.attention(g, *ones(3, 5, 2)), ValueError, "q is"),
        (lambda g: rukh.attention(g, ones(4), ones(5), ones(5)), ValueError, "features"),
        (lambda g: rukh.attention(g, ones(4, 2), *ones(2, 5, 2), dropout=2), ValueError, "dropout"),
        (lambda g: rukh.attention(g, *ones(3, 5, 2), weight=ones(2)), ValueError, "additive"),
    ],
)
def test_bad_input_raises_with_the_reason(call, error, reason):
    with pytest.raises(error, match=reason):
        call(random_graph())
