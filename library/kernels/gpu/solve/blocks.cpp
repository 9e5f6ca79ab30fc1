// Solves and factorisations with BSR. A warp takes a row of blocks, which has one flag.
//
// Rows take their turns in the order of the levels, so a row that is waited for has an earlier
// turn, as tickets.hpp demands.
#include "kernels/gpu/solve/blocks.hpp"

#include <bit>

#include "kernels/gpu/solve/intersection.hpp"
#include "kernels/gpu/solve/triangle.hpp"

namespace rukh::gpu {
namespace {

#include "kernels/common/block_triangle-inl.hpp"

/// The lanes form a grid: a few rows of the blocks, and for each the lanes that share its columns.
/// Neighbouring lanes follow the direction in which a block is contiguous.
template <class T>
struct BlockSolveTurn {
    struct Shared {};

    SolveProblem problem;
    Progress progress;
    int band;  ///< The rows of the grid; a power of 2.

    struct Place {
        int row;
        int member;
        int row_step;     ///< The lanes from one row to the next,
        int member_step;  ///< and from one member to the next.
    };

    RUKH_DEVICE void operator()(int64_t number, Shared& /*shared*/) const {
        const Triangle& triangle = problem.triangle;
        const int64_t turn = number / problem.out.cols;
        const int64_t column = number - turn * problem.out.cols;
        const int64_t row =
            row_of_step(triangle, pointer<const int32_t>(triangle.schedule.steps)[turn]);
        const BlockRows<T> rows(problem);
        const int64_t side = problem.matrix.block.rows;
        if (read<T>(problem.alpha) == T{}) {
            const auto x = rows.column_of(problem.out, column);
            for (int64_t i = lane_index(); i < side; i += lane_count()) {
                x.of(row)[i * x.step] = T{};
            }
        } else {
            const EntryRange entries = rows.off_diagonal(row);
            for (int64_t entry = entries.begin + lane_index(); entry < entries.end;
                 entry += lane_count()) {
                wait_for({progress.flag(rows.column(entry), column)});
            }
            for (int64_t first = 0; first < side; first += band) {
                sync_warp();
                solve_band(rows, row, column, first);
            }
        }
        set_flag(lane_index() == 0 ? progress.flag(row, column) : nullptr);
        if (problem.has_unit_diagonal && problem.pivots && number == 0 && lane_index() == 0) {
            *pointer<Pivots>(problem.pivots) = {};
        }
    }

    RUKH_DEVICE Place place_of_lane(const BlockRows<T>& rows) const {
        const int members = lane_count() / band;
        return rows.has_contiguous_rows()
                   ? Place{lane_index() / members, lane_index() % members, members, 1}
                   : Place{lane_index() % band, lane_index() / band, 1, band};
    }

    /// A lane's share of the first `count` columns of some blocks, in their row i.
    RUKH_DEVICE T add_blocks(const BlockRows<T>& rows, const typename BlockRows<T>::Column& x,
                             EntryRange entries, int64_t i, int32_t count, int member) const {
        const int members = lane_count() / band;
        T sum{};
        int32_t j = member % count;
        for (int64_t entry = entries.begin + member / count; entry < entries.end;) {
            sum = multiply_add(rows.element(rows.line(entry, i), 0, j),
                               x.of(rows.column(entry))[j * x.step], sum);
            entry += (j + members) / count;
            j = (j + members) % count;
        }
        return sum;
    }

    RUKH_DEVICE void solve_band(const BlockRows<T>& rows, int64_t row, int64_t column,
                                int64_t first) const {
        const auto side = static_cast<int32_t>(problem.matrix.block.rows);
        const Place place = place_of_lane(rows);
        const int64_t i = first + place.row;
        const EntryRange diagonal = rows.on_diagonal(row);
        const auto x = rows.column_of(problem.out, column);
        const bool owns_row = i < side && place.member == 0;
        T rest{};
        T divisor = from_integer<T>(1);
        if (owns_row) {
            const auto b = rows.column_of(problem.in, column);
            rest =
                read<T>(problem.alpha) * conjugate_if(problem.in.conjugate, b.of(row)[i * b.step]);
            divisor = problem.has_unit_diagonal ? divisor : rows.sum_of(diagonal, i, i);
            divisor = divisor == T{} ? zero_pivot<T>(problem, row) : divisor;
        }
        if (i < side) {
            rest = rest - add_blocks(rows, x, rows.off_diagonal(row), i, side, place.member);
            if (first > 0) {
                rest = rest -
                       add_blocks(rows, x, diagonal, i, static_cast<int32_t>(first), place.member);
            }
        }
        for (int members = lane_count() / band / 2; members > 0; members /= 2) {
            rest = rest + shuffle(rest, lane_index() ^ (members * place.member_step));
        }
        for (int k = 0; k + 1 < band && first + k + 1 < side; ++k) {
            const T solved = shuffle(rest / divisor, k * place.row_step);
            if (owns_row && place.row > k) {
                rest = rest - rows.sum_of(diagonal, i, first + k) * solved;
            }
        }
        if (owns_row) {
            x.of(row)[i * x.step] = rest / divisor;
        }
    }
};

/// The team of a BlockFactoriser. Neighbouring lanes take neighbouring values of a block.
struct WarpOfBlocks {
    const int32_t* columns;
    int32_t block_side;
    bool has_contiguous_rows;
    const Progress& progress;

