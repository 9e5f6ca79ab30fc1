/**
 * @file
 * Sparse attention: scores, a softmax over each group and a weighted sum, in one pass over the
 * entries. The rules at the top of rukh-graph.h apply, except that nothing broadcasts.
 *
 * | Tensor | Shape |
 * |---|---|
 * | `q` | [groups, heads, d] |
 * | `k` | [others, heads, d] |
 * | `v` | [others, heads, dv] |
 * | `weight` | [heads, d] |
 * | `bias` | [entries, heads] |
 * | `out` | [groups, heads, dv] |
 * | `logsumexp` | [groups, heads] |
 *
 * On a GPU a node must have fewer than 2^31 features, with each head padded to fill its lanes. More
 * is `not_implemented`.
 *
 * A gradient has the shape of its operand. With one head, any tensor may lack that axis. Any extent
 * may be 0.
 */
#ifndef RUKH_ATTENTION_H
#define RUKH_ATTENTION_H

#include "../rocsparse/rocsparse-export.h"
#include "rukh-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The score of an entry (i, j), for one head. */
typedef enum rukh_score_ ROCSPARSE_ENUM_BASE {
    rukh_score_dot = 0,     /**< `dot(q[i], k[j])`, as in a transformer. */
    rukh_score_additive = 1 /**< `dot(weight, leaky_relu(q[i] + k[j]))`, as in GAT and GATv2. */
} rukh_score;

/**
 * A number that is not finite in the type of the sums, or is out of its range, is `invalid_value`.
 *
 * Dropout keeps the entry with id e in head h if `mix(mix(mix(seed) + c * e) + c * h) >> 11` is at
 * least `dropout * 2^53`, on every back end. The arithmetic is modulo 2^64, c is
 * 0x9E3779B97F4A7C15, and `mix(z)` is `z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9; z = (z ^ z >> 27) *
 * 0x94D049BB133111EB; z ^ z >> 31`.
 */
typedef struct rukh_attention_options_ {
    /** `sizeof` this struct. More is allowed if the further bytes are 0. */
    size_t size;
    rukh_score score;      /**< How q and k give a score. */
    double scale;          /**< Multiplies the scores. It has no default: 0 means 0. */
    double negative_slope; /**< Of `leaky_relu`. It is also the derivative at 0. */
    /** From 0 to 1: the share of the softmax's results that become 0. The others are divided by
     * `1 - dropout`. */
    double dropout;
    uint64_t seed; /**< Decides which entries dropout keeps. */
} rukh_attention_options;

/**
 * For each head, `out[i]` = the sum of `dropout(softmax(z))[e] * v[j]` over the entries e = (i, j)
 * of group i, where `z[e] = scale * score(i, j) + bias[e]`.
 *
 * - `weight` may be null for ones, and is ignored by the `dot` score. `bias` may be null for zeros.
 * - `logsumexp` may be null. It receives the logarithm of the sum of exp(z) over each group, before
 *   dropout. It may be `f32_r` beside 16-bit tensors.
 * - Large scores do not overflow. A group that is empty or all -inf gives zeros, and a `logsumexp`
 *   of -inf. A z that is NaN or +inf makes its group NaN. A share of the softmax below the least
 *   normal number may count as 0.
 * - The k and v of an entry whose z is -inf must still be finite. The weighted sum is divided last,
 *   so v times a group's length must be finite too.
 * - Finite input raises no invalid operation, overflow or division by zero, as long as the scores
 *   and those sums are finite. The backward pass raises none either, if its own sums are finite.
 * - The buffer holds nothing for each entry, unless the heads of `bias` are not contiguous, or the
 *   pattern needs an index of its groups and has not been given to rukh_spmat_require_plans().
 *   On a GPU, a head of more than 512 bytes may also take one sum for each entry and head.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_attention(
    rocsparse_handle handle, rocsparse_operation trans, const rukh_attention_options* options,
    rocsparse_const_spmat_descr pattern, rocsparse_const_dnmat_descr q,
    rocsparse_const_dnmat_descr k, rocsparse_const_dnmat_descr v,
    rocsparse_const_dnmat_descr weight, rocsparse_const_dnmat_descr bias, rocsparse_dnmat_descr out,
    rocsparse_dnmat_descr logsumexp, rukh_stage stage, size_t* buffer_size, void* temp_buffer);

/**
 * The gradients of rukh_attention(), given `grad_out`, which has the shape of its `out`.
 *
 * - The options and the tensors from `q` to `bias` are those of the forward call.
 * - `out` and `logsumexp` are never read, because the softmax is computed again. Each may be null,
 *   and is checked as the forward call's if it is not.
 * - Each gradient is overwritten, and a null one is skipped. The size query must be given the same
 *   gradients as the compute.
 * - `grad_weight` and `grad_bias` may be asked for when their operands are null. With the `dot`
 *   score, `grad_weight` is zeros.
 * - On the CPU the buffer holds two sums for each entry and head. On a GPU it holds four for each
 *   group and head, and if a head has more than 512 bytes, up to two for each entry and head.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_attention_backward(
    rocsparse_handle handle, rocsparse_operation trans, const rukh_attention_options* options,
    rocsparse_const_spmat_descr pattern, rocsparse_const_dnmat_descr q,
    rocsparse_const_dnmat_descr k, rocsparse_const_dnmat_descr v,
    rocsparse_const_dnmat_descr weight, rocsparse_const_dnmat_descr bias,
    rocsparse_const_dnmat_descr out, rocsparse_const_dnmat_descr logsumexp,
    rocsparse_const_dnmat_descr grad_out, rocsparse_dnmat_descr grad_q,
    rocsparse_dnmat_descr grad_k, rocsparse_dnmat_descr grad_v, rocsparse_dnmat_descr grad_weight,
    rocsparse_dnmat_descr grad_bias, rukh_stage stage, size_t* buffer_size, void* temp_buffer);

#ifdef __cplusplus
}
#endif

#endif
