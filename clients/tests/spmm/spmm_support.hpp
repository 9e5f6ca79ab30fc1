// What the tests of SpMM and SpMV share.
#pragma once

#include "common/spmm/spmm_case.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {

/// Blocked formats get blocks of 2 x 2.
SpmmOptions spmm_options(const SpmmTypes& types, rocsparse_format format, int64_t n,
                         rocsparse_operation op_a = kNone);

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

/// The problem in words, for a failure's message.
std::ostream& operator<<(std::ostream& out, const SpmmCase& spmm);
std::ostream& operator<<(std::ostream& out, Caller caller);

}  // namespace rukh::client
