// A block's contiguous lines are its rows or its columns. Either way, a tile of a few lines keeps a
// sum for each of its elements along a row of blocks, and they are added up at the end.
#include "kernels/cpu/spmv/block_spmv.hpp"

#include "kernels/cpu/spmm/block_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmv/block_spmv.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmv/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// `lines` lines from `first_line` on, and of each `length` elements from `first` on.
struct Tile {
    int64_t first_line;
    int lines;
    int64_t first;
    int length;
    /// So many tiles of the largest size follow each other across the block, and share their sums.
    int64_t repeats = 1;
};

/// One vector holds a pack.
template <class T>
constexpr int kMaxPack = std::min<int>(HWY_LANES(uint8_t) / sizeof(T), 8);

/// Complex sums take twice the registers.
template <class T>
constexpr int kMaxLines = is_complex<T>&& HWY_TARGET == HWY_AVX2 ? 2 : 4;

/// A line is two packs, of which the second overlaps the first as far as the length needs. A tile
/// that lacks one line repeats its last.
template <class T, int kLines, int kPack, bool kLinesAreRows>
class TileKernel {
    using Numbers = Pack<T, kPack>;

public:
    /// Adds alpha times the tile's part of some blocks to y.
    static HWY_NOINLINE void run(const SpmmProblem& problem, const BlockRun run, const Tile tile,
                                 const T alpha) {
        const SparseView& matrix = problem.matrix;
        const BlockShape shape = matrix.block;
        const int64_t pitch = kLinesAreRows ? shape.cols : shape.rows;
        const int64_t second = tile.length - kPack;
        int64_t lines[kLines];
#pragma GCC unroll 4
        for (int i = 0; i < kLines; ++i) {
            lines[i] = i < kLines - 1 ? i : tile.lines - 1;
        }
        const T* values = pointer<const T>(matrix.values) + run.blocks.begin * shape.size() +
                          tile.first_line * pitch + tile.first;
        const T* all_x = pointer<const T>(problem.in.data) - matrix.base * shape.cols +
                         (kLinesAreRows ? tile.first : tile.first_line);
        T* y = pointer<T>(problem.out.data) + run.rows.begin * shape.rows +
               (kLinesAreRows ? tile.first_line : tile.first);
        BlockColumns columns(matrix, run.blocks.begin);
        int64_t block = run.blocks.begin;
        for (int64_t row = run.rows.begin; row < run.rows.end; ++row, y += shape.rows) {
            Sums sums;
            for (const int64_t end = run.end_of(matrix, row); block < end; ++block) {
                const T* x = all_x + columns.next() * shape.cols;
                add_tile(values, lines, pitch, second, x, sums);
                if constexpr (kLinesAreRows ? kPack == kMaxPack<T> : kLines == kMaxLines<T>) {
                    constexpr int kColumns = kLinesAreRows ? 2 * kPack : kLines;
                    for (int64_t at = kColumns; at < tile.repeats * kColumns; at += kColumns) {
                        add_tile(values + at * (kLinesAreRows ? 1 : pitch), lines, pitch, second,
                                 x + at, sums);
                    }
                }
                values += shape.size();
            }
            if constexpr (kLinesAreRows) {
                add_along_lines(sums, tile, alpha, y);
            } else {
                add_across_lines(sums, tile, alpha, y);
            }
        }
    }

private:
    using Sums = ProductSums<T, kPack>[kLines][2];

    static HWY_INLINE void add_tile(const T* values, const int64_t* lines, int64_t pitch,
                                    int64_t second, const T* x, Sums& sums) {
        Numbers factors[2];
        if constexpr (kLinesAreRows) {
            factors[0] = Numbers::load(x).in_registers();
            factors[1] = Numbers::load(x + second).in_registers();
        }
#pragma GCC unroll 4
        for (int i = 0; i < kLines; ++i) {
            if constexpr (!kLinesAreRows) {
                factors[0] = factors[1] = Numbers::all(x[lines[i]]);
            }
            const T* line = values + lines[i] * pitch;
            sums[i][0].add(Numbers::load(line), factors[0]);
            sums[i][1].add(Numbers::load(line + second), factors[1]);
        }
    }

    static HWY_INLINE void add_along_lines(const Sums& sums, Tile tile, T alpha, T* y) {
#pragma GCC unroll 4
        for (int i = 0; i < kLines; ++i) {
            if (i < tile.lines) {
                const Numbers both =
                    sums[i][0].sums() + sums[i][1].sums().last(tile.length - kPack);
                y[i] = y[i] + alpha * both.total();
            }
        }
    }

