"""Accelerated layers against the real PyG."""

import copy
import gc
import io
import re
import weakref

import pytest
import time_pyg
import torch
from reference import assert_same_with_gradients, operand
from torch.testing import assert_close
from torch_geometric import EdgeIndex, Index, nn
from torch_geometric.explain import Explainer, GNNExplainer

import rukh
from rukh.pyg import accelerate, report

NODES, TARGETS, EDGES = 9, 7, 40


def edges(targets=NODES):
    """With loops and parallel edges. The last node of each side has none."""
    ends = [torch.randint(count - 1, (EDGES,)) for count in (NODES, targets)]
    edge_index = torch.stack(ends)
    edge_index[:, :3] = torch.tensor([[1, 1, 2], [1, 1, 2]])
    return edge_index


def twin_of(model):
    return accelerate(copy.deepcopy(model), small_graphs=True)


def randomised(layer):
    layer = layer.double()
    for parameter in layer.parameters():
        torch.nn.init.normal_(parameter)
    return layer


def tensors_in(nested):
    if isinstance(nested, dict):
        nested = list(nested.values())
    if isinstance(nested, tuple | list):
        return [tensor for each in nested for tensor in tensors_in(each)]
    return [nested] if isinstance(nested, torch.Tensor) else []


def outcome(model, *arguments, **keywords):
    """The results, and the gradients of all that has one."""
    torch.manual_seed(3)
    outs = tensors_in(model(*arguments, **keywords))
    given = tensors_in([arguments, keywords, list(model.parameters())])
    loss = sum((out * torch.randn_like(out)).sum() for out in outs if out.requires_grad)
    wanted = [tensor for tensor in given if tensor.requires_grad]
    return outs, torch.autograd.grad(loss, wanted, materialize_grads=True)


def assert_served_alike(model, *arguments, **keywords):
    twin = twin_of(model)
    expected = outcome(model, *arguments, **keywords)
    with pytest.MonkeyPatch.context() as patch:
        # PyG's own code ends in one of these.
        for aggregation in nn.aggr.SumAggregation, nn.aggr.MeanAggregation:
            patch.delattr(aggregation, "forward")
        assert_close(outcome(twin, *arguments, **keywords), expected)
    assert set(report(twin).values()) == {None}
    assert list(twin.state_dict()) == list(model.state_dict())


def linear():
    return torch.nn.Linear(4, 3)


WEIGHTED = {
    "gcn": lambda: nn.GCNConv(4, 3),
    "gcn improved": lambda: nn.GCNConv(4, 3, improved=True, bias=False),
    "gcn cached": lambda: nn.GCNConv(4, 3, cached=True),
    "gcn without loops": lambda: nn.GCNConv(4, 3, add_self_loops=False),
    "gcn raw": lambda: nn.GCNConv(4, 3, normalize=False, aggr="mean"),
    "sg": lambda: nn.SGConv(4, 3, K=3),
    "appnp": lambda: nn.APPNP(3, 0.2),
    "appnp dropout": lambda: nn.APPNP(3, 0.2, dropout=0.3),
    "graph": lambda: nn.GraphConv(4, 3),
    "graph mean": lambda: nn.GraphConv(4, 3, aggr="mean"),
}
BIPARTITE = {
    "sage": lambda **_: nn.SAGEConv((4, 4), 3),
    "sage options": lambda **_: nn.SAGEConv(4, 3, "sum", normalize=True, project=True),
    "graph": lambda **_: nn.GraphConv((4, 4), 3),
    "gin": lambda **_: nn.GINConv(linear(), train_eps=True),
}
WITH_EDGE_FEATURES = {
    "gat": lambda **more: nn.GATConv(4, 3, 2, **more),
    "gat two weights": lambda **more: nn.GATConv((4, 4), 3, 2, False, 0.4, residual=True, **more),
    "gat without loops": lambda **more: nn.GATConv(4, 3, add_self_loops=False, **more),
    "gat dropout": lambda **more: nn.GATConv(4, 3, 2, dropout=0.5, fill_value=2.0, **more),
    "gatv2": lambda **more: nn.GATv2Conv((4, 4), 3, 2, residual=True, **more),
    "gatv2 shared": lambda **more: nn.GATv2Conv(4, 3, 2, False, 0.4, share_weights=True, **more),
    "gatv2 dropout": lambda **more: nn.GATv2Conv(4, 3, 2, dropout=0.5, **more),
    "transformer": lambda **more: nn.TransformerConv(4, 3, 2, **more),
    "transformer gate": lambda **more: nn.TransformerConv((4, 4), 3, 2, False, True, 0.5, **more),
    "transformer alone": lambda **more: nn.TransformerConv(4, 3, root_weight=False, **more),
}


def features(is_bipartite):
    x = operand(NODES, 4)
    return ((x, operand(TARGETS, 4)), edges(TARGETS)) if is_bipartite else (x, edges())


