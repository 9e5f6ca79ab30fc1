// The operations that build, reorder or inspect sparse matrices, as the portable kernels take them.
// Each view has one batch, and may be empty. A `transposed` view stands for its transpose.
#pragma once

#include "core/problems/dense.hpp"

namespace rukh {

/// The entries whose column less their row lies in a range.
struct Band {
    int64_t lowest = -INT64_MAX;
    int64_t highest = INT64_MAX;

    static Band triangle(rocsparse_fill_mode fill, bool has_diagonal) {
        const Band upper{has_diagonal ? 0 : 1, INT64_MAX};
        return upper.transposed_if(fill == rocsparse_fill_mode_lower);
    }

    Band transposed_if(bool flag) const {
        return flag ? Band{-highest, -lowest} : *this;
    }

    RUKH_HOST_DEVICE bool holds(int64_t row, int64_t col) const {
        return lowest <= col - row && col - row <= highest;
    }

    bool operator==(const Band&) const = default;
};

/// Writes the entries of `from` in the layout of `to`, but never beyond its capacity.
struct ConvertProblem {
    SparseView from;
    SparseView to;  ///< Null values are left out. With null columns, only `row` is written.
    Band band{};    ///< Entries outside it are dropped. It has the coordinates of `to`.
    bool conjugate = false;
    bool sorts = false;  ///< If so, even entries that could keep their order are sorted.
    /// If so, the kernel only counts the entries or blocks of `to`, or finds its ELL width.
    bool counts = false;
    IndexView count{};

    bool drops_entries() const {
        return band != Band{} || to.true_rows() < from.true_rows() ||
               to.true_cols() < from.true_cols();
    }

    /// Whether `to` has as many entries as `from` has values.
    bool keeps_count() const {
        return !drops_entries() && !to.has_blocks() && !from.has_padding() && !to.has_padding();
    }
};

/// Writes only `to.row`: offsets or row indices, from either. For offsets, indices must be sorted.
struct RowsProblem {
    SparseView from;
    SparseView to;
};

/// Adds the entries to a dense matrix of zeros.
struct ToDenseProblem {
    SparseView from;
    DenseView to;
};

/// The count leaves in the scratch what the second run needs.
struct FromDenseProblem {
    DenseView from;
    SparseView to;
    bool counts;
    IndexView count;
    IndexView row_counts{};  ///< The count fills them too, unless they are null.
    Scalar threshold{};      ///< Elements of f32 or f64 are entries only above this magnitude.
};

/// Keeps the entries whose magnitude is above both the tolerance and the threshold. The second run
/// writes the offsets of `to` unless it `has_offsets`, and its entries unless their columns are
/// null.
struct CompressProblem {
    SparseView from;
    SparseView to;
    double tolerance;
    IndexView row_counts;  ///< The count writes them, and the second run reads them.
    bool counts;
    IndexView count;
    Scalar threshold{};  ///< It counts only if it is in the back end's memory.
    bool has_offsets = false;
};

/// Stores the magnitude of f32 or f64 that comes at `rank` in ascending order.
struct RankProblem {
    DenseView values;
    int64_t rank;
    Address result;
};

/// Between CSR and the two parts of HYB. The COO part has what lies beyond the ELL part's width.
struct HybridProblem {
    enum class Task { count_coo, write_coo, join };

