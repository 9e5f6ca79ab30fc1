// ILU(0), IC(0) and LDL row by row, the IKJ form of Saad's Iterative Methods, scheduled as the
// solves are. A warp takes a row's entries from left to right, and waits for the row of each. Its
// lanes share the intersection of the two rows.
//
// Rows take their turns in the order of the levels, so a row that is waited for has an earlier
// turn, as tickets.hpp demands.
#include "kernels/gpu/solve/blocks.hpp"
#include "kernels/gpu/solve/intersection.hpp"
#include "kernels/gpu/solve/settings.hpp"
#include "kernels/gpu/solve/solve.hpp"
#include "kernels/gpu/solve/tickets.hpp"
#include "kernels/gpu/solve/triangle.hpp"

namespace rukh::gpu {
namespace {

/// What a row needs to know of the row above it for one of its entries.
struct alignas(16) RowAbove {
    static constexpr int32_t kNoPivot = -1;

    int32_t index;
    int32_t pivot;
    /// Its entries right of the diagonal for LU, and left of it for Cholesky.
    int32_t begin;
    int32_t end;
};

template <class T, int kStaged>
struct FactorTurn {
    /// The rows above are looked up so many at a time, each by a lane.
    static constexpr int kLookups = 32;

    struct Shared {
        RowAbove above[kLookups];
        T values[kStaged];
        int32_t columns[kStaged];
    };

    /// The warp's row, in shared memory if it fits. Its positions start at 0.
    struct OwnRow {
        const int32_t* columns;
        T* values;
        int32_t diagonal;
        int32_t size;
    };

    FactorProblem problem;
    Progress progress;

    RUKH_DEVICE void operator()(int64_t number, Shared& shared) const {
        const FactorRows<T> rows(problem);
        const FactorRow row =
            rows.row_at(pointer<const int32_t>(problem.triangle.schedule.steps)[number]);
        // A matrix without entries need not have offsets.
        const int64_t end = rows.is_lu() && problem.matrix.nnz > 0 ? rows.end_of(row) : row.right;
        OwnRow own{rows.columns + row.begin, rows.values + row.begin,
                   static_cast<int32_t>(row.diagonal - row.begin),
                   static_cast<int32_t>(end - row.begin)};
        const bool is_staged = own.size <= kStaged;
        if (is_staged) {
            for (int i = lane_index(); i < own.size; i += lane_count()) {
                shared.columns[i] = own.columns[i];
                shared.values[i] = own.values[i];
            }
            own.columns = shared.columns;
            own.values = shared.values;
            sync_warp();
        }
        // Cholesky reduces the diagonal here, in the first lane.
        T rest = !rows.is_lu() && lane_index() == 0 && row.has_diagonal() ? own.values[own.diagonal]
                                                                          : T{};
        const int32_t made = take_entries(rows, own, shared, rest);
        for (int32_t i = lane_index(); rows.is_ldl() && i < made; i += lane_count()) {
            own.values[i] = rows.without_pivot(own.values[i], own.columns[i]);
        }
        if (lane_index() == 0) {
            set_pivot(rows, row, own, rest);
        }
        if (is_staged) {
            sync_warp();
            for (int i = lane_index(); i < own.size; i += lane_count()) {
                rows.values[row.begin + i] = shared.values[i];
            }
        }
        set_flag(lane_index() == 0 ? progress.flag(row.index, 0) : nullptr);
    }

    /// It stops at a row without a pivot, and returns the entries that it has made.
    RUKH_DEVICE int32_t take_entries(const FactorRows<T>& rows, const OwnRow& own, Shared& shared,
                                     T& rest) const {
        for (int32_t entry = 0; entry < own.diagonal; ++entry) {
            if (entry % kLookups == 0) {
                if (lane_index() < smaller(own.diagonal - entry, kLookups)) {
                    shared.above[lane_index()] = row_above(rows, own.columns[entry + lane_index()]);
                }
                sync_warp();
            }
            const RowAbove above = shared.above[entry % kLookups];
            if (above.pivot == RowAbove::kNoPivot || !take_entry(rows, own, entry, above, rest)) {
                return entry;
            }
        }
        return own.diagonal;
    }

