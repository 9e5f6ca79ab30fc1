// Substitution with BSR. A few rows of a block keep their sums in registers along their row of
// blocks, so they share each index and each load of the solution.
#include "kernels/cpu/solve/block_solve.hpp"

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/solve/strips.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/solve/block_solve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/common/triangle-inl.hpp"
#include "kernels/common/block_triangle-inl.hpp"
// clang-format on

constexpr int kMaxBandRows = 4;
constexpr int kRowsAhead = 2;

/// One row of kWidth right-hand sides, which may lie apart.
template <class T, int kWidth>
struct ScalarStrip {
    static constexpr int kColumns = kWidth;

    static HWY_INLINE ScalarStrip load(const T* from, int64_t stride) {
        ScalarStrip strip;
        for (int j = 0; j < kWidth; ++j) {
            strip.values[j] = from[j * stride];
        }
        return strip;
    }

    HWY_INLINE void store(T* to, int64_t stride) const {
        for (int j = 0; j < kWidth; ++j) {
            to[j * stride] = values[j];
        }
    }

    HWY_INLINE void scale(T factor, bool conjugate) {
        for (T& value : values) {
            value = factor * conjugate_if(conjugate, value);
        }
    }

    HWY_INLINE void subtract(T factor, const ScalarStrip& other) {
        for (int j = 0; j < kWidth; ++j) {
            if constexpr (kIsTuned) {
                values[j] = less_product(values[j], factor, other.values[j]);
            } else {
                values[j] = values[j] - factor * other.values[j];
            }
        }
    }

    HWY_INLINE void divide(T divisor) {
        for (T& value : values) {
            value = value / divisor;
        }
    }

    T values[kWidth];
};

/// The same for real ones that lie side by side, and fill kVectors vectors.
template <class T, int kVectors>
struct VectorStrip {
    using D = hn::ScalableTag<T>;
    static constexpr int kLanes = hn::MaxLanes(D());
    static constexpr int kColumns = kVectors * kLanes;

    static HWY_INLINE VectorStrip load(const T* from, int64_t /*stride*/) {
        VectorStrip strip;
        for (int v = 0; v < kVectors; ++v) {
            strip.vectors[v] = hn::LoadU(D(), from + v * kLanes);
        }
        return strip;
    }

    HWY_INLINE void store(T* to, int64_t /*stride*/) const {
        for (int v = 0; v < kVectors; ++v) {
            hn::StoreU(vectors[v], D(), to + v * kLanes);
        }
    }

    HWY_INLINE void scale(T factor, bool /*conjugate*/) {
        for (auto& vector : vectors) {
            vector = hn::Mul(hn::Set(D(), factor), vector);
        }
    }

    HWY_INLINE void subtract(T factor, const VectorStrip& other) {
        for (int v = 0; v < kVectors; ++v) {
            vectors[v] = hn::NegMulAdd(hn::Set(D(), factor), other.vectors[v], vectors[v]);
        }
    }

    HWY_INLINE void divide(T divisor) {
        for (auto& vector : vectors) {
            vector = hn::Div(vector, hn::Set(D(), divisor));
        }
    }

    hn::Vec<D> vectors[kVectors];
};

/// A kSide of 0 stands for any, whose rows are taken in bands. A row of blocks serves kStrips
/// strips while it is in the cache.
template <class T, class Strip, int kSide, int kStrips = 1>
class BlockSolver {
public:
    static HWY_FLATTEN void solve(const SolveProblem& problem, int64_t first_column, Runs runs) {
        BlockSolver solver(problem);
        const bool prefetches = are_values_worth_prefetching(problem.matrix.slots() * sizeof(T));
        for (const Run& run : runs) {
            for (int64_t step = run.first; step < run.end; ++step) {
                if (prefetches && step + kRowsAhead < problem.triangle.rows) {
                    solver.prefetch_row(row_of_step(problem.triangle, step + kRowsAhead));
                }
#pragma GCC unroll 1
                for (int strip = 0; strip < kStrips; ++strip) {
                    solver.go_to(first_column + strip * Strip::kColumns);
                    solver.solve_row(row_of_step(problem.triangle, step));
                }
            }
        }
    }

private:
    using Column = typename BlockRows<T>::Column;

    explicit BlockSolver(const SolveProblem& problem)
        : problem_(problem),
          rows_(problem),
          first_b_(rows_.column_of(problem.in, 0)),
          first_x_(rows_.column_of(problem.out, 0)),
          b_(first_b_),
          x_(first_x_),
          x_stride_(problem.out.col_stride),
          any_side_(problem.matrix.block.rows),
          is_upper_(problem.triangle.is_upper),
          alpha_(read<T>(problem.alpha)) {}

    int64_t side() const {
        return kSide > 0 ? kSide : any_side_;
    }

    void go_to(int64_t column) {
        b_.first = first_b_.first + column * problem_.in.col_stride;
        x_.first = first_x_.first + column * x_stride_;
    }

    /// The other triangle lies between the rows, and its gaps keep the processor from seeing a
    /// stream.
    void prefetch_row(int64_t row) const {
        const T* values = pointer<const T>(problem_.matrix.values);
        const int64_t size = side() * side();
        const EntryRange beside = rows_.off_diagonal(row);
        const EntryRange on = rows_.on_diagonal(row);
        const EntryRange entries{std::min(beside.begin, on.begin), std::max(beside.end, on.end)};
        // Without a permutation, the blocks are one range of memory.
        const int64_t together = problem_.triangle.permutation ? 1 : entries.end - entries.begin;
        for (int64_t entry = entries.begin; entry < entries.end; entry += together) {
            const T* first = values + rows_.position(entry) * size;
            for (int64_t i = 0; i < together * size; i += 64 / sizeof(T)) {
                __builtin_prefetch(first + i);
            }
        }
    }

