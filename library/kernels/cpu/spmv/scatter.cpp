// Each part of the rows scatters into sums of its own, for the range of y that it reaches, and the
// parts are then added in order. They depend on the pattern alone, so the bits repeat. A banded
// matrix can have many parts, and one whose entries lie anywhere has few.
#include "kernels/cpu/spmv/scatter.hpp"

#include <bit>

#include "kernels/common/merge_path.hpp"
#include "kernels/formats/cpu/entries.hpp"

namespace rukh::cpu {
namespace {

/// A sum may have a term from each of a part's rows, so f32 is added up in f64.
template <class T>
using Wide = std::conditional_t<is_complex<T>, Complex<double>, double>;

template <class To, class From>
To rounded(From value) {
    if constexpr (is_complex<To>) {
        return {static_cast<PartOf<To>>(value.re), static_cast<PartOf<To>>(value.im)};
    } else {
        return static_cast<To>(value);
    }
}

struct Part {
    EntryRange rows;
    EntryRange reach;       ///< The elements of y that it adds to.
    int64_t first_sum = 0;  ///< In the workspace.
};

int64_t max_sums(const SpmmProblem& problem) {
    return std::max(checked_size("the buffer", 2, problem.out.rows),
                    problem.matrix.nnz / 100 * tuning.scatter_sums_percent);
}

EntryRange hull(EntryRange a, EntryRange b) {
    if (a.begin == a.end || b.begin == b.end) {
        return a.begin == a.end ? b : a;
    }
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

EntryRange reach_of(const SpmmProblem& problem, EntryRange rows) {
    constexpr int64_t kPiece = 2048;
    const SparseView& matrix = problem.matrix;
    const auto* columns = pointer<const int32_t>(matrix.col.data);
    const int64_t end = row_start(matrix, 0, rows.end);
    int64_t e = row_start(matrix, 0, rows.begin);
    EntryRange reach = problem.matrix_op == MatrixOp::mirrored ? rows : EntryRange{0, 0};
    while (e < end) {
        // Once it reaches most of y, the rest is not worth reading.
        if (4 * (reach.end - reach.begin) > 3 * problem.out.rows) {
            return {0, problem.out.rows};
        }
        const int count = std::min(end - e, kPiece) / 8 * 8;
        const Span span = count > 0 ? span_of(columns + e, count) : Span{columns[e], 1};
        reach = hull(reach, {span.first - matrix.base, span.first - matrix.base + span.rows});
        e += std::max(count, 1);
    }
    return reach;
}

class Parts {
public:
    Parts(int threads, const SpmmProblem& problem) {
        const SparseView& matrix = problem.matrix;
        const EntryRange entries = stored_entries(matrix, 0);
        const int64_t path = matrix.rows + entries.end - entries.begin;
        count_ = std::bit_floor<uint64_t>(
            std::clamp<int64_t>(path / tuning.scatter_part_entries, 1, tuning.max_scatter_parts));
        const int64_t length = divide_up(path, count_);
        for_each_task(threads, count_, [&](int64_t i) {
            const EntryRange rows{point_at(matrix, 0, i * length, INT64_MAX).row,
                                  point_at(matrix, 0, (i + 1) * length, INT64_MAX).row};
            parts_[i] = {rows, reach_of(problem, rows)};
        });
        while (place_sums() > max_sums(problem)) {
            join_pairs();
        }
    }

    std::span<const Part> all() const {
        return std::span(parts_).first(count_);
    }

private:
    /// Returns how many there are.
    int64_t place_sums() {
        int64_t sums = 0;
        for (Part& part : std::span(parts_).first(count_)) {
            part.first_sum = std::exchange(sums, sums + part.reach.end - part.reach.begin);
        }
        return sums;
    }

    void join_pairs() {
        count_ /= 2;
        for (int64_t i = 0; i < count_; ++i) {
            const Part first = parts_[2 * i];
            const Part second = parts_[2 * i + 1];
            parts_[i] = {{first.rows.begin, second.rows.end}, hull(first.reach, second.reach)};
        }
    }

    std::array<Part, 256> parts_;
    int64_t count_;
};

/// `sums` are indexed like y.
template <class T, bool kIsMirrored>
[[gnu::noinline]] void scatter_rows(const SpmmProblem& problem, EntryRange rows, Wide<T>* sums) {
    using Sum = Wide<T>;
    const SparseView matrix = problem.matrix;
    const auto* columns = pointer<const int32_t>(matrix.col.data);
    const T* values = pointer<const T>(matrix.values);
    const T* x = pointer<const T>(problem.in.data);
    const bool conjugates_row = problem.conjugate;
    const bool conjugates_column = problem.conjugate != (kIsMirrored && problem.conjugate_mirror);
    const int64_t long_row = tuning.long_row;
    int64_t e = row_start(matrix, 0, rows.begin);
    for (int64_t row = rows.begin; row < rows.end; ++row) {
        const int64_t end = row_start(matrix, 0, row + 1);
        const Sum x_of_row = convert<Sum>(x[row]);
        while (e < end) {
            // A long row's own sum is added in parts.
            const int64_t stop = kIsMirrored ? std::min(end, e + long_row) : end;
            Sum dot{};
            for (; e < stop; ++e) {
                const int64_t column = columns[e] - matrix.base;
                const Sum value = convert<Sum>(values[e]);
                if constexpr (kIsMirrored) {
                    dot = dot + conjugate_if(conjugates_row, value) * convert<Sum>(x[column]);
                    if (column == row) {
                        continue;
                    }
                }
                sums[column] = sums[column] + conjugate_if(conjugates_column, value) * x_of_row;
            }
            if constexpr (kIsMirrored) {
                sums[row] = sums[row] + dot;
            }
        }
    }
}

template <class T>
void add_parts(const SpmmProblem& problem, const Parts& parts, const Wide<T>* all_sums,
               EntryRange rows, Wide<T>* totals) {
    std::fill_n(totals, rows.end - rows.begin, Wide<T>{});
    for (const Part& part : parts.all()) {
        const int64_t end = std::min(rows.end, part.reach.end);
        for (int64_t row = std::max(rows.begin, part.reach.begin); row < end; ++row) {
            Wide<T>& total = totals[row - rows.begin];
            total = total + all_sums[part.first_sum + row - part.reach.begin];
        }
    }
    T* y = pointer<T>(problem.out.data);
    const T alpha = read<T>(problem.alpha);
    const T beta = read<T>(problem.beta);
    for (int64_t row = rows.begin; row < rows.end; ++row) {
        update(y[row], true, alpha * rounded<T>(totals[row - rows.begin]), beta);
    }
}

template <class T>
bool multiply(const Queue& queue, const SpmmProblem& problem, Wide<T>* all_sums) {
    constexpr int64_t kTaskRows = 1024;
    const int threads = threads_for(queue, 2.0 * problem.path_length());
    const Parts parts(threads, problem);
    const auto is_too_long = [](const Part& part) {
        return part.rows.end - part.rows.begin > tuning.max_scatter_rows;
    };
    if (std::is_same_v<T, Wide<T>> && std::ranges::any_of(parts.all(), is_too_long)) {
        return false;
    }
    const auto scatter =
        problem.matrix_op == MatrixOp::mirrored ? scatter_rows<T, true> : scatter_rows<T, false>;
    for_each_task(threads, std::ssize(parts.all()), [&](int64_t i) {
        const Part& part = parts.all()[i];
        Wide<T>* sums = all_sums + part.first_sum;
        std::fill_n(sums, part.reach.end - part.reach.begin, Wide<T>{});
        scatter(problem, part.rows, sums - part.reach.begin);
    });
    for_each_task(threads, divide_up(problem.out.rows, kTaskRows), [&](int64_t task) {
        Wide<T> totals[kTaskRows];
        const int64_t first = task * kTaskRows;
        add_parts<T>(problem, parts, all_sums,
                     {first, std::min(first + kTaskRows, problem.out.rows)}, totals);
    });
    return true;
}

}  // namespace

bool is_scattered_spmv(const SpmmProblem& problem) {
    const SparseView& matrix = problem.matrix;
    if (!problem.is_spmv || problem.matrix_op == MatrixOp::as_stored || !matrix.has_row_offsets() ||
        matrix.has_blocks() || matrix.col.wide || matrix.type != problem.acc_type ||
        !is_plain_spmv(problem)) {
        return false;
    }
    // An index reads the values out of order, but keeps any number of threads busy.
    const int64_t fewest_parts = max_sums(problem) / problem.out.rows;
    return !problem.has_index() ||
           sharing_processors() <= tuning.processors_per_scatter_part * fewest_parts;
}

int64_t scatter_workspace_size(const SpmmProblem& problem) {
    const int sum_size = is_complex_type(problem.acc_type) ? 16 : 8;
    return checked_size("the buffer", max_sums(problem), sum_size);
}

bool try_scatter_spmv(const Queue& queue, const SpmmProblem& problem, Address workspace) {
    return visit_accumulator(problem.acc_type, [&]<class T>() {
        return multiply<T>(queue, problem, pointer<Wide<T>>(workspace));
    });
}

}  // namespace rukh::cpu
