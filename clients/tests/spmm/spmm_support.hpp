// What the tests of SpMM and SpMV share.
#pragma once

#include "common/spmm/spmm_case.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {

/// Blocked formats get blocks of 2 x 2.
SpmmOptions spmm_options(const SpmmTypes& types, rocsparse_format format, int64_t n,
                         rocsparse_operation op_a = kNone);

SpmmOptions spmv_options(const SpmmTypes& types, rocsparse_format format);

/// The columns of row i are `spacing` apart, from column i on and round again.
Matrix with_lengths(int64_t cols, const std::vector<int64_t>& lengths, int64_t spacing = 1);

/// The algorithms that a format accepts, the default among them.
std::vector<rocsparse_spmm_alg> spmm_algorithms(rocsparse_format format);
std::vector<rocsparse_spmv_alg> spmv_algorithms(rocsparse_format format);

/// What a caller provides besides the operands.
enum class Caller { plan, buffer, neither };

inline const std::vector kCallers{Caller::plan, Caller::buffer, Caller::neither};

bool needs_index(const SpmmOptions& options);

/// An operation under which this format needs an index.
inline rocsparse_operation indexed_operation(rocsparse_format format) {
    return format == rocsparse_format_csc ? kNone : kTranspose;
}

/// The matrix with its columns in reverse order: another pattern that fits the same arrays.
Matrix flipped(Matrix matrix);
/// Edits the indices of an operand that was made from `matrix`, behind its descriptor's back.
void flip_in_place(SparseOperand& operand, const Matrix& matrix);

/// Gives `descr` the arrays of `source`. Blocked-ELL and sliced ELL have no such call, and give
/// false.
bool set_pointers(rocsparse_spmat_descr descr, const SparseOperand& source);

/// Gives the operands small whole values. Sums are then exact, so one lost term of a hub shows.
void make_whole(SpmmCase& spmm);

/// Goes through the stages before compute as this caller does.
void prepare(SpmmCase& spmm, Caller caller);

/// Restores C, computes, and checks the result.
std::optional<std::string> error_of(SpmmCase& spmm, Sums sums = Sums::rounded);

/// Restores C, computes, and gives the bytes of C.
Bytes result_of(SpmmCase& spmm);

/// Computes, checks that no term is lost, and gives the kernels that ran.
KernelNames exact_run(SpmmCase& spmm);

/// The kernel must run, and give the right result and the same bits on one thread and on several.
void expect_right_at_any_thread_count(SpmmCase& spmm, const std::string& kernel);

/// Preprocesses an untransposed SpMV, and puts a NaN or an infinity in parts of x. Only the rows
/// with entries there may stop being finite, and all of those must. Gives the kernels that ran.
KernelNames expect_only_own_rows_spoiled(SpmmCase& spmv, Random& random);

/// The problem in words, for a failure's message.
std::ostream& operator<<(std::ostream& out, const SpmmCase& spmm);
std::ostream& operator<<(std::ostream& out, Caller caller);

}  // namespace rukh::client
