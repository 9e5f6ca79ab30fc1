// A sparse descriptor that many problems use, and the ways in which a caller may change it.
#pragma once

#include "common/operands/flat_array.hpp"
#include "common/registry/operation.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {

/// A square matrix must have a dominant diagonal, and the sides must be whole blocks. Each change
/// keeps it so.
class SharedMatrix {
public:
    /// Only a pattern can have entry ids.
    SharedMatrix(Matrix given, const SparseLayout& layout, bool has_ids);

    rocsparse_spmat_descr descr() const {
        return operand.descr.get();
    }

    /// The batches that the arrays hold. The layout has those in use.
    int stored_batches() const {
        return static_cast<int>(operand.entries.size());
    }

    void use_batches(int batches);
    void negate_values(bool in_place);

    /// Turns the matrix by half a circle, and reverses the ids, behind the descriptor's back.
    void edit_in_place();

    /// Shuffled COO is sorted by the library's own calls, and is no longer shuffled.
    bool can_be_sorted() const;
    void sort_in_place(rocsparse_handle handle);

    /// The same change of the matrix as edit_in_place(), as the result of a conversion that has no
    /// analysis.
    bool can_be_overwritten() const;
    void overwrite_by_conversion(rocsparse_handle handle);

    /// Moves to new arrays, with only the setters that this needs. False if there are none for it,
    /// and the descriptor is a new one.
    bool move_to(Matrix next);

    Matrix matrix;
    SparseOperand operand;
    std::optional<Integers> ids;

private:
    SparseOperand operand_for(const Matrix& next) const;
    void describe_with_new_ids();

    FlatArray device_ids_;
};

/// Entry (i, j) goes to (rows - 1 - i, cols - 1 - j). That fits the same arrays in every format.
Matrix reversed_pattern(Matrix matrix);

/// Makes the same problem again, for any handle and for whatever the matrix then holds.
struct Recipe {
    const Operation* operation;
    rocsparse_operation op;
    int64_t width;
    uint64_t seed;            ///< Draws the rest: types, layouts and scalars.
    Attributes attributes{};  ///< The caller sets them on the descriptor.

    bool suits(const SharedMatrix& shared) const;

    /// The problem is valid until the matrix changes. Restore it before a compute. An operation
    /// that writes the matrix sets the descriptor's values, so it cannot share one among threads.
    Problem make(rocsparse_handle handle, const SharedMatrix& shared) const;
};

std::ostream& operator<<(std::ostream& out, const Recipe& recipe);

/// The operations that can use a shared matrix.
std::vector<const Operation*> sharing_operations();

}  // namespace rukh::client
