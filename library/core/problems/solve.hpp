// Triangular solves and incomplete factorisations, and the order in which they take their rows.
#pragma once

#include <span>

#include "core/plans/values_id.hpp"
#include "core/problems/dense.hpp"
#include "core/problems/products.hpp"

namespace rukh {

class Plan;

/// What a row costs beside its entries, which cost 1 each.
inline constexpr int kRowWork = 4;

/// Steps that one worker takes in order. Step s is row s, or in an upper triangle the s-th from the
/// end, so that a step needs only earlier ones.
struct Run {
    int64_t first;
    int64_t end;
    int64_t work_before;  ///< In its level set.
};

/// Runs that need only earlier level sets or, if it is serial, also the runs before them.
struct LevelSet {
    int64_t first_run;
    int64_t end_run;
    int64_t rows;
    int64_t work;
    bool is_serial;
};

/// How a back end wants its level sets.
struct LevelSetRules {
    /// A run takes no further row once it has this much work.
    int64_t run_work;
    /// Levels start afresh once they have this much work on average, which keeps a level set's rows
    /// near each other.
    int64_t level_work;
    /// A level is serial unless it has this much work beside its largest run.
    int64_t shared_work;
    /// A GPU's rows are dealt to warps of so many lanes, each lane holding so many entries at once.
    int lanes = 0;
    int lane_entries = 0;
};

/// What a warp takes of a solve: rows that fit in its lanes together, or a part of one long row.
struct WarpTask {
    static constexpr int kPartEntries = 1024;
    static constexpr int64_t kNoGate = -1;

    int64_t first;  ///< The place of its first row in the schedule's steps.
    /// A row that is solved some time before its own can be.
    int64_t gate;
    /// The parts of a row leave their sums in the slots from this one on, and the last adds them.
    int64_t first_slot;
    int32_t part;
    uint8_t rows;
    uint8_t group;  ///< The lanes for a row; a power of 2.
    /// The longest chain among its own rows. If that is above 1, their steps are consecutive.
    uint8_t depth;
};

/// The order in which a GPU takes a triangle. A step or a task needs only those before it.
struct WarpSchedule {
    Address steps;  ///< As wide as the triangle's indices.
    Address tasks;
    int64_t task_count;
    int64_t slots;
    int lane_entries;
};

/// An analysed triangle of op(A). All indices have one width. Its rows and entries are those of the
/// elements, or of the blocks if is_by_blocks().
struct Triangle {
    int64_t rows;
    bool is_upper;
    bool is_transposed;
    bool has_single_diagonal;  ///< Whether each row has exactly one entry on it.
    /// Three for each row. They bound the entries left of the diagonal and then those on it, or
    /// those on it and then those right of it.
    IndexView offsets;
    /// The zero-based column of each entry, and the position of its value. Both are null if the
    /// offsets point into the matrix's own arrays.
    Address columns;
    Address permutation;
    /// The offsets of the transposed triangle, if that lies sorted in the matrix's own arrays.
    Address column_offsets;
    Address runs;
    std::span<const LevelSet> host_level_sets;
    WarpSchedule schedule;
};

/// The indices of such a triangle have 32 bits.
inline bool is_by_blocks(const Triangle& triangle, const SparseView& matrix) {
    return matrix.has_blocks() && triangle.rows == matrix.rows;
}

/// The first rows, plus the index base, in which a diagonal was 0 or was small.
struct Pivots {
    static constexpr int32_t kNone = INT32_MAX;

    int32_t zero = kNone;
    int32_t singular = kNone;
};

/// triangle * out = alpha * in. `out` may be `in`.
struct SolveProblem {
    SparseView matrix;
    Triangle triangle;
    bool conjugate;
    bool has_unit_diagonal;
    DenseView in;
    DenseView out;
    Scalar alpha;
    Address pivots;              ///< May be null.
    const Plan* plan = nullptr;  ///< The kernel made it for itself.
    ValuesId values_id = ValuesId::unknown;
};

/// A diagonal whose magnitude is at most the limit becomes the value.
struct Boost {
    Scalar limit;
    Scalar value;
};

/// In place, on sorted CSR or BSR with 32-bit indices, whose lower triangle was analysed.
struct FactorProblem {
    enum class Kind { lu, cholesky, ldl };  // LDL takes no blocks.

    Kind kind;
    SparseView matrix;
    Triangle triangle;
    Address pivots;
    Scalar tolerance;  ///< It is a double.
    bool has_boost;
    Boost boost;
    Address diagonal;  ///< Unless it is null, LDL also stores its real D here.
};

/// diagonal * out = alpha * in, for a triangle of elements. With a null `out` it only finds pivots.
struct DiagonalProblem : SolveProblem {
    bool takes_magnitudes = false;
};

/// One Jacobi sweep from `guess` to `out`, for a triangle of elements and contiguous vectors.
struct JacobiProblem : SolveProblem {
    Address guess{};
    Address norm{};  ///< Unless it is null, it gets the residual's largest magnitude as a double.
};

/// The largest magnitudes in a sweep of the iterative ILU(0).
struct LuNorms {
    double correction;
    double residual;
    double matrix;
};

/// One such sweep on sorted CSR with 32-bit indices. The matrix's columns and values, `old` and
/// `next` all start at the first stored entry.
struct LuSweepProblem {
    SparseView matrix;
    IndexView rows;  ///< It has the row of each entry, with the base.
    RowIndex by_columns;
    Address old;
    Address next;
    Address norms;  ///< It may be null.
};

/// Resets records of pivots, or writes what each batch's says.
struct PivotsProblem {
    enum class Task { reset, positions, kinds };

    Task task;
    Address records;
    int64_t batches;
    bool shares_record;    ///< Whether the first record serves all batches.
    int32_t missing;       ///< The first row without a diagonal, as Pivots counts.
    bool counts_singular;  ///< Whether a small diagonal counts.
    IndexView out;
};

/// Calls `visit.template operator()<T, Index>()` for the values and the indices of a solve.
template <class Visitor>
auto visit_solved(rocsparse_datatype type, const Triangle& triangle, Visitor visit) {
    return visit_accumulator(type, [&]<class T>() {
        return triangle.offsets.wide ? visit.template operator()<T, int64_t>()
                                     : visit.template operator()<T, int32_t>();
    });
}

}  // namespace rukh
