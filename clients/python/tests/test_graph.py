import copy
import gc
import io
import pickle
import weakref
from pathlib import Path

import pytest
import reference
import torch

import rukh

MATRIX = torch.tensor([[0.0, 1, 0, 2], [0, 0, 0, 0], [3, 4, 0, 0]])


def as_dense(graph, values):
    return rukh.spmm(graph, values, torch.eye(graph.size[0], dtype=values.dtype))


def test_messages_run_from_the_first_row_to_the_second(device):
    graph = rukh.Graph(torch.tensor([[2, 0, 2], [1, 1, 0]]), size=(3, 2))
    out = rukh.gspmm(graph, "mul", "sum", torch.tensor([1.0, 2, 4]), torch.tensor([1.0, 10, 100]))
    assert out.tolist() == [400, 14]
    assert (graph.size, graph.shape, graph.num_edges) == ((3, 2), (2, 3), 3)
    assert graph.reverse().edge_index.tolist() == [[1, 1, 0], [2, 0, 2]]
    assert graph.reverse().size == (2, 3)


@pytest.mark.parametrize(
    "make",
    [
        lambda edges: edges.tolist(),
        lambda edges: edges.int(),
        lambda edges: edges.to(torch.uint8),
        lambda edges: edges.numpy().astype("uint32"),
        lambda edges: edges.t().contiguous().t(),
        lambda edges: (edges[0], edges[1].int()),
    ],
)
def test_it_takes_any_integers_and_keeps_their_order(make):
    edges = torch.tensor([[3, 0, 3, 1], [2, 2, 2, 0]])
    graph = rukh.Graph(make(edges))
    assert graph.size == (4, 4)
    assert torch.equal(graph.edge_index, edges)


def test_it_owns_a_copy():
    edges = torch.tensor([[0, 1], [1, 0]], dtype=torch.int32)
    graph = rukh.Graph(edges)
    edges.fill_(10**9)
    graph.edge_index.fill_(10**9)
    assert rukh.gspmm(graph, "copy_lhs", "sum", torch.tensor([1.0, 2]), None).tolist() == [2, 1]


@pytest.mark.parametrize("layout", [torch.sparse_csr, torch.sparse_csc, torch.sparse_coo])
def test_a_sparse_tensor_gives_its_matrix(layout):
    matrix = MATRIX.to_sparse(layout=layout)
    assert torch.equal(as_dense(rukh.Graph.from_sparse(matrix), matrix.values()), MATRIX)


def test_an_uncoalesced_matrix_keeps_its_entries_and_their_order():
    matrix = torch.sparse_coo_tensor([[1, 0, 1], [2, 1, 2]], torch.ones(3), check_invariants=True)
    assert rukh.Graph.from_sparse(matrix).edge_index.tolist() == [[2, 1, 2], [1, 0, 1]]


@pytest.mark.parametrize("format", ["csr", "csc", "coo", "lil", "dok", "bsr"])
def test_a_scipy_matrix_gives_its_matrix(format):
    import scipy.sparse  # A card's machine runs other tests of this file, and may lack it.

    matrix = scipy.sparse.coo_array(MATRIX.numpy()).asformat(format)
    values = torch.from_numpy(matrix.tocoo().data)
    assert torch.equal(as_dense(rukh.Graph.from_scipy(matrix), values), MATRIX)


def test_compressed_arrays_may_be_unsorted():
    by_rows = rukh.Graph.from_csr([0, 2, 2, 4], [3, 1, 0, 1], (3, 4))
    assert torch.equal(as_dense(by_rows, torch.tensor([2.0, 1, 3, 4])), MATRIX)
    by_columns = rukh.Graph.from_csc([0, 1, 3, 3, 4], [2, 2, 0, 0], (3, 4))
    assert torch.equal(as_dense(by_columns, torch.tensor([3.0, 4, 1, 2])), MATRIX)


def test_indices_beyond_32_bits_are_kept():
    graph = rukh.Graph([[2**33], [1]], (2**33 + 1, 2))
    x = torch.ones(1, 1).expand(2**33 + 1, 1)
    assert graph.edge_index.tolist() == [[2**33], [1]]
    assert rukh.gsddmm(graph, "add", x, torch.tensor([[5.0], [7]])).tolist() == [[8]]


@pytest.mark.parametrize(
    ("make", "error", "reason"),
    [
        (lambda: rukh.Graph([[0, 3], [0, 0]], 3), ValueError, "position 1 is 3, outside 0 to 2"),
        (lambda: rukh.Graph([[0], [-1]], 3), ValueError, "position 0 is -1"),
        (lambda: rukh.Graph([[2**32], [0]], 3), ValueError, "4294967296"),
        (lambda: rukh.Graph([[0], [0]], (0, 0)), ValueError, r"nnz is 1, more than rows \* cols"),
        (lambda: rukh.Graph([[0.5], [1.0]]), TypeError, "integers"),
        (lambda: rukh.Graph(torch.zeros(3, 2).long()), ValueError, r"\[3, 2\]"),
        (lambda: rukh.Graph([[0, 1], [0]]), ValueError, "sources of"),
        (lambda: rukh.Graph([[0], [0]], (1, -1)), ValueError, "size"),
        (lambda: rukh.Graph([[0], [0]], (1, 1, 1)), ValueError, "size"),
        (lambda: rukh.Graph([[0], [0]], expected_calls=0), ValueError, "calls is 0"),
        (lambda: rukh.Graph(MATRIX.to_sparse()), TypeError, "from_sparse"),
        (lambda: rukh.Graph.from_csr([0, 2, 1], [0], (2, 2)), ValueError, "offset at position 2"),
        (lambda: rukh.Graph.from_csr([0, 1, 9], [0], (2, 2)), ValueError, "nnz is 1"),
        (lambda: rukh.Graph.from_csr([0, 1], [0], (2, 2)), ValueError, r"must be \[3\]"),
        (lambda: rukh.Graph.from_csc([0, 1], [2], (2, 1)), ValueError, "row index"),
        (lambda: rukh.Graph.from_sparse(MATRIX), TypeError, "strided"),
        (lambda: rukh.Graph.from_scipy(MATRIX.numpy()), TypeError, "SciPy"),
    ],
)
def test_a_bad_pattern_is_refused(make, error, reason):
    with pytest.raises(error, match=reason):
        make()


