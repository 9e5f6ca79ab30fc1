#include "matrices/matrix_source.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>

#include "matrices/generators.hpp"
#include "matrices/matrix_file.hpp"

namespace rukh::client {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kSeed = 1;

NamedMatrix from_file(fs::path path, const fs::path& folder, Matrix (*read)(const fs::path&)) {
    if (std::error_code unreachable; !fs::exists(path, unreachable)) {
        path = folder / path;
    }
    const fs::path uncompressed = path.extension() == ".gz" ? path.stem() : path;
    return {uncompressed.stem().string(), read(path)};
}

NamedMatrix from_grid(const MatrixSource& source) {
    if (source.dim_x == 0 || source.dim_y == 0) {
        throw std::invalid_argument("a Laplacian needs both --dimx and --dimy");
    }
    if (source.dim_z == 0) {
        return {"laplace2d", laplacian_2d(source.dim_x, source.dim_y)};
    }
    return {"laplace3d", laplacian_3d(source.dim_x, source.dim_y, source.dim_z)};
}

NamedMatrix from_diagonals(const MatrixSource& source, int64_t rows, int64_t cols) {
    if (source.diag_ll == 0 && source.diag_uu == 0) {
        return {"tridiagonal", tridiagonal(rows, cols, source.diag_l, source.diag_u)};
    }
    return {"pentadiagonal", pentadiagonal(rows, cols, source.diag_ll, source.diag_l, source.diag_u,
                                           source.diag_uu)};
}

/// Upstream's rule.
int64_t random_nnz(int64_t rows, int64_t cols) {
    if (std::max(rows, cols) < 32) {
        return rows * cols / 4;
    }
    if (std::max(rows, cols) > 1000) {
        return 2 * std::min({rows, cols, INT64_MAX / 2});
    }
    return rows * cols / 50;
}

NamedMatrix read_or_generate(const MatrixSource& source, int64_t rows, int64_t cols) {
    if (source.file) {
        return from_file(*source.file, source.folder, read_matrix);
    }
    if (source.rocalution) {
        return from_file(*source.rocalution, source.folder, read_rocalution);
    }
    if (source.mtx) {
        return from_file(*source.mtx, source.folder, read_matrix_market);
    }
    if (source.smtx) {
        return from_file(*source.smtx, source.folder, read_smtx);
    }
    if (source.npz) {
        return from_file(*source.npz, source.folder, read_npz);
    }
    if (source.harwell_boeing) {
        return from_file(*source.harwell_boeing, source.folder, read_harwell_boeing);
    }
    if (source.edges) {
        return from_file(*source.edges, source.folder, read_edge_list);
    }
    if (source.dim_x != 0 || source.dim_y != 0 || source.dim_z != 0) {
        return from_grid(source);
    }
    if (source.diag_ll != 0 || source.diag_l != 0 || source.diag_u != 0 || source.diag_uu != 0) {
        return from_diagonals(source, rows, cols);
    }
    if (source.power_law_degree) {
        return {"power_law", power_law_graph(rows, *source.power_law_degree, kSeed)};
    }
    const int64_t nnz = source.density ? std::llround(std::min(*source.density * rows * cols, 1e18))
                                       : random_nnz(rows, cols);
    return {"random", random_matrix(rows, cols, nnz, kSeed)};
}

}  // namespace

const NamedMatrix& load_matrix(const MatrixSource& source, int64_t rows, int64_t cols) {
    static std::optional<std::tuple<MatrixSource, int64_t, int64_t>> last_request;
    static NamedMatrix last_matrix;
    if (const std::tuple request(source, rows, cols); request != last_request) {
        last_matrix = read_or_generate(source, rows, cols);
        last_request = request;
    }
    return last_matrix;
}

}  // namespace rukh::client
