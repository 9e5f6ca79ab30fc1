#pragma once

#include <complex>
#include <cstdint>
#include <vector>

namespace rukh::client {

/// A sparse matrix on the host as zero-based CSR: what files and generators give, and what every
/// format and type is made from.
struct Matrix {
    int64_t rows = 0;
    int64_t cols = 0;
    std::vector<int64_t> offsets{0};
    std::vector<int64_t> columns;
    std::vector<std::complex<double>> values;

    int64_t nnz() const {
        return static_cast<int64_t>(columns.size());
    }
};

}  // namespace rukh::client
