// Copies a triangle in the order of its level sets, with its diagonal inverted.
#include <bit>
#include <cmath>

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/base/primitives.hpp"
#include "kernels/cpu/plan/sell_builder.hpp"
#include "kernels/cpu/solve/level_sets.hpp"

namespace rukh::cpu {
namespace {

/// Cuts the rows into windows, and parts their entries into outer and inner ones.
class TriangleCutter {
public:
    explicit TriangleCutter(const SolveProblem& problem)
        : triangle_(problem.triangle),
          has_unit_diagonal_(problem.has_unit_diagonal),
          offsets_{triangle_.offsets},
          columns_{triangle_.permutation ? triangle_.columns : problem.matrix.col.data,
                   offsets_.wide, 1, 0},
          permutation_{triangle_.permutation, offsets_.wide, 1, 0},
          base_(triangle_.permutation ? 0 : problem.matrix.base),
          first_value_(stored_values(problem.matrix, 0).begin),
          places_(triangle_.rows) {
        outer_columns_.reserve(problem.matrix.slots());
        outer_positions_.reserve(problem.matrix.slots());
        outer_rows_.reserve(triangle_.rows);
        rows_.reserve(triangle_.rows);
        for (const LevelSet& level_set : triangle_.host_level_sets) {
            add_level_set(level_set);
        }
    }

    std::optional<SellTriangle> finish(const Queue& queue, ScheduleWriter& writer) {
        const auto windows = static_cast<int32_t>(windows_.size());
        const int64_t entries = std::ssize(outer_columns_) + std::ssize(inner_) + triangle_.rows;
        const SellSource outer{std::move(outer_rows_), static_cast<int32_t>(triangle_.rows),
                               outer_columns_.data(), 0, outer_positions_.data()};
        const std::optional<Sell> sell =
            make_sell(queue, outer, std::move(windows_), entries, writer);
        if (!sell) {
            return std::nullopt;
        }
        if (!has_unit_diagonal_) {
            for (const int64_t row : rows_) {
                positions_.push_back(position_of(read(offsets_, 0, 3 * row + !triangle_.is_upper)));
            }
        }
        return SellTriangle{.sell = *sell,
                            .windows = windows,
                            .rows = writer.keep(rows_),
                            .first_inner = writer.keep(first_inner_),
                            .inner = writer.keep(inner_),
                            .permutation = {writer.keep(positions_), positions_.size()},
                            .has_unit_diagonal = has_unit_diagonal_,
                            .level_sets = {writer.keep(level_sets_), level_sets_.size()},
                            .runs = writer.keep(runs_)};
    }

private:
    /// In the order of their columns' depths, chains of inner entries overlap.
    struct OpenEntry {
        uint16_t depth;
        uint16_t column;
        uint16_t row;
        int32_t position;

        auto operator<=>(const OpenEntry&) const = default;
    };

    /// A level set becomes tasks of equal work, whose number is a power of two.
    void add_level_set(LevelSet level_set) {
        const Run* all = pointer<const Run>(triangle_.runs);
        const Runs runs(all + level_set.first_run, all + level_set.end_run);
        const auto wanted = std::clamp<uint64_t>(level_set.work / tuning.sell_solve_task_work, 2,
                                                 tuning.max_level_tasks);
        const int tasks = level_set.is_serial ? 1 : static_cast<int>(std::bit_floor(wanted));
        const int64_t first_task = std::ssize(runs_);
        for (int task = 0; task < tasks; ++task) {
            if (const Runs part = part_of(level_set, runs, task, tasks); !part.empty()) {
                add_task(part, level_set.work * task / tasks);
            }
        }
        level_set.first_run = first_task;
        level_set.end_run = std::ssize(runs_);
        level_sets_.push_back(level_set);
    }

    void add_task(Runs runs, int64_t work_before) {
        const int64_t first_window = std::ssize(windows_);
        for (const Run& run : runs) {
            for (int64_t step = run.first; step < run.end; ++step) {
                add_row(triangle_.is_upper ? triangle_.rows - 1 - step : step);
            }
        }
        close_window();
        runs_.push_back({first_window, std::ssize(windows_), work_before});
    }

