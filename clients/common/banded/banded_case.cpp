#include "common/banded/banded_case.hpp"

#include <numeric>

#include "common/operands/random_values.hpp"
#include "reference/banded.hpp"

namespace rukh::client {
namespace {

DenseLayout banded_layout(const BandedOptions& options) {
    return {.type = options.type,
            .order = options.is_interleaved() ? rocsparse_order_row : rocsparse_order_column,
            .padding = options.padding};
}

/// A permutation of pairs that are at most `reach` apart.
std::vector<int64_t> random_partners(int64_t rows, int64_t reach, uint64_t seed) {
    RandomValues random(seed);
    std::vector<int64_t> partners(rows);
    std::iota(partners.begin(), partners.end(), 0);
    for (int64_t row = 0; row < rows; ++row) {
        const int64_t other = row + static_cast<int64_t>(random.bits() % (reach + 1));
        if (other < rows && partners[row] == row && partners[other] == other) {
            std::swap(partners[row], partners[other]);
        }
    }
    return partners;
}

}  // namespace

BandedCase::BandedCase(rocsparse_handle handle, const BandedOptions& options)
    : StagedCase(handle),
      options(options),
      x(options.m, options.systems, banded_layout(options), options.seed) {
    const int count = options.call == BandedCall::gpsv ? 5 : 3;
    const int64_t matrices = options.shares_matrix() ? 1 : options.systems;
    for (int i = 1; i <= count; ++i) {
        diagonals.emplace_back(options.m, matrices, x.layout, options.seed + i);
    }
    for (int64_t matrix = 0; matrix < matrices; ++matrix) {
        shape_matrix(matrix);
    }
    for (DenseOperand& diagonal : diagonals) {
        diagonal.upload();
    }
}

// Random elements differ in magnitude by a factor of 2 at most, so `weight` makes one dominant.
void BandedCase::shape_matrix(int64_t matrix) {
    const int64_t half_width = std::ssize(diagonals) / 2;
    const double weight = 5.0 * half_width;
    const int64_t reach = options.kind == BandKind::exchanged ? half_width : 0;
    const std::vector<int64_t> partners = random_partners(options.m, reach, options.seed + matrix);
    const auto shaped = [&](int64_t row, int64_t col, Number drawn) -> Number {
        if (col < 0 || col >= options.m) {
            return kNan;
        }
        if (options.kind == BandKind::uniform) {
            return drawn;
        }
        if (options.kind == BandKind::definite) {
            return col == row ? 2.0 * half_width : -1;
        }
        if (col == partners[row]) {
            return weight * drawn;
        }
        return col == row ? 0 : drawn;
    };
    for (int64_t offset = -half_width; offset <= half_width; ++offset) {
        DenseOperand& diagonal = diagonals[half_width + offset];
        for (int64_t row = 0; row < options.m; ++row) {
            const int64_t position = diagonal.position(0, row, matrix);
            diagonal.host.set(position, shaped(row, row + offset, diagonal.host.get(position)));
        }
    }
}

void BandedCase::restore() {
    x.upload();
}

rocsparse_status BandedCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (stage == rukh_stage_preprocess) {
        return rocsparse_status_success;
    }
    const auto run = [&](auto query, auto solve, auto... arguments) {
        return stage == rukh_stage_buffer_size ? query(options.type, handle, arguments..., size)
                                               : solve(options.type, handle, arguments..., scratch);
    };
    const auto at = [&](int offset) {
        return diagonals[std::ssize(diagonals) / 2 + offset].first_element();
    };
    const int64_t m = options.m;
    const int64_t n = options.systems;
    std::byte* b = x.first_element();
    switch (options.call) {
    case BandedCall::gtsv:
        return run(RUKH_TYPED(gtsv_buffer_size), RUKH_TYPED(gtsv), m, n, at(-1), at(0), at(1), b,
                   x.ld);
    case BandedCall::no_pivot:
        return run(RUKH_TYPED(gtsv_no_pivot_buffer_size), RUKH_TYPED(gtsv_no_pivot), m, n, at(-1),
                   at(0), at(1), b, x.ld);
    case BandedCall::strided_batch:
        return run(RUKH_TYPED(gtsv_no_pivot_strided_batch_buffer_size),
                   RUKH_TYPED(gtsv_no_pivot_strided_batch), m, at(-1), at(0), at(1), b, n, x.ld);
    case BandedCall::interleaved_batch:
        return run(RUKH_TYPED(gtsv_interleaved_batch_buffer_size),
                   RUKH_TYPED(gtsv_interleaved_batch), options.alg, m, at(-1), at(0), at(1), b, n,
                   x.ld);
    default:
        return run(RUKH_TYPED(gpsv_interleaved_batch_buffer_size),
                   RUKH_TYPED(gpsv_interleaved_batch), options.alg, m, at(-2), at(-1), at(0), at(1),
                   at(2), b, n, x.ld);
    }
}

reference::Dense BandedCase::band_of(int64_t matrix) const {
    reference::Dense band{options.m, std::ssize(diagonals), {}};
    for (int64_t row = 0; row < options.m; ++row) {
        for (const DenseOperand& diagonal : diagonals) {
            band.by_rows.push_back(diagonal.host.get(diagonal.position(0, row, matrix)));
        }
    }
    return band;
}

Error BandedCase::compare() const {
    for (const DenseOperand& diagonal : diagonals) {
        if (diagonal.download().bytes != diagonal.host.bytes) {
            return "a diagonal was written";
        }
    }
    const Values actual = x.download();
    Verdict padding("the solution", x.host, x.device);
    std::vector<Number> solution(options.m);
    for (int64_t system = 0; system < options.systems; ++system) {
        for (int64_t row = 0; row < options.m; ++row) {
            solution[row] = actual.get(x.position(0, row, system));
            padding.expect(x.position(0, row, system), solution[row]);
        }
        const auto product =
            reference::band_product(band_of(options.shares_matrix() ? 0 : system), solution);
        for (int64_t row = 0; row < options.m; ++row) {
            if (!product[row].allows(x.host.get(x.position(0, row, system)), options.type)) {
                return "the solution leaves a residual in row " + std::to_string(row) +
                       " of system " + std::to_string(system);
            }
        }
    }
    return padding.error();
}

}  // namespace rukh::client