def saved_and_loaded(graph):
    file = io.BytesIO()
    torch.save(graph, file)
    return torch.load(io.BytesIO(file.getvalue()), weights_only=True)


@pytest.mark.parametrize(
    "clone", [saved_and_loaded, copy.deepcopy, lambda graph: pickle.loads(pickle.dumps(graph))]
)
def test_it_pickles(clone):
    graph = rukh.Graph([[4, 0, 4], [1, 1, 0]], (6, 2), expected_calls=7)
    twin = clone(graph)
    assert (twin.size, twin.expected_calls) == ((6, 2), 7)
    values = torch.tensor([1.0, 2, 3])
    assert torch.equal(as_dense(twin, values), as_dense(graph, values))


def test_what_format_1_stored_still_opens():
    stored = torch.load(Path(__file__).with_name("format-1.pt"), weights_only=True)
    assert stored["graph"].edge_index.tolist() == [[4, 0, 4], [1, 1, 0]]
    assert (stored["graph"].size, stored["graph"].expected_calls) == ((6, 2), 7)
    layer = rukh.nn.SparseLinear(rukh.Graph([[0] * 4, [0] * 4], (4, 3)), bias=False)
    layer.load_state_dict(stored["layer"])
    assert torch.equal(layer(torch.eye(4)), MATRIX.t())


@pytest.mark.parametrize(
    ("change", "reason"), [({"version": 2}, "format 2"), ({"size": (1, 1)}, "outside")]
)
def test_a_bad_state_is_refused(change, reason):
    state = reference.random_graph().__getstate__() | change
    with pytest.raises(ValueError, match=reason):
        rukh.Graph.__new__(rukh.Graph).__setstate__(state)


def test_it_comes_from_the_workers_of_a_data_loader():
    def collate(numbers):
        return rukh.Graph([numbers, [0] * len(numbers)], (4, 1))

    loader = torch.utils.data.DataLoader(range(4), 2, num_workers=1, collate_fn=collate)
    x = torch.tensor([1.0, 2, 4, 8])
    assert [rukh.gspmm(graph, "copy_lhs", "sum", x, None).item() for graph in loader] == [3, 12]


def test_it_moves(device):
    graph = reference.random_graph()
    assert graph.to(graph.device) is graph
    assert torch.equal(graph.to("cpu").to(graph.device).edge_index, graph.edge_index)
    shapes_only = rukh.edge_softmax(graph.to("meta"), torch.empty(11, 2, device="meta"))
    assert shapes_only.is_meta and shapes_only.shape == (11, 2)


def test_the_backward_pass_keeps_the_plans_and_then_frees_them():
    graph, x = reference.random_graph(), reference.operand(5, 3)
    out = rukh.gspmm(graph, "copy_lhs", "sum", x, None)
    degrees = graph.edge_index[0].bincount(minlength=5).double()
    pattern = weakref.ref(rukh._patterns.pattern_of(graph._edges, graph.size))
    del graph
    gc.collect()
    assert pattern().prepared == {False}
    out.sum().backward()
    assert torch.equal(x.grad, degrees[:, None].expand(5, 3))
    del out
    assert pattern() is None


def test_edges_that_have_moved_in_memory_get_a_new_descriptor():
    graph, x = reference.random_graph(), reference.operand(5, 3)
    before = rukh.gspmm(graph, "copy_lhs", "sum", x, None)
    old = rukh._patterns.pattern_of(graph._edges, graph.size)
    graph._edges.share_memory_()
    assert torch.equal(rukh.gspmm(graph, "copy_lhs", "sum", x, None), before)
    assert rukh._patterns.pattern_of(graph._edges, graph.size) is not old


def test_a_batch_has_its_graphs_side_by_side():
    first, second = rukh.Graph([[0, 2], [1, 0]], (3, 2)), rukh.Graph([[1], [3]], (2, 5))
    batch = rukh.Graph.batch([first, rukh.Graph([[], []], 1), second])
    assert batch.size == (6, 8) and batch.edge_index.tolist() == [[0, 2, 5], [1, 0, 6]]
    with pytest.raises(TypeError, match=r"graphs\[1\] is a list"):
        rukh.Graph.batch([first, [[0], [0]]])
    with pytest.raises(ValueError, match="graphs is empty"):
        rukh.Graph.batch([])


def test_degrees_and_self_loops():
    graph = rukh.Graph([[0, 1, 1, 0], [1, 1, 2, 1]], (2, 4))
    assert graph.in_degrees().tolist() == [0, 3, 1, 0] and graph.out_degrees().tolist() == [2, 2]
    assert graph.remove_self_loops().edge_index.tolist() == [[0, 1, 0], [1, 2, 1]]
    looped = graph.add_self_loops()
    assert looped.size == (2, 4)
    assert looped.edge_index.tolist() == [[0, 1, 1, 0, 0, 1], [1, 1, 2, 1, 0, 1]]