    Task task;
    SparseView csr;
    SparseView ell;
    SparseView coo;
    IndexView count;
};

/// From BSR to BSC: the pattern is transposed, and each block is copied as it is.
struct TransposeBlocksProblem {
    SparseView from;
    SparseView to;  ///< Null values are left out.
};

/// Sets each stored element (i, i) to `diagonal[i]`. If that is null, it sets those of BSR from the
/// row `first` on, which lies in the last row of blocks, to `value`.
struct SetDiagonalProblem {
    SparseView matrix;
    int64_t first;
    Address diagonal;
    Scalar value;
};

/// y = alpha * A * x + beta * y for some rows of blocks, which end where `ends` says.
struct MaskedSpmvProblem {
    SparseView matrix;
    IndexView ends;
    IndexView mask;  ///< Null stands for all rows.
    int64_t count;
    Address x;
    Address y;
    Scalar alpha;
    Scalar beta;
};

/// Sorts the entries of `matrix` in place, and `companion` with them unless that is null.
struct SortProblem {
    SparseView matrix;
    IndexView companion;
};

/// Copies the arrays that `to` has. It follows the offsets, so nnz may be a mere bound, and the
/// copy's entries start at the beginning of its arrays.
struct CopyMatrixProblem {
    SparseView from;
    SparseView to;
};

/// Writes the inverse of a permutation, which is the identity if it is null.
struct PermutationProblem {
    IndexView permutation;
    IndexView inverse;
    int64_t count;
    int base;
};

enum class Fault { offset, row, column, order, duplicate, fill, infinity, nan, none };

/// Finds `position * kFaults + fault` of the first fault, or else kSound. A step relies on the ones
/// before it.
struct CheckProblem {
    static constexpr int kFaults = 8;
    static constexpr int64_t kSound = INT64_MAX;

    enum class Step { offsets, ranges, entries, scattered_duplicates };

    Step step;
    SparseView matrix;
    bool is_sorted;
    Band band;
    IndexView finding;
};

/// An operation on a sparse vector x and a dense one, y.
struct VectorProblem {
    enum class Kind { gather, gather_and_clear, scatter, add, rotate, dot };

    Kind kind;
    int64_t nnz;
    IndexView indices;
    int base;
    TypedArray x;
    TypedArray y;
    Scalar factor{};  ///< This scales x, or is the cosine of a rotation.
    Scalar sine{};
    bool conjugate = false;
    TypedArray result{};
};

struct SparseOperand {
    SparseView matrix{};
    bool conjugate = false;

    RUKH_HOST_DEVICE bool has_entries() const {
        return matrix.nnz > 0;
    }

    SparseOperand transposed() const {
        SparseOperand operand = *this;
        operand.matrix.transposed = !matrix.transposed;
        return operand;
    }
};

/// c = alpha * a * b + beta * d + gamma * e, for a compressed c that is not transposed. If c has
/// blocks, all are BSR of its type and its size of blocks.
struct SpgemmProblem {
    enum class Task {
        count,  ///< Writes c's offsets, which must be wide.
        columns,
        values,
        both
    };

    Task task;
    SparseOperand a{};  ///< Either both a and b have entries, or neither.
    SparseOperand b{};
    SparseOperand d{};
    SparseOperand e{};
    Scalar alpha{};
    Scalar beta{};
    Scalar gamma{};
    SparseView c{};
    /// There is no product, and d and e are sorted CSR of c's type. Only then may e have entries.
    bool is_merge = false;

    RUKH_HOST_DEVICE bool writes_columns() const {
        return task == Task::columns || task == Task::both;
    }

    RUKH_HOST_DEVICE bool writes_values() const {
        return task == Task::values || task == Task::both;
    }

    /// An estimate, from 1 on, for operands in CSR.
    double terms_of_row() const {
        const double products = 1.0 * a.matrix.nnz * b.matrix.nnz / (b.matrix.rows + 1.0);
        return 1 + (products + a.matrix.nnz + d.matrix.nnz + e.matrix.nnz) / (c.rows + 1.0);
    }
};

/// Fills the entries beyond a compressed matrix's last offset with zeros in its last column.
struct PadProblem {
    SparseView matrix;
};

/// out(i, j) = factor * (row i of left) . (row j of right), for the stored (i, j). Or, for a
/// lookup, factor * left(i, j).
struct SampleProblem {
    SparseOperand left;
    SparseOperand right;
    bool is_lookup;
    Scalar factor;
    SparseView out;
};

}  // namespace rukh
