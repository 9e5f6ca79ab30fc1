#include "kernels/cpu/sddmm/block_dots.hpp"

#include "core/problems/graph.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/sddmm/block_dots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

/// Where a tile's sums go: lines that are `pitch` apart, in blocks that are `block_size` apart.
template <class T>
struct TileSums {
    T* first;
    int64_t pitch;
    int64_t block_size;
    bool accumulate;
};

/// Stores the first `kCount` lanes of a vector, or adds them to what is there.
template <size_t kCount, class D>
HWY_INLINE void store_lanes(D d, hn::Vec<D> v, bool accumulate, hn::TFromD<D>* out) {
    constexpr size_t kHalf = hn::MaxLanes(D()) / 2;
    if constexpr (kCount == hn::MaxLanes(D())) {
        hn::StoreU(accumulate ? hn::Add(v, hn::LoadU(d, out)) : v, d, out);
    } else {
        const hn::Half<D> half;
        store_lanes<kHalf>(half, hn::LowerHalf(half, v), accumulate, out);
        if constexpr (kCount > kHalf) {
            store_lanes<kCount - kHalf>(half, hn::UpperHalf(half, v), accumulate, out + kHalf);
        }
    }
}

template <size_t kLength, class D>
HWY_INLINE void store_line(D d, const hn::Vec<D>* partial, bool accumulate, hn::TFromD<D>* out) {
    const hn::Full128<hn::TFromD<D>> block;
    constexpr size_t kTogether = hn::MaxLanes(block);
    store_lanes<std::min(kLength, kTogether)>(block, totals(d, partial), accumulate, out);
    if constexpr (kLength > kTogether) {
        store_line<kLength - kTogether>(d, partial + kTogether, accumulate, out + kTogether);
    }
}

template <class D>
HWY_INLINE hn::Vec<D> load_from(D d, const char* row, int64_t at) {
    return in_register(hn::LoadU(d, reinterpret_cast<const hn::TFromD<D>*>(row) + at));
}

/// For each block, the products of `kLines` rows of one operand with `kLength` rows of the other.
/// As in dots.cpp, the first step discards what does not fill a vector.
template <class T, size_t kLanes, int kLines, int kLength>
HWY_NOINLINE void dot_tiles(const DotRows& outer, const DotRows& inner, int64_t width,
                            int64_t count, TileSums<T> sums) {
    using D = hn::FixedTag<T, kLanes>;
    constexpr int kPadded = round_up(kLength, 16 / sizeof(T));
    const D d;
    const int64_t head = (width - 1) % kLanes + 1;
    const auto in_head = hn::FirstN(d, head);
    for (int64_t block = 0; block < count; ++block, sums.first += sums.block_size) {
        const char* outer_rows = outer.row<char>(outer.index[block]);
        const char* inner_rows = inner.row<char>(inner.index[block]);
        hn::Vec<D> partial[kLines][kPadded];
        // It calls `take(sum, a, b)` for each of the tile's sums and its two factors.
        const auto step = [&](int64_t at, auto take) HWY_ATTR __attribute__((always_inline)) {
            hn::Vec<D> factors[kLines];
#pragma GCC unroll 4
            for (int i = 0; i < kLines; ++i) {
                factors[i] = load_from(d, outer_rows + i * outer.stride, at);
            }
#pragma GCC unroll 4
            for (int j = 0; j < kLength; ++j) {
                const auto other = load_from(d, inner_rows + j * inner.stride, at);
#pragma GCC unroll 4
                for (int i = 0; i < kLines; ++i) {
                    take(partial[i][j], factors[i], other);
                }
            }
        };
#pragma GCC unroll 16
        for (int n = 0; n < kLines * kPadded; ++n) {
            partial[n / kPadded][n % kPadded] = hn::Zero(d);
        }
        step(0, [&](auto& sum, auto a, auto b)
                    HWY_ATTR { sum = hn::IfThenElseZero(in_head, hn::Mul(a, b)); });
        for (int64_t at = head; at < width; at += kLanes) {
            step(at, [](auto& sum, auto a, auto b) HWY_ATTR { sum = hn::MulAdd(a, b, sum); });
        }
#pragma GCC unroll 4
        for (int i = 0; i < kLines; ++i) {
            store_line<kLength>(d, partial[i], sums.accumulate, sums.first + i * sums.pitch);
        }
    }
}

/// The first of the tiles that cover what is left of a side. None is shorter than 2.
int next_side(int64_t left, int most) {
    return static_cast<int>(left <= most ? left : std::min<int64_t>(most, left - 2));
}

template <class T, size_t kLanes>
void dot_blocks(const BlockShape& shape, const DotRows& left, const DotRows& right, int width,
                int count, bool accumulate, T* sums) {
    // Sixteen registers hold twelve sums and their operands.
    constexpr int kMaxLines = HWY_TARGET == HWY_AVX2 || !kIsTuned ? 3 : 4;
    static constexpr std::array kKernels{
        dot_tiles<T, kLanes, 2, 2>,         dot_tiles<T, kLanes, 2, 3>,
        dot_tiles<T, kLanes, 2, 4>,         dot_tiles<T, kLanes, 3, 2>,
        dot_tiles<T, kLanes, 3, 3>,         dot_tiles<T, kLanes, 3, 4>,
        dot_tiles<T, kLanes, kMaxLines, 2>, dot_tiles<T, kLanes, kMaxLines, 3>,
        dot_tiles<T, kLanes, kMaxLines, 4>};
    const bool lines_are_rows = shape.has_contiguous_rows();
    const int64_t lines = lines_are_rows ? shape.rows : shape.cols;
    const int64_t length = lines_are_rows ? shape.cols : shape.rows;
    const auto from_row = [](DotRows rows, int64_t row) {
        rows.data += row * rows.stride;
        return rows;
    };
    for (int64_t line = 0, across = 0; line < lines; line += across) {
        across = next_side(lines - line, kMaxLines);
        for (int64_t at = 0, along = 0; at < length; at += along) {
            along = next_side(length - at, 4);
            const auto kernel = kKernels[(across - 2) * 3 + along - 2];
            kernel(from_row(lines_are_rows ? left : right, line),
                   from_row(lines_are_rows ? right : left, at), width, count,
                   {sums + line * length + at, length, shape.size(), accumulate});
        }
    }
}

}  // namespace

void run_block_dots(rocsparse_datatype type, const BlockShape& shape, const DotRows& left,
                    const DotRows& right, int width, int count, bool accumulate, void* sums) {
    visit_real_accumulator(type, [&]<class T>() {
        constexpr size_t kLanes = HWY_LANES(T);
        constexpr size_t kFewest = std::min<size_t>(kLanes, kMinBlockDotWidth);
        const auto dot = width >= int{kLanes} ? dot_blocks<T, kLanes> : dot_blocks<T, kFewest>;
        dot(shape, left, right, width, count, accumulate, static_cast<T*>(sums));
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {

HWY_EXPORT(run_block_dots);

void block_dot_products(rocsparse_datatype type, const BlockShape& shape, const DotRows& left,
                        const DotRows& right, int width, int count, bool accumulate, void* sums) {
    HWY_DYNAMIC_DISPATCH(run_block_dots)(type, shape, left, right, width, count, accumulate, sums);
}

}  // namespace rukh::cpu
#endif
