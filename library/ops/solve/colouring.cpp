#include "ops/solve/colouring.hpp"

#include "core/counting_sort.hpp"
#include "ops/solve/host_triangle.hpp"

namespace rukh {

Colouring colour_rows(const _rocsparse_handle& handle, const SparseView& matrix) {
    // A row's earlier neighbours are left of the diagonal in its row, or above it in its column.
    const HostTriangle<int32_t> left = download_triangle<int32_t>(handle, matrix, false);
    const HostTriangle<int32_t> above =
        transposed(download_triangle<int32_t>(handle, matrix, true));
    const auto rows = static_cast<int32_t>(matrix.rows);
    Colouring found{0, std::vector<int32_t>(rows), std::vector<int32_t>(rows)};
    std::vector<int32_t> taken_for(rows, -1);
    for (int32_t row = 0; row < rows; ++row) {
        for (const HostTriangle<int32_t>* triangle : {&left, &above}) {
            for (const int32_t neighbour : triangle->off_diagonal(row)) {
                taken_for[found.colours[neighbour]] = row;
            }
        }
        int32_t colour = 0;
        while (taken_for[colour] == row) {
            ++colour;
        }
        found.colours[row] = colour;
        found.colour_count = std::max(found.colour_count, colour + 1);
    }
    const auto list = [&](auto visit) {
        for (int32_t row = 0; row < rows; ++row) {
            visit(found.colours[row], row);
        }
    };
    counting_sort<int32_t>(found.colour_count, list,
                           [&](int32_t place, int32_t row) { found.rows_by_colour[place] = row; });
    return found;
}

}  // namespace rukh
