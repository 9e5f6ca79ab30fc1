#include "tests/support/random_cases.hpp"

#include <algorithm>
#include <numeric>

#include "common/sddmm/sddmm_case.hpp"
#include "common/solve/solve_cases.hpp"
#include "common/spmm/typed_cases.hpp"
#include "matrices/generators.hpp"

namespace rukh::client {
namespace {

constexpr int64_t kManyCalls = INT64_MAX;

SpmmOptions scheduled_options(Draw& draw, rocsparse_datatype type, int64_t n) {
    return {.n = n,
            .a = {.type = type,
                  .expected_calls = kManyCalls,
                  .has_constant_values = draw.random.one_in(2)},
            .b = draw.output(type),
            .c = draw.output(type),
            .beta = draw.random.pick<Number>({0, 2}),
            .compute_type = {}};
}

Problem scheduled_spmm(Draw& draw, const Matrix& matrix, rocsparse_datatype type, int64_t n) {
    return std::make_unique<SpmmCase>(draw.handle, matrix, scheduled_options(draw, type, n));
}

Problem row_blocks(Draw& draw) {
    const int64_t rows = draw.random.between(20, 30);
    const Matrix nearly_full = random_matrix(rows, 24, rows * 22, draw.random.between(1, 1000));
    const auto type = draw.random.one_in(2) ? kF32 : kF64;
    return scheduled_spmm(draw, nearly_full, type, 16 + draw.width());
}

Problem panels(Draw& draw) {
    const int64_t rows = draw.random.between(128, 135);
    const Matrix pruned = random_matrix(rows, 270, rows * 22, draw.random.between(1, 1000));
    const auto type = draw.random.one_in(2) ? kF32 : kF64;
    return scheduled_spmm(draw, pruned, type, draw.random.between(17, 70));
}

Problem reordered_rows(Draw& draw) {
    SpmmOptions options = scheduled_options(draw, kF32, draw.random.between(16, 40));
    options.c.order = kByRows;
    return std::make_unique<SpmmCase>(draw.handle, scrambled_path(200), options);
}

/// Stencils, graphs and full rows each get other slices.
Matrix sliced_matrix(Draw& draw) {
    const int64_t side = draw.random.between(9, 14);
    const uint64_t seed = draw.random.between(1, 1000);
    return draw.random.pick<Matrix>({laplacian_2d(side, side), power_law_graph(10 * side, 6, seed),
                                     random_matrix(2 * side, 2 * side, 4 * side * side, seed)});
}

Problem spmv_slices(Draw& draw) {
    const auto type = draw.random.pick(kTypedTypes);
    SpmmOptions options = scheduled_options(draw, type, 1);
    options.routine = Routine::spmv;
    options.a.has_constant_values = true;
    return std::make_unique<SpmmCase>(draw.handle, sliced_matrix(draw), options);
}

Problem solve_slices(Draw& draw) {
    const SolveOptions options{
        .a = {.type = draw.random.pick(kTypedTypes), .has_constant_values = true},
        .fill = draw.random.one_in(2) ? kLower : kUpper};
    return std::make_unique<SolveCase>(draw.handle, with_dominant_diagonal(sliced_matrix(draw)),
                                       options);
}

Problem shared_columns(Draw& draw) {
    const SddmmOptions options{.k = draw.random.between(250, 300),
                               .a = {},
                               .b = {},
                               .c = {.expected_calls = kManyCalls},
                               .compute_type = {}};
    return std::make_unique<SddmmCase>(draw.handle, random_matrix(110, 130, 3000, 1), options);
}

}  // namespace

Matrix scrambled_path(int64_t count) {
    Integers names(count);
    std::iota(names.begin(), names.end(), 0);
    std::shuffle(names.begin(), names.end(), std::mt19937_64(count));
    std::vector<Integers> rows(count);
    for (int64_t i = 1; i + 1 < count; ++i) {
        rows[names[i]] = {names[i - 1], names[i + 1]};
    }
    return matrix_of(count, rows);
}

Operations scheduled_operations() {
    return {{.name = "row blocks", .traits = kNeedsPreprocess, .draw = row_blocks},
            {.name = "panels", .traits = kNeedsPreprocess, .draw = panels},
            {.name = "reordered rows", .traits = kNeedsPreprocess, .draw = reordered_rows},
            {.name = "slices of SpMV", .traits = kNeedsPreprocess, .draw = spmv_slices},
            {.name = "slices of a solve", .traits = kNeedsPreprocess, .draw = solve_slices}};
}

Operation scheduled_sddmm() {
    return {.name = "shared columns", .traits = kNeedsPreprocess, .draw = shared_columns};
}

Problem drawn(const Operation& operation, rocsparse_handle handle, Random& random) {
    Draw draw(handle, random);
    return operation.draw(draw);
}

Problem computed(const Operation& operation, rocsparse_handle handle, Random& random,
                 const Attempt& attempt) {
    Problem problem = drawn(operation, handle, random);
    const auto run = [&](rukh_stage stage) {
        attempt([&] { return problem->call(stage, nullptr, problem->buffer.data()); });
    };
    if (!operation.has(kOptionalBuffer) || !random.one_in(3)) {
        size_t size = 0;
        attempt([&] { return problem->call(rukh_stage_buffer_size, &size, nullptr); });
        problem->buffer = Buffer(size);
    }
    if (operation.has(kNeedsPreprocess) || random.one_in(2)) {
        run(rukh_stage_preprocess);
    }
    if (auto* counted = dynamic_cast<CountedCase*>(problem.get())) {
        run(rukh_stage_nnz);
        counted->output().allocate();
    } else if (auto* typed = dynamic_cast<TypedSpgemm*>(problem.get())) {
        typed->generic.c.allocate();
    }
    run(rukh_stage_compute);
    return problem;
}

uint64_t seed_of_round(int round) {
    return uint64_t{1000003} * GTEST_FLAG_GET(random_seed) + round;
}

}  // namespace rukh::client
