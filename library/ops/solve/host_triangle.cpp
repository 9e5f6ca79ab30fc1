#include "ops/solve/host_triangle.hpp"

#include <algorithm>

#include "core/counting_sort.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/plans.hpp"

namespace rukh {
namespace {

/// `count` numbers from the `first`, each less `less`.
template <class Index, class Stored>
std::vector<Index> download_as(const _rocsparse_handle& handle, const IndexView& view,
                               int64_t first, int64_t count, int64_t less) {
    std::vector<Stored> stored((count - 1) * view.stride + 1);
    copy_and_wait(handle, Address(stored.data()), view.data + first * view.stride * sizeof(Stored),
                  stored.size() * sizeof(Stored));
    for (int64_t i = 0; i < count && (less != 0 || view.stride > 1); ++i) {
        // A wild index may wrap.
        stored[i] = static_cast<Stored>(static_cast<uint64_t>(stored[i * view.stride]) - less);
    }
    stored.resize(count);
    if constexpr (std::is_same_v<Index, Stored>) {
        return stored;
    } else {
        return {stored.begin(), stored.end()};
    }
}

template <class Index>
std::vector<Index> download(const _rocsparse_handle& handle, const IndexView& view, int64_t first,
                            int64_t count, int64_t less) {
    if (count == 0 || !view.data) {
        return {};
    }
    return view.wide ? download_as<Index, int64_t>(handle, view, first, count, less)
                     : download_as<Index, int32_t>(handle, view, first, count, less);
}

/// A matrix by rows. All numbers start at 0.
template <class Index>
struct HostRows {
    std::vector<Index> offsets;
    std::vector<Index> columns{};
    std::vector<Index> permutation{};  ///< Empty if the entries are in the order of the values.
    int64_t first_value = 0;           ///< Some rows of a larger matrix can share its arrays.
    /// Whether the matrix has `columns` as they are, but for its base.
    bool has_own_columns = false;