    RUKH_DEVICE int64_t side() const {
        return block_side;
    }

    RUKH_DEVICE void wait_for_row(int64_t row) const {
        wait_for({progress.flag(row, 0)});
    }

    template <class Visit>
    RUKH_DEVICE static void for_each(int64_t count, Visit visit) {
        RUKH_NO_UNROLL
        for (int64_t i = lane_index(); i < count; i += lane_count()) {
            visit(i);
        }
        sync_warp();
    }

    template <class Visit>
    RUKH_DEVICE void visit_element(int64_t at, Visit visit) const {
        const int64_t line = at / block_side;
        const int64_t along = at - line * block_side;
        visit(has_contiguous_rows ? line : along, has_contiguous_rows ? along : line);
    }

    template <class Visit>
    RUKH_DEVICE void for_each_element(Visit visit) const {
        for_each(side() * side(), [&](int64_t at) { visit_element(at, visit); });
    }

    RUKH_DEVICE Intersection intersect(EntryRange own, EntryRange above) const {
        return {{columns, static_cast<int32_t>(own.begin), static_cast<int32_t>(own.end)},
                {columns, static_cast<int32_t>(above.begin), static_cast<int32_t>(above.end)}};
    }

    template <class Visit>
    RUKH_DEVICE void for_each_match(EntryRange own, EntryRange above, Visit visit) const {
        const Intersection common = intersect(own, above);
        const int64_t size = side() * side();
        for_each(common.candidates() * size, [&](int64_t number) {
            const int64_t candidate = number / size;
            if (const Match match = common[candidate]; match.is_found) {
                visit_element(number - candidate * size,
                              [&](int64_t i, int64_t j) { visit(match.own, match.above, i, j); });
            }
        });
    }

    /// Each lane searches for one candidate, and then all take the matches one by one.
    template <class Visit>
    RUKH_DEVICE void for_each_match_in_order(EntryRange own, EntryRange above, Visit visit) const {
        const Intersection common = intersect(own, above);
        for (int64_t first = 0; first < common.candidates(); first += lane_count()) {
            const Match match = common[first + lane_index()];
            for (uint64_t found = ballot(match.is_found); found != 0; found &= found - 1) {
                const int32_t in_own = shuffle(match.own, first_bit(found));
                const int32_t in_above = shuffle(match.above, first_bit(found));
                for_each_element([&](int64_t i, int64_t j) { visit(in_own, in_above, i, j); });
            }
        }
    }
};

template <class T>
struct BlockFactorTurn {
    struct Shared {};

    FactorProblem problem;
    Progress progress;

    RUKH_DEVICE void operator()(int64_t number, Shared& /*shared*/) const {
        const SparseView& matrix = problem.matrix;
        const int64_t row = pointer<const int32_t>(problem.triangle.schedule.steps)[number];
        const WarpOfBlocks warp{pointer<const int32_t>(matrix.col.data),
                                static_cast<int32_t>(matrix.block.rows),
                                matrix.block.has_contiguous_rows(), progress};
        BlockFactoriser<T, WarpOfBlocks>(problem, warp)(row);
        set_flag(lane_index() == 0 ? progress.flag(row, 0) : nullptr);
    }
};

}  // namespace

void solve_blocks(const Queue& queue, const SolveProblem& problem, const Progress& progress) {
    const BlockShape& block = problem.matrix.block;
    // Eight lanes along a block's contiguous lines fill a sector.
    const bool is_by_rows = block.has_contiguous_rows() != problem.triangle.is_transposed;
    const int most = is_by_rows ? queue.device.lanes / 8 : queue.device.lanes;
    const int band = static_cast<int>(std::bit_ceil<uint64_t>(std::min<int64_t>(block.rows, most)));
    visit_accumulator(problem.out.type, [&]<class T>() {
        take_turns(queue, problem.triangle.rows * problem.out.cols,
                   BlockSolveTurn<T>{problem, progress, band});
    });
}

void factorise_blocks(const Queue& queue, const FactorProblem& problem, const Progress& progress) {
    visit_accumulator(problem.matrix.type, [&]<class T>() {
        take_turns(queue, problem.triangle.rows, BlockFactorTurn<T>{problem, progress});
    });
}

}  // namespace rukh::gpu
