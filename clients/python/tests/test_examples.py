import itertools
import re
from pathlib import Path

import graphs
import pytest
import time_scatter
import torch
import train
from reference import assert_same_with_gradients, operand, run_python, torchrun
from torch.nn.functional import scaled_dot_product_attention

import rukh

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "clients/python/examples"


def losses(plain, dropout=0.0):
    torch.manual_seed(0)
    task = graphs.task_on(*graphs.power_law_graph(300, 5))
    return torch.tensor(list(itertools.islice(train.train(task, dropout, plain), 30)))[:, 0]


def test_the_loss_follows_that_of_plain_pytorch():
    ours = losses(plain=False)
    torch.testing.assert_close(ours, losses(plain=True), rtol=1e-4, atol=0)
    assert ours[-1] < ours[0] / 2
    assert losses(plain=False, dropout=0.6)[-1] > ours[-1]


def test_both_sides_of_the_timed_operations_compute_the_same():
    for operation in time_scatter.operations(*graphs.power_law_graph(40, 3)).values():
        operands = [operand(*shape) for shape in operation.shapes]
        sides = operation.with_rukh(*operands), operation.with_scatter(*operands)
        assert_same_with_gradients(*sides, operands)


def test_timing_against_scatter_fails_on_a_wrong_result(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["time_scatter.py", "--nodes", "20"])
    monkeypatch.setattr("rukh.edge_softmax", lambda graph, logits: logits.softmax(0))
    with pytest.raises(SystemExit, match="different results"):
        time_scatter.main()
    assert re.findall(r"(?m)^\| (\S+) .* NO \|$", capsys.readouterr().out) == ["edge_softmax"]


@pytest.fixture
def graph_file(tmp_path):
    lines = [f"{i + 1} {i * 7 % 40 + 1}" for i in range(40)]
    path = tmp_path / "graph.mtx"
    path.write_text(
        "\n".join(["%%MatrixMarket matrix coordinate pattern general", "40 40 40", *lines])
    )
    return path


def test_training_on_a_file_gives_one_loss_in_one_process_and_in_two(graph_file):
    arguments = EXAMPLES / "train.py", graph_file, "--steps", 5, "--dropout", 0
    alone, shared = run_python(*arguments), torchrun(2, *arguments)
    assert "5/5" in alone.stderr, alone.stderr
    first, second = (float(*re.findall(r"loss (\S+),", run.stdout)) for run in (alone, shared))
    assert second == pytest.approx(first, rel=1e-5)


@pytest.mark.parametrize(
    "text", ["", "0 1\n", "%%MatrixMarket matrix coordinate real general\n2 3 0"]
)
def test_a_bad_file_is_named(graph_file, text):
    graph_file.write_text(text)
    with pytest.raises(SystemExit, match="graph.mtx"):
        graphs.read_graph(graph_file)


def block(page, words):
    """The one block of Python on the page that has these words."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    (found,) = (code for code in blocks if words in code)
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_two_lines_change_a_model(page):
    from torch_geometric.nn import GCNConv

    linear = torch.nn.Linear(400, 400)
    torch.nn.init.eye_(linear.weight)
    names = {"rukh": rukh, "model": torch.nn.ModuleList([GCNConv(4, 4), linear])}
    exec(block(page, "model = rukh.nn.sparsify(model)"), names)
    assert rukh.pyg.report(names["model"]) == {"0": None}
    assert isinstance(names["model"][1], rukh.nn.SparseLinear)


def test_the_pyg_model_in_the_manual_runs_on_rukh(capsys):
    exec(block("docs/python.md", "pyg.report"), {})
    assert capsys.readouterr().out == "convs.0: Rukh\nconvs.1: Rukh\n"


def test_the_pruned_layer_in_the_manual_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, x = {}, torch.randn(2, 3, 256)
    exec(block("docs/python.md", "pruned.pt"), names)
    assert isinstance(names["loaded"].linear1, rukh.nn.SparseLinear)
    assert torch.equal(names["loaded"](x), names["model"](x))


def test_the_window_in_the_manual_is_pytorch_s():
    names = {"torch": torch, "rukh": rukh}
    exec(block("docs/python.md", "from_mask"), names)
    by_heads = (names[name].transpose(1, 2) for name in "qkv")
    dense = scaled_dot_product_attention(*by_heads, names["window"], enable_gqa=True)
    torch.testing.assert_close(names["out"], dense.transpose(1, 2))


def test_the_example_in_the_readme_runs():
    code = block("README.md", "rukh.gsddmm")
    names = {}
    exec(code, names)
    assert names["x"].grad.any()
    torch.testing.assert_close(names["fused"], names["out"])


ON_EACH_RANK = """
import torch, rukh

torch.manual_seed(0)
graph = rukh.Graph(torch.randint(20, (2, 60)), 20)
x, values = torch.randn(20, 8), torch.randn(60)
{snippet}
whole = rukh.spmm(graph, values, rukh.attention(graph, x, x, x))
torch.testing.assert_close(out, whole[part.destinations])
torch.distributed.destroy_process_group()
print("agreed")
"""


def test_the_distributed_example_in_the_manual_runs(tmp_path):
    code = block("docs/python.md", "Partition")
    program = tmp_path / "example.py"
    program.write_text(ON_EACH_RANK.format(snippet=code))
    result = torchrun(2, program)
    assert result.stdout.count("agreed") == 2, result.stderr
