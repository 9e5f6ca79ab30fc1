// How the features of a node lie across lanes in attention. A lane holds 16 bytes of one head, and
// all heads lie side by side, so a team reads a whole row of k or v in one request.
#pragma once

#include <bit>
#include <initializer_list>

#include "kernels/gpu/attention/tile_team.hpp"
#include "kernels/gpu/base/elements.hpp"

namespace rukh::gpu {

/// A node's lanes are numbered by head, then by strip, and then within the strip. Only the shapes
/// decide where a feature goes, so addresses do not change the order of a sum.
struct HeadShape {
    /// A team has a lane for each index of a batch.
    static constexpr int kMinTeam = 4;

    /// The layout takes no operand for aligned.
    HeadShape(const Queue& queue, const AttentionPass& problem) {
        const int64_t chunk = 16 / describe(problem.type).size;
        const int64_t chunks =
            divide_up(std::max({problem.head_dim_qk, problem.head_dim_v, int64_t{1}}), chunk);
        const auto shift_for = [&](int64_t wanted) {
            return std::countr_zero(
                std::bit_ceil<uint64_t>(std::min<int64_t>(wanted, queue.device.lanes)));
        };
        strip_shift = shift_for(chunks);
        const int64_t of_head = round_up(chunks, int64_t{1} << strip_shift);
        if (problem.heads > INT32_MAX / chunk / of_head) {
            fail(rocsparse_status_not_implemented,
                 "on a GPU a node must have fewer than 2^31 features, but it has ", problem.heads,
                 " heads that are padded to ", of_head * chunk);
        }
        strips = of_head >> strip_shift;
        lanes = problem.heads * of_head;
        team = {shift_for(std::max(lanes, kMinTeam))};
        slices = divide_up(lanes, int64_t{1} << team.shift);
    }

    int strip_shift;  ///< A strip has 2^strip_shift lanes, which is at most a warp.
    int strips;       ///< Each head has so many.
    int lanes;        ///< Each node has so many.
    TileTeam team;
    int slices;  ///< So many teams share the lanes of a node.

    /// Whether chunks are single loads in all operands of the width of q, and of v.
    bool is_qk_aligned = false;
    bool is_v_aligned = false;
};

/// Shuffles cannot add up a head that is wider than a warp, and each of its strips needs the sums.
/// So those are found beforehand, once.
inline bool is_wider_than_warp(const Queue& queue, const AttentionPass& problem) {
    const int64_t chunk = 16 / describe(problem.type).size;
    return std::max(problem.head_dim_qk, problem.head_dim_v) > chunk * queue.device.lanes;
}

/// An operand that has features for each node of one side.
struct NodeOperand {
    Address data;
    int64_t stride;
};

RUKH_DEVICE inline NodeOperand on_rows(const GraphOperand& operand) {
    return {operand.data, operand.by_row};
}

RUKH_DEVICE inline NodeOperand on_columns(const GraphOperand& operand) {
    return {operand.data, operand.by_col};
}

inline bool are_aligned(const AttentionPass& problem, int64_t head_dim,
                        std::initializer_list<GraphOperand> operands) {
    const int chunk = 16 / describe(problem.type).size;
    return head_dim % chunk == 0 &&
           std::all_of(operands.begin(), operands.end(), [&](const GraphOperand& operand) {
               return operand.data.gap_to(16) == 0 &&
                      (operand.by_row + operand.by_col) % chunk == 0;
           });
}

/// A lane's features of one node. Numbers of 16 bits stay in pairs, which saves registers.
template <class T>
struct HeadChunk {
    static constexpr bool kHasPairs = sizeof(T) == 2;
    using Word = std::conditional_t<kHasPairs, uint32_t, T>;
    using Words = Vector<Word, kChunk<Word>>;

    Words words;

    RUKH_DEVICE static HeadChunk ones() {
        HeadChunk chunk{};
        RUKH_UNROLL
        for (int j = 0; j < kChunk<T>; ++j) {
            chunk.set(j, static_cast<T>(1.0F));
        }
        return chunk;
    }

