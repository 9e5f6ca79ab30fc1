#include "kernels/cpu/spmv/sell_spmv.hpp"

#include <bit>

#include "kernels/cpu/base/parallel.hpp"
#include "kernels/cpu/plan/sell_builder.hpp"
#include "kernels/cpu/spmv/slice_sums.hpp"

namespace rukh::cpu {
namespace {

/// Returns the row of each part that it has appended.
Numbers split_long_rows(SellSource& source) {
    const auto rows = static_cast<int32_t>(source.rows.size());
    Numbers rows_of_parts;
    for (int32_t row = 0; row < rows; ++row) {
        const auto [begin, end] = source.rows[row];
        const auto end_of_part = [end = end](int64_t first) {
            return static_cast<int32_t>(std::min<int64_t>(first + tuning.long_row, end));
        };
        source.rows[row].end = end_of_part(begin);
        for (int32_t first = end_of_part(begin); first < end; first = end_of_part(first)) {
            source.rows.push_back({first, end_of_part(first)});
            rows_of_parts.push_back(row);
        }
    }
    return rows_of_parts;
}

struct Tasks {
    std::vector<Window> windows;
    Numbers first_windows{0};
};

/// Tasks have equal work, and their number is a power of two, which the usual teams share evenly.
/// No window has both rows of the matrix and parts of its long ones.
Tasks cut_tasks(const SellSource& source, int32_t own_rows, int64_t entries) {
    const auto rows = static_cast<int32_t>(source.rows.size());
    const int64_t work = entries + int64_t{kRowWork} * rows;
    const int64_t shares = std::min(work / tuning.min_sell_task_work, 2 * sharing_processors() - 1);
    const int64_t count =
        std::bit_floor<uint64_t>(std::max<int64_t>({work / tuning.sell_task_work, shares, 1}));
    // Where a task has many rows, it cuts neither a slice nor rows of the same columns.
    constexpr int kWholeSlices = Slice::kLanes * Slice::kMaxDepth;
    const int granule = rows / count >= 8 * kWholeSlices ? kWholeSlices : 1;
    Tasks tasks;
    int32_t first = 0;
    double done = 0;
    for (int32_t end = 1; end <= rows; ++end) {
        done += source.rows[end - 1].length() + kRowWork;
        const double due = 1.0 * work * tasks.first_windows.size() / count;
        const bool ends_task = end == rows || (done >= due && end % granule == 0);
        if (ends_task || end == own_rows ||
            end - first == Window::kMaxRows / kWholeSlices * kWholeSlices) {
            tasks.windows.push_back({first, end - first});
            first = end;
        }
        if (ends_task) {
            tasks.first_windows.push_back(static_cast<int32_t>(tasks.windows.size()));
        }
    }
    return tasks;
}

std::optional<SellMatrix> slice_rows(const Queue& queue, SellSource source, const int32_t* offsets,
                                     int32_t rows, ScheduleWriter& writer) {
    source.rows.resize(rows);
    for (int32_t row = 0; row < rows; ++row) {
        source.rows[row] = {offsets[row] - source.base, offsets[row + 1] - source.base};
    }
    const int64_t entries = offsets[rows] - offsets[0];
    const Numbers rows_of_parts = split_long_rows(source);
    Tasks tasks = cut_tasks(source, rows, entries);
    const std::optional<Sell> sell =
        make_sell(queue, source, std::move(tasks.windows), entries, writer);
    if (!sell) {
        return std::nullopt;
    }
    return SellMatrix{*sell, static_cast<int32_t>(tasks.first_windows.size() - 1),
                      writer.keep(tasks.first_windows), static_cast<int32_t>(rows_of_parts.size()),
                      writer.keep(rows_of_parts)};
}

template <class T>
void multiply(const Queue& queue, const SpmmProblem& problem, T* part_sums) {
    const auto& matrix = std::get<SellMatrix>(method_of(problem));
    const Sell& sell = matrix.sell;
    const void* values = copied_values(problem);
    const SliceKernels kernels = SliceKernels::of(sell, problem.acc_type);
    const T alpha = read<T>(problem.alpha);
    const T beta = read<T>(problem.beta);
    const int64_t rows = problem.out.rows;
    T* y = pointer<T>(problem.out.data);
    // A gathered element of x costs most, and a value only its bytes.
    const double work = 4.0 * sell.column_words + 0.2 * sizeof(T) * sell.slots + 8.0 * rows;
    const T* x = pointer<T>(problem.in.data);
    const bool conjugate = problem.conjugate;
    for_each_task(threads_for(queue, work), matrix.tasks, [=, &matrix, &sell](int64_t task) {
        alignas(64) T sums[Window::kMaxSums];
        for (int32_t w = matrix.first_windows[task]; w < matrix.first_windows[task + 1]; ++w) {
            const Window& window = sell.windows[w];
            kernels.sum(sell, window, values, conjugate, x, sums);
            if (window.first_row < rows) {
                kernels.store(sell, window, &alpha, sums, &beta, y + window.first_row);
            } else {
                const T zero{};
                kernels.store(sell, window, &alpha, sums, &zero,
                              part_sums + (window.first_row - rows));
            }
        }
    });
    for (int32_t part = 0; part < matrix.parts; ++part) {
        T& element = y[matrix.rows_of_parts[part]];
        element = element + part_sums[part];
    }
}

}  // namespace

std::optional<SellMatrix> make_sell_matrix(const Queue& queue, const SpmmProblem& problem,
                                           ScheduleWriter& writer) {
    const auto [index, permutation] = problem.index;
    const auto rows = static_cast<int32_t>(index.rows);
    const auto cols = static_cast<int32_t>(index.cols);
    if (index.row.wide || index.col.wide || index.col.stride != 1 || permutation.wide) {
        const Pattern copy = Pattern::of(problem.index);
        return slice_rows(queue, {{}, cols, copy.columns.data(), 0, copy.permutation.data()},
                          copy.offsets.data(), rows, writer);
    }
    const SellSource source{.rows = {},
                            .cols = cols,
                            .columns = pointer<const int32_t>(index.col.data),
                            .base = index.base,
                            .permutation = pointer<const int32_t>(permutation.data)};
    return slice_rows(queue, source, pointer<const int32_t>(index.row.data), rows, writer);
}

bool has_sell_matrix(const SpmmProblem& problem) {
    return copied_values(problem) != nullptr &&
           std::holds_alternative<SellMatrix>(method_of(problem)) && is_plain_spmv(problem);
}

int64_t sell_spmv_workspace_size(const SpmmProblem& problem) {
    const int64_t parts = std::get<SellMatrix>(method_of(problem)).parts;
    return parts * describe(problem.acc_type).size;
}

void sell_spmv(const Queue& queue, const SpmmProblem& problem, Address workspace) {
    visit_accumulator(problem.acc_type,
                      [&]<class T>() { multiply(queue, problem, pointer<T>(workspace)); });
}

}  // namespace rukh::cpu