    RUKH_DEVICE static RowAbove row_above(const FactorRows<T>& rows, int32_t column) {
        const FactorRow row = rows.row_for(column);
        return {static_cast<int32_t>(row.index),
                row.has_diagonal() ? static_cast<int32_t>(row.diagonal) : RowAbove::kNoPivot,
                static_cast<int32_t>(rows.is_lu() ? row.right : row.begin),
                static_cast<int32_t>(rows.is_lu() ? rows.end_of(row) : row.diagonal)};
    }

    /// Returns whether the pivot above is other than 0. If so, the lanes have met since the call.
    RUKH_DEVICE bool take_entry(const FactorRows<T>& rows, const OwnRow& own, int32_t entry,
                                const RowAbove& above, T& rest) const {
        const bool is_lu = rows.is_lu();
        const Intersection common({own.columns, is_lu ? entry + 1 : 0, is_lu ? own.size : entry},
                                  {rows.columns, above.begin, above.end});
        // The pattern does not change, so the first search need not wait.
        Match match = common[lane_index()];
        wait_for({progress.flag(above.index, 0)});
        const T pivot = rows.values[above.pivot];
        T other = match.is_found ? rows.values[match.above] : T{};
        if (pivot == T{}) {
            return false;
        }
        const auto for_each_match = [&](auto visit) {
            for (int64_t i = lane_index(); i < common.candidates(); i += lane_count()) {
                if (match.is_found) {
                    visit(own.values[match.own], other);
                }
                match = common[i + lane_count()];
                other = match.is_found ? rows.values[match.above] : T{};
            }
        };
        if (is_lu) {
            const T factor = own.values[entry] / pivot;
            for_each_match([&](T& value, T upper) { value = less_product(value, factor, upper); });
            sync_warp();
            if (lane_index() == 0) {
                own.values[entry] = factor;
            }
            return true;
        }
        T sum = lane_index() == 0 ? own.values[entry] : T{};
        for_each_match(
            [&](T left, T right) { sum = less_product(sum, left, conjugate_if(true, right)); });
        sum = sum_in_group(sum, lanes_for(common.candidates()));
        if (lane_index() == 0) {
            const T value = sum / pivot;
            const T kept = rows.is_ldl() ? sum : value;
            own.values[entry] = kept;
            rest = less_product(rest, kept, conjugate_if(true, value));
        }
        sync_warp();
        return true;
    }

    /// The smallest group that has all lanes with a candidate.
    RUKH_DEVICE static int lanes_for(int32_t candidates) {
        int group = 1;
        while (group < candidates && group < lane_count()) {
            group *= 2;
        }
        return group;
    }

    RUKH_DEVICE static void set_pivot(const FactorRows<T>& rows, const FactorRow& row,
                                      const OwnRow& own, T rest) {
        T pivot{};
        if (row.has_diagonal()) {
            T& diagonal = own.values[own.diagonal];
            pivot = rows.is_lu() ? rows.lu_pivot(row, diagonal) : rows.symmetric_pivot(row, rest);
            diagonal = pivot;
        }
        rows.give_pivot(row, pivot);
        if (pivot == T{}) {
            rows.note_zero_pivot(row);
        }
    }
};

}  // namespace

int64_t factorise_workspace_size(const Queue& /*queue*/, const FactorProblem& problem) {
    Workspace workspace;
    const Progress progress(workspace, problem.triangle.rows, 1);
    return workspace.size();
}

void factorise(const Queue& queue, const FactorProblem& problem, Address buffer) {
    const int64_t rows = problem.triangle.rows;
    Workspace workspace(buffer);
    const Progress progress(workspace, rows, 1);
    if (problem.matrix.has_blocks()) {
        queue.report("factorise.blocks");
        return factorise_blocks(queue, problem, progress);
    }
    queue.report("factorise.sync_free");
    const int staged = queue.value_of(kFactorStaged, class_of(rows, problem.matrix.nnz, 1));
    visit_accumulator(problem.matrix.type, [&]<class T>() {
        if (staged == kFactorStagedCounts[0]) {
            take_turns(queue, rows, FactorTurn<T, kFactorStagedCounts[0]>{problem, progress});
        } else {
            take_turns(queue, rows, FactorTurn<T, kFactorStagedCounts[1]>{problem, progress});
        }
    });
}

}  // namespace rukh::gpu
