#include "kernels/cpu/spmm/block_sums.hpp"

#include "kernels/cpu/spmm/block_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/spmm/block_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/spmm/row_store-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// Keeps `kVectors` of the sums of each of `kRows` rows in registers. A tile with too few rows
/// repeats its last.
template <class T, int kRows, size_t kLanes, int kVectors>
class BlockKernel {
    using Lane = PartOf<T>;
    using D = hn::CappedTag<Lane, kLanes>;
    static constexpr int kParts = is_complex<T> ? 2 : 1;
    using Sums = hn::Vec<D>[kRows][kParts][kVectors];

public:
    /// The target starts at the first of the `lines` of the first row of blocks.
    static HWY_NOINLINE void run(const SparseView& matrix, bool conjugate, const BlockRun run,
                                 const EntryRange lines, const Source source,
                                 const Target& target) {
        const RowStore<D, kVectors> out(target, source.width * kParts - kLanes);
        const BlockShape shape = matrix.block;
        const int64_t count = lines.end - lines.begin;
        int64_t places[kRows];
#pragma GCC unroll 8
        for (int r = 0; r < kRows; ++r) {
            places[r] = std::min<int64_t>(r, count - 1) * shape.row_stride * kParts;
        }
        const Lane* values =
            pointer<const Lane>(matrix.values) +
            (run.blocks.begin * shape.size() + lines.begin * shape.row_stride) * kParts;
        const char* all_in = source.row<char>(-matrix.base * shape.cols);
        const int64_t block_stride = shape.cols * source.stride;
        BlockColumns columns(matrix, run.blocks.begin);
        int64_t block = run.blocks.begin;
        for (int64_t row = run.rows.begin; row < run.rows.end; ++row) {
            Sums sums;
            clear(sums);
            for (const int64_t end = run.end_of(matrix, row); block < end; ++block) {
                const char* in = all_in + columns.next() * block_stride;
                const Lane* column = values;
                int64_t left = shape.cols;
                do {
                    add_column(column, places, reinterpret_cast<const Lane*>(in), out, sums);
                    column += shape.col_stride * kParts;
                    in += source.stride;
                } while (--left > 0);
                values += shape.size() * kParts;
            }
#pragma GCC unroll 8
            for (int r = 0; r < kRows; ++r) {
                if (r < count) {
                    merge(sums[r], conjugate);
                    out.store(sums[r][0], (row - run.rows.begin) * shape.rows + r);
                }
            }
        }
    }

private:
    static HWY_INLINE void clear(Sums& sums) {
#pragma GCC unroll 32
        for (int i = 0; i < kRows * kParts * kVectors; ++i) {
            sums[i / kVectors / kParts][i / kVectors % kParts][i % kVectors] = hn::Zero(D());
        }
    }

    static HWY_INLINE void add_column(const Lane* column, const int64_t* places, const Lane* in,
                                      const RowStore<D, kVectors>& out, Sums& sums) {
        constexpr int kValues = kRows * kParts;
        hn::Vec<D> values[kValues];
        hn::Vec<D> x[kVectors];
        // The factors of which there are fewer stay in registers, and the others pass through one.
        constexpr bool kHoldsValues = kValues < kVectors;
#pragma GCC unroll 32
        for (int n = 0; n < kValues * kVectors; ++n) {
            const int i = kHoldsValues ? n % kValues : n / kVectors;
            const int v = kHoldsValues ? n / kValues : n % kVectors;
            if (i == 0) {
                x[v] = in_register(hn::LoadU(D(), in + out.place(v)));
            }
            if (v == 0) {
                values[i] = hn::Set(D(), column[places[i / kParts] + i % kParts]);
            }
            hn::Vec<D>& sum = sums[i / kParts][i % kParts][v];
            sum = hn::MulAdd(values[i], x[v], sum);
        }
    }

    /// The sums of the values' imaginary parts are multiplied by i, or by its conjugate.
    static HWY_INLINE void merge(hn::Vec<D> (&sums)[kParts][kVectors], bool conjugate) {
        if constexpr (is_complex<T>) {
            const Lane sign = conjugate ? -1 : 1;
            const auto signs = hn::OddEven(hn::Set(D(), sign), hn::Set(D(), -sign));
#pragma GCC unroll 4
            for (int v = 0; v < kVectors; ++v) {
                sums[0][v] = hn::MulAdd(signs, hn::Reverse2(D(), sums[1][v]), sums[0][v]);
            }
        }
    }
};

