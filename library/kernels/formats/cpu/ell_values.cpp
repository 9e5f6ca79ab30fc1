#include "kernels/formats/cpu/ell_values.hpp"

#include "kernels/common/access.hpp"
#include "kernels/cpu/base/pack.hpp"
#include "kernels/cpu/base/tuning.hpp"

namespace rukh::cpu {
namespace {

constexpr int kStrip = 16;
constexpr int kMaxStrips = 32;  ///< A block of the kernel has this many.

/// The slots that some rows use, which is the length of the longest.
int64_t used_slots(const SpmmProblem& problem, int64_t batch, int64_t row, int64_t end) {
    const IndexView& offsets = problem.index.rows.row;
    int64_t most = 0;
    for (; row < end; ++row) {
        most = std::max(most, read(offsets, batch, row + 1) - read(offsets, batch, row));
    }
    return most;
}

}  // namespace

bool is_worth_transposing(const SpmmProblem& problem) {
    // The cache lines of shorter rows stay in the first level until their neighbours have used
    // them. If most slots are padding, fetching those in the kernel costs less than transposing.
    const SparseView& matrix = problem.matrix;
    if (matrix.layout != Layout::ell || problem.matrix_op != MatrixOp::as_stored) {
        return false;
    }
    const auto [first, end] = stored_entries(problem.index.rows, 0);
    return end - first >= std::min(tuning.long_ell_row * matrix.rows, matrix.slots() / 2);
}

TransposedRows transpose_ell_values(const SpmmProblem& problem, int64_t batch, int64_t row,
                                    int most, std::span<char> out) {
    const SparseView& matrix = problem.matrix;
    const int size = describe(matrix.type).size;
    int64_t slots[kMaxStrips];
    int count = 0;
    int64_t row_bytes = 0;
    for (int strip = 0; strip < kMaxStrips && count < most; ++strip) {
        const int end = std::min(count + kStrip, most);
        slots[strip] = used_slots(problem, batch, row + count, row + end);
        // An odd number of cache lines spreads the rows over the cache's sets.
        const int64_t wider = std::max(row_bytes, round_up(slots[strip] * size, 64) | 64);
        if (wider * end > std::ssize(out)) {
            break;
        }
        row_bytes = wider;
        count = end;
    }
    const char* values = pointer<char>(matrix.values) + (matrix.first_value(batch) + row) * size;
    for (int64_t r = 0; r < count; r += kStrip) {
        pack_rows({values + r * size, matrix.rows * size, size},
                  std::min<int64_t>(kStrip, count - r), slots[r / kStrip], &out[r * row_bytes],
                  row_bytes);
    }
    return {count, row_bytes / size};
}

}  // namespace rukh::cpu