    /// Inner entries cost more than outer ones. A window ends once those that a shorter one would
    /// have spared cost as much as a new window does. A chain ends where it would cease to be one.
    void add_row(int64_t row) {
        const int64_t bounds = 3 * row + (triangle_.is_upper ? 1 : 0);
        const EntryRange entries{read(offsets_, 0, bounds), read(offsets_, 0, bounds + 1)};
        const bool is_due =
            is_chain() && open_rows() >= tuning.min_chain_rows
                ? needs_more_than_last(entries)
                : open_rows() % Slice::kLanes == 0 && avoidable_ >= tuning.max_inner_entries;
        if (is_due || open_rows() == Window::kMaxRows) {
            close_window();
        }
        const auto own = static_cast<uint16_t>(open_rows());
        const auto first_outer = static_cast<int32_t>(outer_columns_.size());
        depths_[own] = 0;
        for (int64_t e = entries.begin; e < entries.end; ++e) {
            const int32_t column = column_of(e);
            const int32_t other = places_[column] - first_open_row_;
            if (other < 0) {
                outer_columns_.push_back(column);
                outer_positions_.push_back(position_of(e));
                continue;
            }
            is_bidiagonal_ = is_bidiagonal_ && other + 1 == own && depths_[own] == 0;
            open_.push_back({depths_[other], static_cast<uint16_t>(other), own, position_of(e)});
            depths_[own] = std::max<int>(depths_[own], depths_[other] + 1);
            avoidable_ += other / Slice::kLanes < own / Slice::kLanes ? 1 : 0;
        }
        outer_rows_.push_back({first_outer, static_cast<int32_t>(outer_columns_.size())});
        places_[row] = static_cast<int32_t>(rows_.size());
        rows_.push_back(static_cast<int32_t>(row));
    }

    /// Whether most of the open rows need the one before them, and none needs another open one. The
    /// lines of a stencil are like that.
    bool is_chain() const {
        return is_bidiagonal_ && 4 * std::ssize(open_) >= 3 * open_rows();
    }

    bool needs_more_than_last(EntryRange entries) const {
        for (int64_t e = entries.begin; e < entries.end; ++e) {
            const int32_t other = places_[column_of(e)] - first_open_row_;
            if (other >= 0 && other + 1 < open_rows()) {
                return true;
            }
        }
        return false;
    }

    void close_window() {
        windows_.push_back({first_open_row_, open_rows()});
        // Its kernel has a branch for each row, which is predicted only in these cases.
        windows_.back().is_bidiagonal = is_chain() || open_.empty();
        if (!windows_.back().is_bidiagonal) {
            std::ranges::sort(open_);
        }
        for (const OpenEntry& entry : open_) {
            inner_.push_back({entry.row, entry.column});
            positions_.push_back(entry.position);
        }
        first_inner_.push_back(static_cast<int32_t>(inner_.size()));
        first_open_row_ += open_rows();
        open_.clear();
        avoidable_ = 0;
        is_bidiagonal_ = true;
    }

    int32_t column_of(int64_t entry) const {
        return static_cast<int32_t>(read(columns_, 0, entry) - base_);
    }

    int32_t open_rows() const {
        return static_cast<int32_t>(rows_.size()) - first_open_row_;
    }

    int32_t position_of(int64_t entry) const {
        const int64_t position = permutation_.data ? read(permutation_, 0, entry) : entry;
        return static_cast<int32_t>(position - first_value_);
    }

    const Triangle& triangle_;
    bool has_unit_diagonal_;
    IndexView offsets_;
    IndexView columns_;
    IndexView permutation_;
    int base_;
    int64_t first_value_;

    Numbers places_;  ///< Where each of the triangle's rows is in `rows_`.
    Numbers rows_;
    std::vector<SellSource::Row> outer_rows_;
    Numbers outer_columns_;
    Numbers outer_positions_;
    std::vector<SellTriangle::InnerEntry> inner_;
    Numbers first_inner_{0};
    Numbers positions_;
    std::vector<Window> windows_;
    std::vector<Run> runs_;
    std::vector<LevelSet> level_sets_;

