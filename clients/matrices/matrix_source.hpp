#pragma once

#include <optional>
#include <string>

#include "matrices/matrix.hpp"

namespace rukh::client {

/// The flags that choose the sparse matrix, in order of precedence.
struct MatrixSource {
    std::optional<std::string> file;
    std::optional<std::string> rocalution;
    std::optional<std::string> mtx;
    std::optional<std::string> smtx;
    std::optional<std::string> npz;
    std::optional<std::string> harwell_boeing;
    std::optional<std::string> edges;
    std::string folder;
    int64_t dim_x = 0;
    int64_t dim_y = 0;
    int64_t dim_z = 0;
    int64_t diag_ll = 0;
    int64_t diag_l = 0;
    int64_t diag_u = 0;
    int64_t diag_uu = 0;
    std::optional<int64_t> power_law_degree;
    std::optional<double> density;

    bool operator==(const MatrixSource&) const = default;
};

struct NamedMatrix {
    std::string name;
    Matrix matrix;
};

/// Reads or generates the matrix; a file or a grid overrides `rows` and `cols`. The result is kept
/// until another is asked for, so that a sweep does not read the same file for every case.
const NamedMatrix& load_matrix(const MatrixSource& source, int64_t rows, int64_t cols);

}  // namespace rukh::client
