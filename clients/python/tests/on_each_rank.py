"""What test_distributed.py starts with torchrun. Each rank also computes the whole result."""

import datetime

import pytest
import replicas
import torch
import torch.distributed as dist
from reference import operand, random_graph
from torch.testing import assert_close

import rukh
from rukh.distributed import Partition


def compare(name, graph, partition, operands, parts, out_part, **options):
    """`parts` index this rank's share of each operand; None stands for one that all ranks have."""

    def call(module, pattern, operands):
        keywords = dict(zip(("weight", "bias"), operands[3:], strict=False))
        return getattr(module, name)(pattern, *operands[:3], **keywords, **options)

    whole = call(rukh, graph, operands)
    weights = torch.randn_like(whole)
    whole_grads = torch.autograd.grad(whole, operands, weights)

    shares = [... if part is None else part for part in parts]
    own = [o[share].detach().requires_grad_() for o, share in zip(operands, shares, strict=True)]
    out = call(rukh.distributed, partition, own)
    assert_close(out, whole[out_part])
    out.backward(weights[out_part])
    for tensor, part, share, expected in zip(own, parts, shares, whole_grads, strict=True):
        if part is None:
            dist.all_reduce(tensor.grad)
        assert_close(tensor.grad, expected[share])


def check_operations(graph):
    partition = Partition.from_graph(graph)
    (n, m), e = graph.size, graph.num_edges
    u, v, ids = partition.sources, partition.destinations, partition.edge_ids
    compare("spmm", graph, partition, [operand(e), operand(n, 3)], [ids, u], v)
    compare("sddmm", graph, partition, [operand(m, 3), operand(3, n)], [v, (..., u)], ids)
    qkv = [operand(m, 2, 3), operand(n, 2, 3), operand(n, 2, 4)]
    compare("attention", graph, partition, qkv, [v, u, u], v)
    batched = [operand(2, m, 2, 3), operand(2, n, 1, 3), operand(2, n, 1, 4)]
    of_v, of_u = (slice(None), v), (slice(None), u)
    compare("attention", graph, partition, batched, [of_v, of_u, of_u], of_v)
    more = [operand(2, 3), operand(e, 2)]
    compare("attention", graph, partition, qkv + more, [v, u, u, None, ids], v, score="additive")


def check_balance_and_traffic():
    nodes, ranks = 600, dist.get_world_size()
    destinations = (nodes * torch.rand(6000) ** 2).long()
    sources = (destinations + torch.randint(-5, 6, (6000,))).clamp(0, nodes - 1)
    partition = Partition.from_graph(rukh.Graph((sources, destinations), nodes))
    assert abs(partition.local.num_edges - 6000 / ranks) <= destinations.bincount().max()
    assert partition.sources == partition.destinations

    exchanged, all_to_all = [], dist.all_to_all_single

    def watched(out, *arguments):
        exchanged.append(len(out))
        all_to_all(out, *arguments)

    needed = sources[partition.edge_ids].unique()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dist, "all_to_all_single", watched)
        gathered = partition.gather(torch.arange(nodes).float()[partition.sources])
    assert gathered.tolist() == needed.tolist() and exchanged == [len(needed)]
    assert len(needed) <= partition.sources.stop - partition.sources.start + 10


def check_own_edges_and_dropout():
    rank, ranks = dist.get_rank(), dist.get_world_size()
    bounds = range(0, 100 * ranks + 1, 100)
    own = torch.arange(100 * rank, 100 * rank + 100)
    ring = Partition(((own + 100) % (100 * ranks), own), bounds, bounds)
    x = torch.full((100, 1), float(rank))
    assert rukh.distributed.spmm(ring, torch.ones(100), x).unique() == (rank + 1) % ranks

    ones = torch.ones(100, 1)
    mask = rukh.distributed.attention(ring, ones, ones, ones, dropout=0.5)
    masks = [torch.empty_like(mask) for _ in range(ranks)]
    dist.all_gather(masks, mask)
    assert not torch.equal(masks[0], masks[1])

    with pytest.raises(ValueError, match="graphs differ"):
        Partition.from_graph(random_graph(5 + (rank == 0)))
    with pytest.raises(ValueError, match="graphs differ"):
        Partition.from_graph(rukh.Graph([[0, 1] if rank else [1, 0], [0, 1]]))
    with pytest.raises(ValueError, match=r"k is \[3, 1\]"):
        rukh.distributed.attention(ring, ones, ones[:3], ones)
    with pytest.raises(ValueError, match="given an edge into"):
        Partition(([0], [0 if rank else 100]), bounds, bounds)
    with pytest.raises(ValueError, match="rising from 0"):
        Partition((own, own), bounds, bounds[1:])


def check_bad_input_on_one_rank():
    """After each refusal the ranks are still in step, or the next call would fail."""
    is_last = dist.get_rank() == dist.get_world_size() - 1
    graph = random_graph(30, 30, 200)
    part = Partition.from_graph(graph)
    x, values = operand(30, 3)[part.sources], operand(200)[part.edge_ids]
    bounds = range(dist.get_world_size() + 1)
    calls = rukh.distributed

    def on_last(bad, good):
        return bad if is_last else good

    for call, error, reason in [
        (lambda: Partition.from_graph(on_last(None, graph)), TypeError, "graph is a NoneType"),
        (lambda: Partition([[], []], bounds, on_last([0], bounds)), ValueError, "rising from 0"),
        (lambda: Partition(on_last([[0], [0]], [[], []]), bounds, bounds), ValueError, "edge into"),
        (lambda: part.gather(on_last(x[1:], x)), ValueError, "x is"),
        (lambda: part.gather(on_last(x[:, 1:], x)), ValueError, r"differ.*rows of \[2\]"),
        (lambda: part.gather(on_last(x.float(), x)), ValueError, "differ.*float32"),
        (lambda: part.gather(on_last(x.detach(), x)), ValueError, "differ.*no gradient"),
        (lambda: calls.spmm(part, on_last(values[1:], values), x), ValueError, "values is"),
        (lambda: calls.sddmm(part, x, on_last(None, x.t())), TypeError, "b is a NoneType"),
        (lambda: calls.sddmm(part, on_last(x[1:], x), x.t()), ValueError, "a is"),
        (lambda: calls.attention(part, x, x, on_last(x + 0, x)), ValueError, "differ.*v with"),
        (lambda: calls.attention(part, x, x, x, dropout=on_last(2, 0)), ValueError, "dropout"),
    ]:
        with pytest.raises(error, match=reason):
            call()


def main():
    # A rank that is left waiting fails the test soon.
    dist.init_process_group("gloo", timeout=datetime.timedelta(minutes=2))
    torch.manual_seed(1)
    check_operations(random_graph(30, 30, 200))
    check_operations(random_graph(9, 20, 60))
    check_operations(rukh.Graph([[0, 1, 2], [1, 1, 1]]))  # One rank has all the edges.
    check_operations(rukh.Graph([[], []], (4, 1)))
    check_balance_and_traffic()
    check_own_edges_and_dropout()
    check_bad_input_on_one_rank()
    replicas.check()
    dist.barrier()
    print("agreed")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