    int32_t first_open_row_ = 0;
    std::vector<OpenEntry> open_;
    /// The longest chain of inner entries that ends in each open row.
    std::array<uint16_t, Window::kMaxRows> depths_{};
    int64_t avoidable_ = 0;
    bool is_bidiagonal_ = true;
};

/// Whether the number and its reciprocal both have full precision.
template <class T>
bool is_invertible(T value) {
    PartOf<T> size{};
    if constexpr (is_complex<T>) {
        size = std::isnan(value.im) ? value.im : std::fmax(std::abs(value.re), std::abs(value.im));
        size = std::isnan(value.re) ? value.re : size;
    } else {
        size = std::abs(value);
    }
    const PartOf<T> least = 4 * std::numeric_limits<PartOf<T>>::min();
    return std::isgreaterequal(size, least) && std::islessequal(size, 1 / least);
}

/// Inverts the diagonal, and scales the inner entries by that of their columns. False if precision
/// would be lost.
template <class T>
bool divide_by_diagonal(const Queue& queue, const SellTriangle& triangle, T* inner) {
    T* diagonal = inner + triangle.first_inner[triangle.windows];
    std::atomic<bool> is_precise = true;
    const double work = 4.0 * triangle.permutation.size() / triangle.windows;
    for_each_index(queue, triangle.windows, work, [&](int64_t w) {
        const Window& window = triangle.sell.windows[w];
        const std::span own(diagonal + window.first_row, window.rows);
        if (!std::ranges::all_of(own, is_invertible<T>)) {
            is_precise = false;
            return;
        }
        for (T& element : own) {
            element = from_integer<T>(1) / element;
        }
        for (int64_t e = triangle.first_inner[w]; e < triangle.first_inner[w + 1]; ++e) {
            const bool is_zero = inner[e] == T{};
            inner[e] = inner[e] * own[triangle.inner[e].column];
            if (!is_zero && !is_invertible(inner[e])) {
                is_precise = false;
            }
        }
    });
    return is_precise;
}

std::shared_ptr<Schedule> cut_triangle(const _rocsparse_handle& handle,
                                       const SolveProblem& problem) {
    if (problem.plan != nullptr &&
        std::get<SellTriangle>(method_of(problem)).has_unit_diagonal == problem.has_unit_diagonal) {
        return std::make_shared<Schedule>(schedule_of(problem));
    }
    if (!can_schedule(problem.matrix) ||
        !(problem.has_unit_diagonal || problem.triangle.has_single_diagonal)) {
        return nullptr;
    }
    ScheduleWriter writer(handle);
    const std::optional<SellTriangle> triangle =
        TriangleCutter(problem).finish(handle.queue, writer);
    return triangle ? writer.finish(*triangle) : nullptr;
}

}  // namespace

std::shared_ptr<const Plan> schedule_solve(const _rocsparse_handle& handle,
                                           const SolveProblem& problem, int64_t /*calls*/) {
    // More columns are solved in strips, from the matrix's own values.
    std::shared_ptr<Schedule> schedule =
        problem.out.cols < kMinSolveStrip ? cut_triangle(handle, problem) : nullptr;
    if (!schedule || schedule->values.values_for(problem) != nullptr) {
        return schedule;
    }
    const auto& triangle = std::get<SellTriangle>(schedule->method);
    ValueCopy copy(
        handle, problem.matrix, ValueCopy::Key::of(problem),
        {std::span(triangle.sell.permutation, triangle.sell.slots), triangle.permutation},
        schedule->values);
    const bool is_precise =
        problem.has_unit_diagonal || visit_accumulator(problem.matrix.type, [&]<class T>() {
            T* inner = static_cast<T*>(copy.values()) + triangle.sell.slots;
            return divide_by_diagonal(handle.queue, triangle, inner);
        });
    schedule->values = is_precise ? copy : ValueCopy();
    return schedule;
}

}  // namespace rukh::cpu