    static HWY_INLINE void add_across_lines(Sums& sums, Tile tile, T alpha, T* y) {
#pragma GCC unroll 4
        for (int i = 1; i < kLines; ++i) {
            if (i < tile.lines) {
                sums[0][0].add(sums[i][0]);
                sums[0][1].add(sums[i][1]);
            }
        }
        // Both packs are loaded before either is stored, because of the overlap.
        T* const places[] = {y, y + tile.length - kPack};
        const Numbers old[] = {Numbers::load(places[0]), Numbers::load(places[1])};
#pragma GCC unroll 2
        for (int half = 0; half < 2; ++half) {
            ProductSums<T, kPack> scaled;
            scaled.add(Numbers::all(alpha), sums[0][half].sums());
            (old[half] + scaled.sums()).store(places[half]);
        }
    }
};

template <class T>
using TileFunction = void (*)(const SpmmProblem&, BlockRun, Tile, T);

/// The kernel with the fewest lines, and the narrowest packs, that cover a tile.
template <class T, int kLines = kMaxLines<T>, int kPack = kMaxPack<T>>
TileFunction<T> find_kernel(bool lines_are_rows, const Tile& tile) {
    if constexpr (kPack > 1 && kLines == kMaxLines<T>) {
        if (tile.length <= kPack) {
            return find_kernel<T, kLines, kPack / 2>(lines_are_rows, tile);
        }
    }
    if constexpr (kLines > 2) {
        if (tile.lines < kLines) {
            return find_kernel<T, kLines - 1, kPack>(lines_are_rows, tile);
        }
    }
    return lines_are_rows ? TileKernel<T, kLines, kPack, true>::run
                          : TileKernel<T, kLines, kPack, false>::run;
}

template <class T>
void multiply_run(const SpmmProblem& problem, const BlockRun& run, T alpha) {
    const BlockShape& shape = problem.matrix.block;
    const bool lines_are_rows = shape.rows == 1 || (shape.cols > 1 && shape.has_contiguous_rows());
    const int most_rows = lines_are_rows ? kMaxLines<T> : 2 * kMaxPack<T>;
    const int most_cols = lines_are_rows ? 2 * kMaxPack<T> : kMaxLines<T>;
    const int tile_rows = equal_part(shape.rows, most_rows);
    for (int64_t row = 0; row < shape.rows; row += tile_rows) {
        const int rows = std::min<int64_t>(tile_rows, shape.rows - row);
        for (int64_t column = 0; column < shape.cols;) {
            const int64_t left = shape.cols - column;
            const int64_t repeats = std::max<int64_t>(left / most_cols, 1);
            const int cols = repeats > 1 ? most_cols : equal_part(left, most_cols);
            const Tile tile = lines_are_rows ? Tile{row, rows, column, cols, repeats}
                                             : Tile{column, cols, row, rows, repeats};
            find_kernel<T>(lines_are_rows, tile)(problem, run, tile, alpha);
            column += repeats * cols;
        }
    }
}

/// A run of blocks stays cached for all its tiles.
template <class T>
void multiply_block_rows(const SpmmProblem& problem, EntryRange rows) {
    const BlockShape& shape = problem.matrix.block;
    const T alpha = read<T>(problem.alpha);
    const T beta = read<T>(problem.beta);
    T* y = pointer<T>(problem.out.data);
    const int64_t most = divide_up(tuning.block_run_bytes, shape.size() * sizeof(T));
    for_each_block_run(problem.matrix, rows, most, [&](const BlockRun& run) {
        const int64_t end = run.continues_row ? 0 : run.rows.end * shape.rows;
        for (int64_t i = run.rows.begin * shape.rows; i < end; ++i) {
            update(y[i], false, T{}, beta);
        }
        multiply_run(problem, run, alpha);
    });
}

}  // namespace

void run_block_spmv(const SpmmProblem& problem, EntryRange rows) {
    visit_accumulator(problem.acc_type, [&]<class T>() { multiply_block_rows<T>(problem, rows); });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_block_spmv);

void block_spmv(const Queue& queue, const SpmmProblem& problem) {
    const double value_work = describe(problem.acc_type).size / 4.0;
    const int threads = threads_for(queue, value_work * problem.path_length());
    for_each_block_rows(threads, problem.matrix, 1, value_work, [&](int64_t, EntryRange rows) {
        HWY_DYNAMIC_DISPATCH(run_block_spmv)(problem, rows);
    });
}

}  // namespace rukh::cpu
#endif