    int64_t rows() const {
        return std::ssize(offsets) - 1;
    }
};

template <class Index>
HostRows<Index> download_rows(const _rocsparse_handle& handle, const SparseView& matrix) {
    const Grouping groups = grouping_of(matrix, MatrixOp::as_stored);
    const int64_t offset_count = checked_size("the analysis", groups.group_count(), 1, 1);
    if (matrix.nnz == 0) {
        checked_size("the analysis", offset_count, 3 * sizeof(Index));
        return {.offsets = std::vector<Index>(offset_count), .has_own_columns = true};
    }
    const std::shared_ptr<const PatternPlan> plan = make_index_plan(handle, groups);
    const auto [rows, source] = plan ? plan->index : groups.index;
    const int64_t first = download<int64_t>(handle, rows.row, 0, 1, rows.base)[0];
    HostRows<Index> host{download<Index>(handle, rows.row, 0, offset_count, first + rows.base)};
    if (first < 0 || !std::ranges::is_sorted(host.offsets) || host.offsets.back() > rows.nnz) {
        fail(rocsparse_status_invalid_value, "the offsets must ascend from the index base, and ",
             "span at most nnz = ", matrix.nnz);
    }
    host.columns = download<Index>(handle, rows.col, first, host.offsets.back(), rows.base);
    host.permutation = download<Index>(handle, source, first, host.offsets.back(), 0);
    if (matrix.has_row_offsets()) {
        host.first_value =
            download<int64_t>(handle, matrix.row, 0, 1, matrix.base)[0] * matrix.block.size();
    }
    if (host.first_value > std::numeric_limits<Index>::max() - matrix.slots()) {
        fail(rocsparse_status_invalid_size, "the first offset is ", host.first_value,
             ", which needs 64-bit column indices");
    }
    host.has_own_columns = !source.data && rows.col.data == matrix.col.data &&
                           rows.col.stride == 1 && rows.col.size() == sizeof(Index);
    return host;
}

struct RowOrder {
    bool is_sorted = true;
    bool is_parted = true;  ///< In each row: the entries left of the diagonal, on it, right of it.
};

template <class Index>
RowOrder order_of(const HostRows<Index>& host) {
    RowOrder order;
    const int64_t rows = host.rows();
    for (int64_t row = 0; row < rows; ++row) {
        int64_t previous = -1;
        for (int64_t i = host.offsets[row]; i < host.offsets[row + 1]; ++i) {
            const int64_t column = host.columns[i];
            if (column < 0 || column >= rows) {
                fail(rocsparse_status_invalid_value, "counting from 0, row ", row,
                     " has the column ", column, ", outside 0 to ", rows - 1);
            }
            if (column <= previous) {
                order.is_sorted = false;
                order.is_parted = order.is_parted && (column > row || previous < row ||
                                                      (column == row && previous == row));
            }
            previous = column;
        }
    }
    return order;
}

template <class Index>
HostTriangle<Index> split_in_place(HostRows<Index> host, bool is_upper) {
    std::vector<Index> offsets(3 * host.rows());
    for (int64_t row = 0; row < host.rows(); ++row) {
        const Index begin = host.offsets[row];
        const Index end = host.offsets[row + 1];
        Index diagonal = begin;
        Index right = begin;
        for (Index i = begin; i < end; ++i) {
            diagonal += host.columns[i] < row ? 1 : 0;
            right += host.columns[i] <= row ? 1 : 0;
        }
        offsets[3 * row] = is_upper ? diagonal : begin;
        offsets[3 * row + 1] = is_upper ? right : diagonal;
        offsets[3 * row + 2] = is_upper ? end : right;
    }
    return {host.rows(),      is_upper, std::move(offsets), std::move(host.columns), {},
            host.first_value, true};
}

template <class Index>
HostTriangle<Index> copy_triangle(const HostRows<Index>& host, bool is_upper) {
    HostTriangle<Index> triangle{host.rows(), is_upper, {}, {}};
    triangle.offsets.reserve(3 * host.rows());
    triangle.columns.reserve(host.columns.size());
    triangle.permutation.reserve(host.columns.size());
    for (int64_t row = 0; row < triangle.rows; ++row) {
        triangle.offsets.push_back(std::ssize(triangle.columns));
        for (const bool takes_diagonal : {is_upper, !is_upper}) {
            for (int64_t i = host.offsets[row]; i < host.offsets[row + 1]; ++i) {
                const int64_t column = host.columns[i];
                const bool is_beside = is_upper ? column > row : column < row;
                if (takes_diagonal ? column == row : is_beside) {
                    triangle.columns.push_back(column);
                    triangle.permutation.push_back(
                        host.first_value + (host.permutation.empty() ? i : host.permutation[i]));
                }
            }
            triangle.offsets.push_back(std::ssize(triangle.columns));
        }
    }
    return triangle;
}

}  // namespace

bool needs_wide_indices(const SparseView& matrix) {
    return matrix.col.wide || std::max(matrix.true_rows(), matrix.slots()) > INT32_MAX;
}

template <class Index>
HostTriangle<Index> download_triangle(const _rocsparse_handle& handle, const SparseView& matrix,
                                      bool is_upper) {
    HostRows<Index> host = download_rows<Index>(handle, matrix);
    const RowOrder order = order_of(host);
    HostTriangle<Index> triangle = host.has_own_columns && order.is_parted
                                       ? split_in_place(std::move(host), is_upper)
                                       : copy_triangle(host, is_upper);
    triangle.is_sorted = order.is_sorted;
    return triangle;
}

// The rows are visited in order, so the diagonal lands at the right end of each new row.
template <class Index>
HostTriangle<Index> transposed(const HostTriangle<Index>& triangle) {
    const int64_t rows = triangle.rows;
    int64_t entries = 0;
    for (int64_t row = 0; row < rows; ++row) {
        entries += triangle.offsets[3 * row + 2] - triangle.offsets[3 * row];
    }
    HostTriangle<Index> result{rows, !triangle.is_upper, std::vector<Index>(3 * rows),
                               std::vector<Index>(entries), std::vector<Index>(entries)};
    const auto list = [&](auto visit) {
        for (int64_t row = 0; row < rows; ++row) {
            for (int64_t i = triangle.offsets[3 * row]; i < triangle.offsets[3 * row + 2]; ++i) {
                visit(triangle.columns[i], row, i);
            }
        }
    };
    const auto put = [&](Index place, int64_t row, int64_t i) {
        result.columns[place] = row;
        result.permutation[place] =
            triangle.is_in_place ? triangle.first_value + i : triangle.permutation[i];
    };
    const std::vector<Index> offsets = counting_sort<Index>(rows, list, put);
    for (int64_t row = 0; row < rows; ++row) {
        const auto [begin, end] = triangle.entries(row, true);
        result.offsets[3 * row] = offsets[row];
        result.offsets[3 * row + 1] =
            result.is_upper ? offsets[row] + (end - begin) : offsets[row + 1] - (end - begin);
        result.offsets[3 * row + 2] = offsets[row + 1];
    }
    return result;
}

template HostTriangle<int32_t> download_triangle(const _rocsparse_handle&, const SparseView&, bool);
template HostTriangle<int64_t> download_triangle(const _rocsparse_handle&, const SparseView&, bool);
template HostTriangle<int32_t> transposed(const HostTriangle<int32_t>&);
template HostTriangle<int64_t> transposed(const HostTriangle<int64_t>&);

}  // namespace rukh
