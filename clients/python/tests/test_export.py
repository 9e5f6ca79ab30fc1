"""An exported program keeps its sizes dynamic, and follows the indices that it is given."""

import io
import weakref

import pytest
import reference
import torch
from reference import random_graph
from torch.export import Dim, export
from torch.testing import assert_close

import rukh
from rukh.nn import SparseLinear

each_tracer = pytest.mark.parametrize("strict", [False, True], ids=["python", "dynamo"])


def saved_and_loaded(program):
    file = io.BytesIO()
    torch.export.save(program, file)
    return torch.export.load(io.BytesIO(file.getvalue()))


@each_tracer
def test_a_layer_takes_any_batch_and_another_state(strict):
    layer, other = SparseLinear(random_graph()), SparseLinear(random_graph())
    dims = ({0: Dim("batch"), 1: Dim("length")},)
    program = export(layer, (torch.ones(2, 3, 5),), dynamic_shapes=dims, strict=strict)
    module = saved_and_loaded(program).module()
    for batch in (7, 4), (1, 1), (0, 2):
        x = torch.randn(*batch, 5)
        assert_close(module(x), layer(x))
    module.load_state_dict(other.state_dict())
    assert_close(module(torch.eye(5)[None]), other(torch.eye(5)[None]))


class EveryCall(torch.nn.Module):
    def forward(self, edge_index, x, q, values):
        graph = rukh.Graph(edge_index, (x.shape[0], q.shape[0]))
        return (
            rukh.gsddmm(graph, "sub", x, q),
            rukh.gspmm(graph, "mul", "max_or_zero", x, values),
            rukh.edge_softmax(graph, values),
            rukh.attention(graph, q, x, x, bias=values),
            rukh.spmm(graph, values, x),
            rukh.sddmm(graph, q, x.t()),
        )


def inputs(sources, destinations, edges, width):
    edge_index = random_graph(sources, destinations, edges).edge_index
    return (
        edge_index,
        torch.randn(sources, width),
        torch.randn(destinations, width),
        torch.randn(edges),
    )


@each_tracer
def test_a_graph_that_the_program_builds_has_any_size(strict):
    sources, destinations, edges, width = map(Dim, ("sources", "destinations", "edges", "width"))
    dims = {1: edges}, {0: sources, 1: width}, {0: destinations, 1: width}, {0: edges}
    program = export(EveryCall(), inputs(5, 4, 11, 3), dynamic_shapes=dims, strict=strict)
    others = inputs(9, 12, 30, 2)
    assert_close(program.module()(*others), EveryCall()(*others))


def test_an_operator_follows_edges_that_are_edited_in_place():
    edges, x = random_graph().edge_index, torch.randn(5, 3)
    for _ in range(2):
        out, _ = torch.ops.rukh.gspmm(edges, (5, 4), x, None, "copy_lhs", "sum", False, False)
        assert_close(out, reference.gspmm(rukh.Graph(edges, (5, 4)), "copy_lhs", "sum", x, None))
        edges.data.copy_(random_graph().edge_index)
    edges.data[0, 0] = 5
    with pytest.raises(ValueError, match="outside 0 to 4"):
        torch.ops.rukh.edge_softmax(edges, (5, 4), torch.ones(11), False)


def test_a_running_call_keeps_the_edges_that_another_replaces():
    edges = random_graph().edge_index
    running = rukh._patterns.pattern_of(edges, (5, 4))
    read = weakref.ref(rukh._snapshots.current(rukh._patterns._owned, [edges], (5, 4)))
    edges.zero_()
    rukh._patterns.pattern_of(edges, (5, 4))
    assert read() is not None
    del running
    assert read() is None
