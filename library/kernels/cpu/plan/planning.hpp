// What the planners share: a CSR copy of the pattern, a budget, and the making of a schedule.
#pragma once

#include <span>
#include <vector>

#include "core/counting_sort.hpp"
#include "kernels/common/access.hpp"
#include "kernels/cpu/base/tuning.hpp"
#include "kernels/cpu/plan/schedule.hpp"

namespace rukh::cpu {

using Numbers = std::vector<int32_t>;

/// Compressed rows, with the position of each entry's value.
struct Pattern {
    int32_t cols = 0;
    Numbers offsets{0};
    Numbers columns{};
    Numbers permutation{};

    /// Copies one batch of an index that can_schedule().
    static Pattern of(const RowIndex& index);

    int32_t rows() const {
        return static_cast<int32_t>(offsets.size()) - 1;
    }

    int32_t entries() const {
        return offsets.back();
    }

    int32_t length(int32_t row) const {
        return offsets[row + 1] - offsets[row];
    }

    std::span<const int32_t> columns_of(int32_t row) const {
        return std::span(columns).subspan(offsets[row], length(row));
    }

    Pattern with_rows(const Numbers& order) const;

    /// `move(row, column)` gives an entry's new row and column. Each row of the result lists its
    /// entries in their order here.
    template <class Move>
    Pattern regrouped(int32_t new_rows, int32_t new_cols, Move move) const {
        Pattern result{new_cols, {}, Numbers(entries()), Numbers(entries())};
        const auto list = [&](auto visit) {
            for (int32_t row = 0; row < rows(); ++row) {
                for (int32_t e = offsets[row]; e < offsets[row + 1]; ++e) {
                    const auto [new_row, new_column] = move(row, columns[e]);
                    visit(new_row, new_column, e);
                }
            }
        };
        result.offsets =
            counting_sort<int32_t>(new_rows, list, [&](int32_t place, int32_t column, int32_t e) {
                result.columns[place] = column;
                result.permutation[place] = permutation[e];
            });
        return result;
    }

    Pattern transposed() const {
        return regrouped(cols, rows(),
                         [](int32_t row, int32_t column) { return std::pair(column, row); });
    }
};

/// Whether all batches share a pattern that 32 bits can number, and that is not so empty that an
/// array for its rows or columns would outgrow it.
bool can_schedule(const SparseView& matrix);

/// The planner runs on one thread, and may take a share of the time of the expected computes. Times
/// are estimated in cycles an entry and never measured, so that the same calls give the same plan.
class Budget {
public:
    Budget(int64_t calls, int64_t row_bytes);

    /// Takes the cycles, if there are as many left.
    bool spend(double cycles);

    double left() const {
        return left_;
    }

private:
    double left_;
};

/// Moves arrays into memory from the handle's allocator.
class ScheduleWriter {
public:
    explicit ScheduleWriter(const _rocsparse_handle& handle) : handle_(handle) {}

    /// The array is not filled.
    template <class T>
    T* take(int64_t count) {
        constexpr int64_t kPadding = std::is_integral_v<T> ? Schedule::kPadding : 0;
        const int64_t size = std::max<int64_t>(count + kPadding, 1) * sizeof(T);
        T* array = pointer<T>(schedule_->allocate(handle_, size));
        std::fill_n(array + count, kPadding, T{});
        return array;
    }

    template <class T>
    const T* keep(const std::vector<T>& array) {
        T* kept = take<T>(std::ssize(array));
        std::ranges::copy(array, kept);
        return kept;
    }

    Segments keep(const Pattern& pattern);

    std::shared_ptr<Schedule> finish(const Method& method) {
        schedule_->method = method;
        return schedule_;
    }

private:
    const _rocsparse_handle& handle_;
    std::shared_ptr<Schedule> schedule_ = std::make_shared<Schedule>();
};

}  // namespace rukh::cpu