@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize("name", WEIGHTED)
def test_layers_with_weights_on_edges(name, batch, has_weights):
    weights = operand(EDGES).detach().abs().requires_grad_() if has_weights else None
    assert_served_alike(randomised(WEIGHTED[name]()), operand(*batch, NODES, 4), edges(), weights)


@pytest.mark.parametrize("is_bipartite", [False, True])
@pytest.mark.parametrize("name", BIPARTITE | WITH_EDGE_FEATURES)
def test_layers_on_nodes_alone(name, is_bipartite):
    layer = (BIPARTITE | WITH_EDGE_FEATURES)[name]()
    assert_served_alike(randomised(layer), *features(is_bipartite))


@pytest.mark.parametrize("is_bipartite", [False, True])
@pytest.mark.parametrize("name", [*WITH_EDGE_FEATURES, "gine", "gine projected"])
def test_layers_with_features_on_edges(name, is_bipartite):
    makers = WITH_EDGE_FEATURES | {
        "gine": lambda **_: nn.GINEConv(linear()),
        "gine projected": lambda **more: nn.GINEConv(linear(), train_eps=True, **more),
    }
    layer = randomised(makers[name](edge_dim=4))
    assert_served_alike(layer, *features(is_bipartite), edge_attr=operand(EDGES, 4))


@pytest.mark.parametrize("name", ["sage", "gin", "gat", "gat without loops"])
def test_destinations_without_features(name):
    layer = randomised((BIPARTITE | WITH_EDGE_FEATURES)[name]())
    x = operand(NODES, 4), None
    assert_served_alike(layer, x, edges(TARGETS), size=(NODES, TARGETS))


@pytest.mark.parametrize(
    "options", [{}, {"num_bases": 2}, {"num_blocks": 2}, {"aggr": "add", "root_weight": False}]
)
@pytest.mark.parametrize("relations", [4, 5], ids=["transforming first", "summing first"])
def test_relations(options, relations):
    types = torch.randint(relations - 1, (EDGES,))  # The last has no edges.
    for is_bipartite in False, True:
        layer = randomised(nn.RGCNConv(4, 6, relations, **options))
        assert_served_alike(layer, *features(is_bipartite), types)
    if "num_blocks" not in options:
        layer = randomised(nn.RGCNConv(NODES, 6, relations, **options))
        assert_served_alike(layer, None, edges(), types)


def test_rare_relations_take_no_row_for_each_node():
    layer, x = twin_of(nn.RGCNConv(4, 4, 50)), torch.randn(1000, 4)
    with torch.profiler.profile(profile_memory=True) as profile:
        layer(x, edges(), torch.randint(50, (EDGES,)))
    assert max(event.self_cpu_memory_usage for event in profile.events()) < 10 * x.nbytes


@pytest.mark.parametrize("kind", [nn.GATConv, nn.GATv2Conv])
def test_lazy_weights_are_drawn_as_in_pyg(kind):
    plain, x, edge_index = kind((-1, -1), 4, 2, residual=True), torch.randn(NODES, 4), edges()
    outs = []
    for layer in twin_of(plain), plain:
        torch.manual_seed(0)
        outs.append(layer(x, edge_index))
    assert_close(*outs)


def test_a_layer_s_class_makes_another():
    x, edge_index = torch.randn(NODES, 4), edges()
    plain = nn.GCNConv(4, 3)
    layer = type(twin_of(plain))(4, 3)
    layer.load_state_dict(plain.state_dict())
    assert_close(layer(x, edge_index), plain(x, edge_index))


@pytest.mark.parametrize("name", ["gcn", "sage", "gat without loops", "gatv2", "transformer"])
def test_a_graph_without_edges(name):
    layer = randomised((WEIGHTED | BIPARTITE | WITH_EDGE_FEATURES)[name]())
    assert_served_alike(layer, operand(NODES, 4), edges()[:, :0])


