"""Attention in the shapes of a transformer, against PyTorch's dense one."""

import math

import pytest
import torch
from reference import assert_same_with_gradients, operand
from torch.nn.functional import scaled_dot_product_attention

import rukh

BATCH, QUERIES, KEYS, HEADS = 2, 5, 7, 6
MASK = torch.ones(QUERIES, KEYS, dtype=torch.bool).tril(2).triu(-1)
EDGES = int(MASK.sum())


def dense_attention(q, k, v, bias):
    """The bias is [batch, edges, heads]."""
    scores = torch.full((BATCH, QUERIES, KEYS, HEADS), -math.inf, dtype=q.dtype)
    scores[:, MASK] = bias
    by_heads = (each.transpose(1, 2) for each in (q, k, v))
    out = scaled_dot_product_attention(*by_heads, scores.permute(0, 3, 1, 2), enable_gqa=True)
    return out.transpose(1, 2)


@pytest.mark.parametrize("key_heads", [1, 2, HEADS])
@pytest.mark.parametrize(
    "bias_shape", [(EDGES,), (EDGES, 1), (1, HEADS), (EDGES, HEADS), (BATCH, EDGES, 1)]
)
def test_batches_shared_keys_and_a_bias(key_heads, bias_shape):
    graph = rukh.Graph.from_mask(MASK)
    q, bias = operand(BATCH, QUERIES, HEADS, 4), operand(*bias_shape)
    k, v = operand(BATCH, KEYS, key_heads, 4), operand(BATCH, KEYS, key_heads, 3)
    spread = (bias[:, None] if bias.dim() == 1 else bias).expand(BATCH, EDGES, HEADS)
    out, expected = rukh.attention(graph, q, k, v, bias=bias), dense_attention(q, k, v, spread)
    assert_same_with_gradients(out, expected, [q, k, v, bias])
    first_bias = bias[0] if bias.dim() == 3 else bias
    torch.testing.assert_close(rukh.attention(graph, q[0], k[0], v[0], bias=first_bias), out[0])


def test_a_batch_shares_the_weight_of_additive_scores():
    graph, weight = rukh.Graph.from_mask(MASK), operand(HEADS, 4)
    q, k = operand(BATCH, QUERIES, HEADS, 4), operand(BATCH, KEYS, HEADS, 4)

    def attend(q, k):
        return rukh.attention(graph, q, k, k, score="additive", weight=weight)

    assert_same_with_gradients(attend(q, k), torch.stack([*map(attend, q, k)]), [q, k, weight])


def test_a_batch_compiles():
    graph = rukh.Graph.from_mask(MASK)
    q, k, bias = operand(BATCH, QUERIES, HEADS, 4), operand(BATCH, KEYS, 2, 4), operand(EDGES)
    compiled = torch.compile(rukh.attention, backend="aot_eager", fullgraph=True)
    outs = (attend(graph, q, k, k, bias=bias) for attend in (compiled, rukh.attention))
    assert_same_with_gradients(*outs, [q, k, bias])


@pytest.mark.parametrize(
    ("k_shape", "bias_shape", "reason"),
    [
        ((BATCH, KEYS, 4, 4), (EDGES,), "k has 4 heads, which must divide the 6 of q"),
        ((3, KEYS, 2, 4), (EDGES,), r"k is \[3, 7, 2, 4\], but must be \[2, nodes"),
        ((KEYS, HEADS, 4), (EDGES,), "since q has a batch axis"),
        ((BATCH, 3, 2, 4), (EDGES,), r"k is \[2, 3, 2, 4\].* 7 columns"),
        ((BATCH, KEYS, 2, 4), (EDGES, 2), r"bias is .* must broadcast to \[batch, edges, heads\]"),
    ],
)
def test_shapes_that_do_not_fit_are_named(k_shape, bias_shape, reason):
    q, k = operand(BATCH, QUERIES, HEADS, 4), operand(*k_shape)
    with pytest.raises(ValueError, match=reason):
        rukh.attention(rukh.Graph.from_mask(MASK), q, k, k, bias=operand(*bias_shape))


def test_a_mask_is_a_matrix_of_truth_values():
    with pytest.raises(TypeError, match="mask is torch.float32"):
        rukh.Graph.from_mask(MASK.float())
    with pytest.raises(ValueError, match=r"mask is \[1, 5, 7\]"):
        rukh.Graph.from_mask(MASK[None])
