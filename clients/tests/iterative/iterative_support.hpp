// What the tests of the iterative routines and of the colouring share.
#pragma once

#include <numeric>

#include "common/iterative/iterative_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/solve/solve_support.hpp"

namespace rukh::client {

/// Its middle row and its middle column are full, so that both triangles have a hub.
inline Matrix cross(int64_t rows) {
    std::vector<std::vector<int64_t>> columns(rows, {rows / 2});
    columns[rows / 2].resize(rows);
    std::iota(columns[rows / 2].begin(), columns[rows / 2].end(), 0);
    return with_dominant_diagonal(matrix_of(rows, columns));
}

/// It is sorted and has no duplicates. Its side is a multiple of `block_dim`.
inline Matrix random_square(Random& random, int64_t block_dim = 1) {
    const int64_t side =
        block_dim * random.between(1, random.pick<int64_t>({4, 20, 70}) / block_dim + 1);
    const uint64_t seed = random.between(1, 1000);
    const int64_t nnz = random.between(0, side * std::min<int64_t>(side, 12));
    return random.one_in(2) ? random_matrix(side, side, nnz, seed) : power_law_graph(side, 4, seed);
}

inline Sweeps random_sweeps(Random& random) {
    return {.limit = static_cast<int>(random.between(0, 6)),
            .free = random.pick<std::optional<int>>({{}, {}, 0, 1, 2}),
            .tolerance = random.pick<std::optional<double>>({{}, 0x1p-3, 0x1p-9})};
}

inline rocsparse_status status_of(rukh_stage stage, const StagedCase& problem) {
    size_t size = 0;
    return problem.call(stage, &size, problem.buffer.data());
}

}  // namespace rukh::client
