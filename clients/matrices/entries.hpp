#pragma once

#include "matrices/matrix.hpp"

namespace rukh::client {

struct Entry {
    int64_t row = 0;
    int64_t column = 0;
    std::complex<double> value;
};

/// Builds CSR with sorted columns from zero-based entries in any order, summing duplicates.
Matrix assemble(int64_t rows, int64_t cols, std::vector<Entry> entries);

/// Sorts the columns of each row and sums duplicates.
Matrix sorted_and_summed(const Matrix& matrix);

}  // namespace rukh::client