class Homogeneous(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.SAGEConv((-1, -1), 4)
        self.second = nn.GATConv((-1, -1), 3, add_self_loops=False)

    def forward(self, x, edge_index):
        return self.second(self.first(x, edge_index).relu(), edge_index)


def heterogeneous_inputs():
    x = {"a": operand(NODES, 4), "b": operand(TARGETS, 5)}
    forth = edges(TARGETS)
    return x, {("a", "to", "b"): forth, ("b", "to", "a"): forth.flip(0), ("a", "to", "a"): edges()}


def test_heterogeneous_models():
    x, edge_index = heterogeneous_inputs()
    kinds = nn.SAGEConv, nn.TransformerConv, nn.GCNConv
    grouped = nn.HeteroConv({key: kind(-1, 3) for key, kind in zip(edge_index, kinds, strict=True)})
    for model in grouped, nn.to_hetero(Homogeneous(), (list(x), list(edge_index))):
        model.double()(x, edge_index)
        assert_served_alike(model, x, edge_index)


def test_a_lazy_model_may_be_accelerated_before_to_hetero():
    x, edge_index = heterogeneous_inputs()
    metadata = list(x), list(edge_index)
    model = nn.to_hetero(accelerate(Homogeneous(), small_graphs=True), metadata).double()
    out = model(x, edge_index)
    plain = nn.to_hetero(Homogeneous(), metadata).double()
    plain.load_state_dict(model.state_dict())
    assert_close(out, plain(x, edge_index))
    assert list(report(model).values()) == [None] * 6


@pytest.mark.parametrize("kind", [nn.GCN, nn.GraphSAGE, nn.GIN, nn.GAT])
def test_pyg_s_own_models_with_its_index_type(kind):
    edge_index = EdgeIndex(edges(), sparse_size=(NODES, NODES)).sort_by("col")[0]
    assert_served_alike(kind(4, 8, 2).double(), operand(NODES, 4), edge_index)


@pytest.fixture
def graphs_made(monkeypatch):
    made, make = [], rukh.Graph.__init__

    def watched(graph, *arguments, **options):
        make(graph, *arguments, **options)
        made.append(weakref.ref(graph))

    monkeypatch.setattr(rukh.Graph, "__init__", watched)
    return made


@pytest.mark.parametrize("kind", [nn.GCN, nn.GraphSAGE, nn.GAT])
def test_plans_last_as_long_as_the_content_of_the_edges(kind, graphs_made):
    plain, x, edge_index = kind(4, 8, 2).double(), operand(NODES, 4), edges()
    model = twin_of(plain)
    with torch.inference_mode():
        model(x, edge_index)
    count = len(graphs_made)
    assert_same_with_gradients(model(x, edge_index), plain(x, edge_index), [x])
    assert len(graphs_made) == count

    edge_index.data[0, 5:] = 0  # No version counter sees this.
    assert_close(model(x, edge_index), plain(x, edge_index))
    assert len(graphs_made) == 2 * count

    del edge_index
    gc.collect()
    assert not any(graph() for graph in graphs_made)


def test_slices_of_one_tensor_do_not_pile_up(graphs_made):
    layer, x, all_edges = twin_of(nn.SAGEConv(4, 3)), torch.randn(NODES, 4), edges().repeat(1, 5)
    for start in range(100):
        layer(x, all_edges[:, start : start + 10])
    assert sum(graph() is not None for graph in graphs_made) == 64


def test_a_cached_layer_keeps_its_first_graph():
    plain, x, first = nn.GCNConv(4, 3, cached=True), torch.randn(NODES, 4), edges()
    layer = twin_of(plain)
    assert_close(layer(x, first), plain(x, first))
    assert_close(layer(x, edges()), plain(x, first))


class Doubling(nn.SAGEConv):
    def message(self, x_j):
        return 2 * x_j


def hooked():
    layer = nn.GCNConv(4, 3)
    layer.register_message_forward_hook(lambda _layer, _inputs, messages: -messages)
    return layer


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: nn.SAGEConv(4, 3, "max"), "its aggregation is max"),
        (lambda: nn.GATConv(4, 3, aggr="mean"), "its aggregation is mean"),
        (lambda: nn.GCNConv(4, 3, flow="target_to_source"), "its flow is target_to_source"),
        (lambda: nn.ChebConv(4, 3, 2), "Rukh has no ChebConv"),
        (lambda: Doubling(4, 3), "Rukh has no Doubling"),
        (hooked, "its messages have hooks"),
    ],
)
def test_what_cannot_be_served_stays_and_is_reported(make, reason):
    plain = nn.Sequential("x, edge_index", [(make(), "x, edge_index -> x")]).double()
    model, arguments = twin_of(plain), (operand(NODES, 4), edges())
    assert_close(outcome(model, *arguments), outcome(plain, *arguments))
    assert str(report(model)) == f"module_0: PyG, since {reason}"


def test_the_report_tells_of_the_latest_call():
    plain, x, edge_index = nn.GATConv(4, 3), torch.randn(NODES, 4), edges()
    assert "not been given" in report(plain)[""]
    layer = twin_of(plain)
    wanted = {"return_attention_weights": True}
    assert_close(layer(x, edge_index, **wanted), plain(x, edge_index, **wanted))
    assert "attention weights" in report(layer)[""]
    layer(x, edge_index)
    assert str(report(layer)) == "the model: Rukh"
    accelerate(layer)(x, edge_index)
    assert "too small" in report(layer)[""]

    plain, matrix = nn.SAGEConv(4, 3), torch.eye(NODES).to_sparse()
    layer = twin_of(plain)
    assert_close(layer(x, matrix), plain(x, matrix))
    assert "not a dense tensor" in report(layer)[""]