    RUKH_DEVICE AccumulatorOf<T> operator[](int j) const {
        if constexpr (kHasPairs) {
            return widen(bit_cast<T>(static_cast<uint16_t>(words.element[j / 2] >> (j % 2 * 16))));
        } else {
            return words.element[j];
        }
    }

    /// The feature must still be 0.
    RUKH_DEVICE void set(int j, T value) {
        if constexpr (kHasPairs) {
            words.element[j / 2] |= uint32_t{value.bits} << (j % 2 * 16);
        } else {
            words.element[j] = value;
        }
    }
};

/// Where a lane's features lie in each node of some operands. Those that it lacks read as 0.
template <class T>
struct LaneFeatures {
    using Acc = AccumulatorOf<T>;

    int first;
    int count;
    bool is_aligned;

    RUKH_DEVICE HeadChunk<T> load(NodeOperand operand, int64_t node) const {
        const int64_t nodes[1]{node};
        HeadChunk<T> chunks[1];
        load(operand, nodes, 1, chunks);
        return chunks[0];
    }

    /// The chunks of the nodes from `node_count` on are 0.
    template <int kNodes>
    RUKH_DEVICE void load(NodeOperand operand, const int64_t (&nodes)[kNodes], int node_count,
                          HeadChunk<T> (&chunks)[kNodes]) const {
        const int wanted = count > 0 ? node_count : 0;
        if (is_aligned) {
            RUKH_UNROLL
            for (int b = 0; b < kNodes; ++b) {
                chunks[b] = {};
                if (b < wanted) {
                    chunks[b].words =
                        load_aligned<typename HeadChunk<T>::Words>(start<T>(operand, nodes[b]));
                }
            }
            return;
        }
        // No branch lies between the nodes, so pairing one's features does not delay the next.
        RUKH_UNROLL
        for (int b = 0; b < kNodes; ++b) {
            const T* from = b < wanted ? start<T>(operand, nodes[b]) : nullptr;
            const int features = b < wanted ? count : 0;
            chunks[b] = {};
            RUKH_UNROLL
            for (int j = 0; j < kChunk<T>; ++j) {
                chunks[b].set(j, j < features ? from[j] : T{});
            }
        }
    }

    /// A null operand is skipped.
    RUKH_DEVICE void store(NodeOperand operand, int64_t node,
                           const Acc (&values)[kChunk<T>]) const {
        if (operand.data && count > 0) {
            store_chunk(start<T>(operand, node), 1, count, is_aligned, values);
        }
    }

    template <class Element>
    RUKH_DEVICE Element* start(NodeOperand operand, int64_t node) const {
        return pointer<Element>(operand.data) + (node * operand.stride + first);
    }
};

/// One lane's place in a HeadShape.
template <class T>
struct HeadLane {
    RUKH_DEVICE HeadLane(const AttentionPass& problem, const HeadShape& layout, int slice)
        : layout(layout),
          number((slice << layout.team.shift) + layout.team.lane()),
          head(is_active() ? (number >> layout.strip_shift) / layout.strips : 0),
          strip((number >> layout.strip_shift) % layout.strips),
          qk(features(problem.head_dim_qk, layout.is_qk_aligned)),
          v(features(problem.head_dim_v, layout.is_v_aligned)) {}

    /// The others only fill up a team. They have no features, and store nothing.
    RUKH_DEVICE bool is_active() const {
        return number < layout.lanes;
    }

    RUKH_DEVICE int place_in_strip() const {
        return number & ((1 << layout.strip_shift) - 1);
    }

    /// This lane stores what a head has only one of.
    RUKH_DEVICE bool leads_head() const {
        return is_active() && strip == 0 && place_in_strip() == 0;
    }

    RUKH_DEVICE LaneFeatures<T> features(int head_dim, bool is_aligned) const {
        const int first = ((strip << layout.strip_shift) + place_in_strip()) * kChunk<T>;
        const int left = is_active() && first < head_dim ? head_dim - first : 0;
        return {head * head_dim + first, left < kChunk<T> ? left : kChunk<T>, is_aligned};
    }

    const HeadShape& layout;
    int number;
    int head;
    int strip;
    LaneFeatures<T> qk;
    LaneFeatures<T> v;
};

}  // namespace rukh::gpu
