// What a lane has found in some entries of a row, for its strip of features.
#pragma once

#include <cmath>
#include <limits>

#include "kernels/gpu/graph/strips.hpp"

namespace rukh::gpu {

template <class Acc, int kCount, Reduction kReduction>
struct Aggregate {
    static constexpr bool kIsSum = kReduction == Reduction::sum;
    static constexpr Acc kStart = kIsSum ? 0 : -std::numeric_limits<Acc>::infinity();

    Vector<Acc, kCount> values;
    /// For a maximum: the tag of the argmax, or -1 before there is an entry.
    Vector<int32_t, kCount> tags;

    RUKH_DEVICE static Aggregate empty() {
        return {Strips<Acc, kCount, 1>::all(kStart).of[0],
                Strips<int32_t, kCount, 1>::all(-1).of[0]};
    }

    /// Takes in the entry that comes next.
    RUKH_DEVICE void add(const Vector<Acc, kCount>& strip, Acc scale, int32_t tag) {
        const bool is_empty = tags.element[0] < 0;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            if constexpr (kIsSum) {
                values.element[j] = multiply_add(scale, strip.element[j], values.element[j]);
            } else {
                challenge(j, is_empty, scale * strip.element[j], tag);
            }
        }
    }

    RUKH_DEVICE Aggregate followed_by(const Aggregate& later) const {
        Aggregate both = *this;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            if constexpr (kIsSum) {
                both.values.element[j] += later.values.element[j];
            } else {
                both.challenge(j, tags.element[0] < 0, later.values.element[j],
                               later.tags.element[j]);
            }
        }
        return both;
    }

    /// The aggregate of another lane. The number wraps around the warp.
    RUKH_DEVICE Aggregate of_lane(int lane) const {
        const int source = lane & (lane_count() - 1);
        Aggregate other = *this;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            other.values.element[j] = shuffle(values.element[j], source);
            if constexpr (!kIsSum) {
                other.tags.element[j] = shuffle(tags.element[j], source);
            }
        }
        return other;
    }

    /// Stores a whole row's. `entry_of(j)` is the position in the index of feature j's argmax, and
    /// is asked only if the tags are offsets.
    template <class EntryOf>
    RUKH_DEVICE void store(const SegmentedReduceProblem& problem, int64_t row, int64_t degree,
                           int64_t feature, EntryOf entry_of) const {
        using Strip = Strips<Acc, kCount, 1>;
        Strip result{{values}};
        if constexpr (kIsSum) {
            if (problem.takes_mean && degree > 0) {
                result = result / Strip::all(degree);
            }
        } else {
            result = result * Strip::all(problem.takes_minimum ? -1 : 1);
            if (problem.zero_if_empty && degree == 0) {
                result = Strip::all(0);
            }
            const RowIndex& index = problem.index;
            store_argmax(problem, problem.argmax_cols, row, degree, feature, [&](int j) {
                return read(index.rows.col, 0, entry_of(j)) - index.rows.base;
            });
            store_argmax(problem, problem.argmax_ids, row, degree, feature, [&](int j) {
                return index.permutation.data ? read(index.permutation, 0, entry_of(j))
                                              : entry_of(j);
            });
        }
        store_strip(problem.out, row * problem.out.by_row + feature, result.of[0]);
    }

private:
    /// A NaN wins, and a tie goes to the earlier entry.
    RUKH_DEVICE void challenge(int j, bool is_empty, Acc value, int32_t tag) {
        const Acc best = values.element[j];
        const bool wins = is_empty || (!(value <= best) && !std::isnan(best));
        values.element[j] = wins ? value : best;
        tags.element[j] = wins ? tag : tags.element[j];
    }

    template <class LookUp>
    RUKH_DEVICE void store_argmax(const SegmentedReduceProblem& problem, const GraphOperand& array,
                                  int64_t row, int64_t degree, int64_t feature,
                                  LookUp look_up) const {
        if (!array.data) {
            return;
        }
        Vector<int64_t, kCount> indices;
        RUKH_UNROLL
        for (int j = 0; j < kCount; ++j) {
            indices.element[j] = tags.element[j];
        }
        if (problem.argmax_kind == ArgmaxKind::offset && degree > 0) {
            RUKH_UNROLL
            for (int j = 0; j < kCount; ++j) {
                indices.element[j] = look_up(j);
            }
        }
        const int64_t at = row * array.by_row + feature;
        if (array.type == rukh_datatype_i64_r) {
            store_strip(pointer<int64_t>(array.data) + at, indices);
        } else {
            store_strip(pointer<int32_t>(array.data) + at, indices);
        }
    }
};

}  // namespace rukh::gpu