def test_a_large_graph_is_served_without_being_asked():
    layer, x = accelerate(nn.SAGEConv(64, 3)), torch.randn(NODES, 64)
    layer(x, edges().repeat(1, 1000))
    assert report(layer) == {"": None}


def test_fixed_weights_leave_nothing_of_the_features_to_the_backward_pass():
    graph, x = rukh.Graph(edges(), NODES), operand(NODES, 4) * 2
    out, features = rukh.spmm(graph, operand(EDGES).detach(), x), weakref.ref(x.untyped_storage())
    del x
    assert features() is None and out.requires_grad


def test_the_timed_models_agree(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["time_pyg.py", "GAT", "--nodes", "200"])
    monkeypatch.setattr(time_pyg, "ROUNDS", 1)
    time_pyg.main()
    assert re.search(r"(?m)^\| GAT \| \d+ \|( \d+\.\d\dx \|){4}$", capsys.readouterr().out)


def test_bad_input_raises():
    layer, x = twin_of(nn.GCNConv(4, 3)), torch.randn(NODES, 4)
    with pytest.raises(ValueError, match="edge_index.* is 9, outside 0 to 8"):
        layer(x, torch.tensor([[0, 9], [1, 1]]))
    with pytest.raises(ValueError, match="expected size 5"):
        twin_of(nn.SAGEConv(4, 3))(x, edges(), size=(5, NODES))
    with pytest.raises(TypeError, match="model is a list"):
        accelerate([layer])


@pytest.mark.parametrize("kind", [nn.GraphSAGE, nn.GAT])
def test_an_explanation_is_pyg_s_and_leaves_the_model_accelerated(kind):
    plain, x, edge_index = kind(4, 8, 2), torch.randn(NODES, 4), edges()
    model = copy.deepcopy(twin_of(plain))
    task = {"mode": "regression", "task_level": "node"}
    masks = []
    for each in plain, model:
        torch.manual_seed(0)
        explainer = Explainer(each, GNNExplainer(epochs=3), "model", task, None, "object")
        masks.append(explainer(x, edge_index, index=1).edge_mask)
    assert_close(*masks)
    with torch.profiler.profile() as profile:
        model(x, edge_index)
    assert any(event.name.startswith("rukh::") for event in profile.events())


@pytest.mark.parametrize("kind", [nn.GCN, nn.GAT])
def test_a_saved_model_stays_accelerated(kind):
    file = io.BytesIO()
    torch.save(twin_of(kind(4, 8, 2)), file)
    file.seek(0)
    model = torch.load(file, weights_only=False)
    with torch.profiler.profile() as profile:
        model(torch.randn(NODES, 4), edges())
    assert any(event.name.startswith("rukh::") for event in profile.events())


@pytest.mark.parametrize("name", ["gcn", "sage", "gat", "gatv2", "transformer"])
def test_pytorch_s_transforms_and_autocast(name):
    plain = (WEIGHTED | BIPARTITE | WITH_EDGE_FEATURES)[name]()
    layer, x, edge_index = twin_of(plain), torch.randn(NODES, 4), edges()
    ways = [
        lambda f: torch.func.grad(lambda x: f(x, edge_index).square().sum())(x),
        lambda f: torch.func.jvp(lambda x: f(x, edge_index), (x,), (x,)),
        lambda f: torch.compile(f, backend="eager", fullgraph=True)(x, edge_index),
    ]
    for way in ways:
        assert_close(way(layer), way(plain))
    with torch.autocast("cpu"):
        lowered, expected = layer(x, edge_index), plain(x, edge_index)
    assert lowered.dtype == expected.dtype
    # A few roundings to bfloat16, each of 2^-8 of the largest term.
    assert_close(lowered.float(), plain(x, edge_index), rtol=0, atol=8 * 2**-8 * x.abs().max())


@pytest.mark.parametrize("name", ["gcn", "gat", "transformer"])
def test_second_derivatives(name):
    plain = randomised((WEIGHTED | WITH_EDGE_FEATURES)[name]())
    x, edge_index = operand(NODES, 4), edges()
    forces = [
        torch.autograd.grad(layer(x, edge_index).sin().sum(), x, create_graph=True)[0]
        for layer in (twin_of(plain), plain)
    ]
    assert_same_with_gradients(*forces, [x])


def test_a_graph_takes_pyg_s_index_types():
    matrix = EdgeIndex(edges(), sparse_size=(NODES, NODES)).sort_by("row")[0]
    (offsets, columns), _ = matrix.get_csr()
    graph = rukh.Graph.from_csr(offsets, Index(columns, dim_size=NODES), (NODES, NODES))
    assert torch.equal(graph.reverse().edge_index, matrix.as_tensor())
    assert torch.equal(rukh.Graph(matrix).edge_index, matrix.as_tensor())