using TileFunction = void (*)(const SparseView&, bool, BlockRun, EntryRange, Source, const Target&);

/// Complex sums take twice the registers.
template <class T>
constexpr int kMaxRows = is_complex<T> ? 3 : (kIsTuned ? 5 : 4);
template <class T>
constexpr int kMinRows = kIsTuned ? 2 : kMaxRows<T>;

/// So many vectors of each row fit in the registers, but a strip may need two.
template <class T>
constexpr int max_vectors(int rows) {
    const int registers = HWY_TARGET == HWY_AVX2 ? 16 : 32;
    return is_complex<T> || !kIsTuned ? 2 : std::min(registers / (rows + 1), 4);
}

/// The kernel with the widest vectors that a strip of so many lanes fills, and as few as cover it.
template <class T, int kRows, size_t kLanes = HWY_LANES(PartOf<T>),
          int kVectors = max_vectors<T>(kRows)>
TileFunction find_width(size_t lanes) {
    if constexpr (kVectors > (kLanes == HWY_LANES(PartOf<T>) ? 1 : 2)) {
        if (lanes <= (kVectors - 1) * kLanes) {
            return find_width<T, kRows, kLanes, kVectors - 1>(lanes);
        }
    } else if constexpr (kLanes > (is_complex<T> ? 2 : 1)) {
        if (lanes < kLanes) {
            return find_width<T, std::max(kRows, 3), kLanes / 2, 2>(lanes);
        }
    }
    return BlockKernel<T, kRows, kLanes, kVectors>::run;
}

template <class T, int kRows = kMaxRows<T>>
TileFunction find_kernel(int rows, int width) {
    if constexpr (kRows > kMinRows<T>) {
        if (rows < kRows) {
            return find_kernel<T, kRows - 1>(rows, width);
        }
    }
    return find_width<T, kRows>(width * sizeof(T) / sizeof(PartOf<T>));
}

/// The tiles of a run follow each other, while its values and its strip of the source are cached.
template <class T>
void sum_run(const SparseView& matrix, bool conjugate, const BlockRun& run, EntryRange lines,
             Source source, Target target) {
    constexpr int kInVector = HWY_LANES(uint8_t) / sizeof(T);
    const int most = equal_part(lines.end - lines.begin, kMaxRows<T>);
    const int widest =
        equal_part(divide_up(source.width, kInVector), max_vectors<T>(most)) * kInVector;
    for (int left = source.width; left > 0; left -= source.width) {
        source.width = next_strip(left, widest, kInVector);
        Target tile = target;
        for (int64_t line = lines.begin; line < lines.end; line += most) {
            const int count = std::min<int64_t>(most, lines.end - line);
            find_kernel<T>(count, source.width)(matrix, conjugate, run, {line, line + count},
                                                source, tile);
            tile.data += most * tile.stride;
        }
        source.data += source.width * sizeof(T);
        target.data += source.width * sizeof(T);
    }
}

}  // namespace

void run_block_sums(const SparseView& matrix, bool conjugate, EntryRange rows, EntryRange lines,
                    const Source& source, const Target& target) {
    visit_accumulator(source.type, [&]<class T>() {
        // The dense rows that a run reads in one strip stay near the core, even if none repeats.
        const int64_t strip_bytes = std::min<int64_t>(source.width * sizeof(T), 256);
        const int64_t most = divide_up(tuning.block_run_bytes, matrix.block.cols * strip_bytes);
        for_each_block_run(matrix, rows, most, [&](const BlockRun& run) {
            Target part = target;
            part.data += (run.rows.begin - rows.begin) * matrix.block.rows * target.stride;
            part.beta = run.continues_row ? 1 : target.beta;
            sum_run<T>(matrix, conjugate, run, lines, source, part);
        });
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_block_sums);

void sum_block_rows(const SparseView& matrix, bool conjugate, EntryRange rows, EntryRange lines,
                    const Source& source, const Target& target) {
    HWY_DYNAMIC_DISPATCH(run_block_sums)(matrix, conjugate, rows, lines, source, target);
}

}  // namespace rukh::cpu
#endif