    void solve_row(int64_t row) const {
        if constexpr (kSide > 0) {
            solve_band<kSide>(row, 0);
        } else {
            // A single row has one chain of sums, so five rows are better taken as two and three.
            int64_t first = 0;
            while (first < side()) {
                const int64_t left = side() - first;
                if (left == 2 || left == 5) {
                    first = solve_band<2>(row, first);
                } else if (left == 3 || left == 6) {
                    first = solve_band<3>(row, first);
                } else {
                    first = solve_band<kMaxBandRows>(row, first);
                }
            }
        }
    }

    /// Takes the first `count` columns of a block from the sums of the rows from `first` on.
    template <int kRows>
    void subtract_block(int64_t entry, int64_t first, int64_t count, Strip (&sums)[kRows]) const {
        const T* line = rows_.line(entry, first);
        const T* solved = x_.of(rows_.column(entry));
        for (int64_t j = 0; j < count; ++j) {
            const Strip x = Strip::load(solved + j * x_.step, x_stride_);
#pragma GCC unroll 4
            for (int i = 0; i < kRows; ++i) {
                sums[i].subtract(rows_.element(line, i, j), x);
            }
        }
    }

    /// The blocks nearest to the diagonal come last, since their rows were solved latest.
    template <int kRows>
    int64_t solve_band(int64_t row, int64_t first) const {
        Strip sums[kRows];
#pragma GCC unroll 4
        for (int i = 0; i < kRows; ++i) {
            sums[i] = Strip::load(b_.of(row) + (first + i) * b_.step, problem_.in.col_stride);
            sums[i].scale(alpha_, problem_.in.conjugate);
        }
        const auto [begin, end] = rows_.off_diagonal(row);
        for (int64_t taken = 0; taken < end - begin; ++taken) {
            subtract_block(is_upper_ ? end - 1 - taken : begin + taken, first, side(), sums);
        }
        const EntryRange diagonal = rows_.on_diagonal(row);
        for (int64_t entry = diagonal.begin; entry < diagonal.end; ++entry) {
            subtract_block(entry, first, first, sums);
        }
#pragma GCC unroll 4
        for (int i = 0; i < kRows; ++i) {
#pragma GCC unroll 4
            for (int j = 0; j < i; ++j) {
                sums[i].subtract(rows_.sum_of(diagonal, first + i, first + j), sums[j]);
            }
            if (!problem_.has_unit_diagonal) {
                const T divisor = rows_.sum_of(diagonal, first + i, first + i);
                sums[i].divide(divisor == T{} ? zero_pivot<T>(problem_, row) : divisor);
            }
            sums[i].store(x_.of(row) + (first + i) * x_.step, x_stride_);
        }
        return first + kRows;
    }

    const SolveProblem& problem_;
    BlockRows<T> rows_;
    Column first_b_;
    Column first_x_;
    Column b_;
    Column x_;
    int64_t x_stride_;
    int64_t any_side_;
    bool is_upper_;
    T alpha_;
};

template <class T>
StripKernel vector_kernel(int64_t side) {
    using Strip = ScalarStrip<T, 1>;
    if constexpr (kIsTuned && !is_complex<T>) {
        switch (side) {
        case 2:
            return {BlockSolver<T, Strip, 2>::solve, 1, true};
        case 3:
            return {BlockSolver<T, Strip, 3>::solve, 1, true};
        case 4:
            return {BlockSolver<T, Strip, 4>::solve, 1, true};
        default:
            break;
        }
    }
    return {BlockSolver<T, Strip, 0>::solve, 1, true};
}

template <class T, int kVectors>
constexpr StripKernel kContiguousKernel{BlockSolver<T, VectorStrip<T, kVectors>, 0>::solve,
                                        kVectors* VectorStrip<T, kVectors>::kLanes, true};

template <class T, int kStrips>
StripKernel strided_kernel(int64_t side) {
    using Strip = ScalarStrip<T, kMinSolveStrip>;
    return {side == 2 ? BlockSolver<T, Strip, 2, kStrips>::solve
                      : BlockSolver<T, Strip, 0, kStrips>::solve,
            kStrips * kMinSolveStrip, false};
}

}  // namespace

/// Takes the widest strips first.
void solve_block_strips(const LevelScheduler& rows, const SolveProblem& problem) {
    visit_accumulator(problem.out.type, [&]<class T>() {
        const int64_t side = problem.matrix.block.rows;
        int64_t done = 0;
        if constexpr (kIsTuned && !is_complex<T>) {
            if (problem.in.col_stride == 1 && problem.out.col_stride == 1) {
                done = solve_strips(rows, problem, done, kContiguousKernel<T, 2>);
                done = solve_strips(rows, problem, done, kContiguousKernel<T, 1>);
            }
            done = solve_strips(rows, problem, done, strided_kernel<T, 2>(side));
            done = solve_strips(rows, problem, done, strided_kernel<T, 1>(side));
        }
        solve_strips(rows, problem, done, vector_kernel<T>(side));
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(solve_block_strips);

void solve_blocks(const LevelScheduler& rows, const SolveProblem& problem) {
    HWY_DYNAMIC_DISPATCH(solve_block_strips)(rows, problem);
}

}  // namespace rukh::cpu
#endif
