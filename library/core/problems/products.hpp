// Each operation in the normal form that its kernels take.
#pragma once

#include <algorithm>
#include <tuple>

#include "core/datatypes.hpp"
#include "core/plans/values_id.hpp"
#include "core/views.hpp"

namespace rukh {

class Plan;

inline SparseView batch_of(SparseView matrix, int64_t batch) {
    matrix.row = matrix.row.of_batch(batch);
    matrix.col = matrix.col.of_batch(batch);
    matrix.values = matrix.values + matrix.first_value(batch) * describe(matrix.type).size;
    matrix.batches = 1;
    matrix.batch_stride = 0;
    return matrix;
}

/// The indices of a matrix, and for a graph the ids of its entries.
struct SparsityPattern {
    SparseView matrix;
    IndexView entry_ids{};

    /// Whether both are the same arrays with the same sizes, whatever the batches.
    bool has_arrays_of(const SparsityPattern& other) const {
        return matrix.shape() == other.matrix.shape() && matrix.base == other.matrix.base &&
               matrix.row.data == other.matrix.row.data && matrix.col.data == other.matrix.col.data;
    }

    /// For the same arrays: whether as much of them takes part.
    bool reads_as(const SparsityPattern& other) const {
        return matrix.batches == other.matrix.batches && entry_ids.data == other.entry_ids.data;
    }
};

/// Stores 64 bits that depend on each index and on its position.
struct FingerprintProblem {
    SparsityPattern pattern;
    Address result;
};

/// out(i, j) = alpha * (row i of left) . (row j of right) + beta * out(i, j), for stored (i, j).
struct SddmmProblem {
    DenseView left;
    DenseView right;
    SparseView out;
    Scalar alpha;
    Scalar beta;
    /// For a graph: an entry's value is at its id, if there are any, times the stride.
    IndexView entry_ids{};
    int64_t value_stride = 1;
    const Plan* plan = nullptr;  ///< The kernel made it for itself.

    bool has_placed_values() const {
        return entry_ids.data || value_stride != 1;
    }
};

/// How a product reads its sparse matrix. Each has an index of its own.
enum class MatrixOp {
    as_stored,
    transposed,
    mirrored  ///< Each entry off the diagonal also stands for its mirror image.
};

/// The entries of a sparse operand by rows, as a compressed matrix without values.
struct RowIndex {
    SparseView rows;
    /// Where each entry's value is, from its batch's first stored one; ~that for a mirror image.
    /// Joined batches count from the start of the array.
    /// Null if the entries are in the order of the values.
    IndexView permutation;
};

/// The entries of a matrix in groups: the rows of the matrix as it is read.
struct Grouping {
    SparseView matrix;
    MatrixOp matrix_op;
    /// If not null, what an index's permutation gives for an entry in place of its position.
    IndexView entry_ids;
    /// From a plan, or the matrix itself. Null offsets if there is none yet.
    RowIndex index;
    /// Whether the batches lie side by side, as one matrix with longer rows.
    bool joined = false;

    RUKH_HOST_DEVICE int64_t group_count() const {
        return matrix_op == MatrixOp::transposed ? matrix.stored_cols() : matrix.stored_rows();
    }

    /// The batches of the matrix that make up one of the index.
    RUKH_HOST_DEVICE int64_t joined_batches() const {
        return joined ? matrix.batches : 1;
    }

    RUKH_HOST_DEVICE int64_t others_in_batch() const {
        return matrix_op == MatrixOp::transposed ? matrix.stored_rows() : matrix.stored_cols();
    }

    int64_t other_count() const {
        return others_in_batch() * joined_batches();
    }

    RUKH_HOST_DEVICE bool has_index() const {
        return static_cast<bool>(index.rows.row.data);
    }

    bool needs_index() const {
        return matrix.nnz > 0 && !has_index();
    }

    /// The most entries that an index can have.
    RUKH_HOST_DEVICE int64_t max_entries() const {
        return matrix.slots() * (matrix_op == MatrixOp::mirrored ? 2 : joined_batches());
    }

    int64_t path_length() const {
        return group_count() + max_entries();
    }
};

/// Fills an index that lay_out_row_index() has laid out, or replaces it by one that needs less. It
/// cannot be captured.
struct RowIndexProblem {
    Grouping groups;
    RowIndex* index;
};

/// out = alpha * matrix * in + beta * out. SpMV is the case of one column.
struct SpmmProblem : Grouping {
    bool conjugate;
    bool conjugate_mirror;  ///< Mirror images are conjugated once more.
    DenseView in;
    DenseView out;
    rocsparse_datatype acc_type;
    Scalar alpha;
    Scalar beta;
    const Plan* plan = nullptr;  ///< The kernel made it for itself.
    /// Whether the index may be stale. It is then good only if the matrix has this fingerprint.
    bool checks_index = false;
    uint64_t fingerprint = 0;
    ValuesId values_id = ValuesId::unknown;
    bool is_spmv = false;  ///< The call takes only vectors, so its scratch is the handle's.
    /// If not null, a column that stands for each of the old `out`. Only the CPU takes one, for an
    /// output that is column-major.
    Address bias;

    RUKH_HOST_DEVICE bool has_entries() const {
        return matrix.nnz > 0 && in.rows > 0;
    }

    bool has_product() const {
        return has_entries() && out.rows > 0 && out.cols > 0;
    }
};

/// Whether x and y are contiguous vectors of one of the four floats, which is also the sums' type.
inline bool is_plain_spmv(const SpmmProblem& problem) {
    const rocsparse_datatype type = problem.acc_type;
    const auto is_plain = [&](const DenseView& vector) {
        return vector.type == type && vector.cols == 1 && vector.row_stride == 1 &&
               vector.batches == 1 && !vector.conjugate;
    };
    return is_float(type) && is_plain(problem.in) && is_plain(problem.out) && !problem.joined;
}

/// The same problem for some columns of its dense operands.
inline SpmmProblem columns_of(SpmmProblem problem, int64_t first, int64_t most) {
    for (DenseView* view : {&problem.in, &problem.out}) {
        view->data = view->data + first * view->col_stride * describe(view->type).size;
        view->cols = std::min(view->cols - first, most);
    }
    return problem;
}

}  // namespace rukh
