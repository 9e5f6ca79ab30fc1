// NVIDIA's Tensor Cores. Include matrix_unit.hpp instead.
#pragma once

#include <cuda_bf16.h>
#include <mma.h>

namespace rukh::gpu {

namespace wmma = nvcuda::wmma;

RUKH_DEVICE inline int pinned(int value) {
    asm volatile("" : "+r"(value));
    return value;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
/// Code for these cards has no fragments of bf16. Its kernels trap before they would use these.
template <class T>
using UnitElement = __half;
#else
template <class T>
using UnitElement = std::conditional_t<std::is_same_v<T, Half>, __half, __nv_bfloat16>;
#endif

/// For bf16, load_matrix_sync() does not notice that an address is in shared memory. It then takes
/// four loads, and as many transpositions, in place of one ldmatrix.
template <bool kIsLeft, bool kByRows>
RUKH_DEVICE uint4 load_bf16_fragment(const void* address, int stride) {
    const auto from = static_cast<uint32_t>(__cvta_generic_to_shared(address));
    uint32_t x, y, z, w;
    if constexpr (kIsLeft && kByRows) {
        asm volatile(
            "wmma.load.a.sync.aligned.row.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4], %5;"
            : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
            : "r"(from), "r"(stride)
            : "memory");
    } else if constexpr (kIsLeft) {
        asm volatile(
            "wmma.load.a.sync.aligned.col.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4], %5;"
            : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
            : "r"(from), "r"(stride)
            : "memory");
    } else if constexpr (kByRows) {
        asm volatile(
            "wmma.load.b.sync.aligned.row.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4], %5;"
            : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
            : "r"(from), "r"(stride)
            : "memory");
    } else {
        asm volatile(
            "wmma.load.b.sync.aligned.col.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4], %5;"
            : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
            : "r"(from), "r"(stride)
            : "memory");
    }
    return {x, y, z, w};
}

template <class Use, class T, bool kByRows>
struct OperandTile {
    using Order = std::conditional_t<kByRows, wmma::row_major, wmma::col_major>;

    RUKH_DEVICE void load(const T* address, int stride) {
        if constexpr (std::is_same_v<UnitElement<T>, __half>) {
            wmma::load_matrix_sync(fragment, reinterpret_cast<const __half*>(address), stride);
        } else {
            constexpr bool kIsLeft = std::is_same_v<Use, wmma::matrix_a>;
            fragment =
                bit_cast<decltype(fragment)>(load_bf16_fragment<kIsLeft, kByRows>(address, stride));
        }
    }

    wmma::fragment<Use, kUnitSide, kUnitSide, kUnitSide, UnitElement<T>, Order> fragment;
};

template <class T, bool kByRows>
using LeftTile = OperandTile<wmma::matrix_a, T, kByRows>;

template <class T, bool kByRows>
using RightTile = OperandTile<wmma::matrix_b, T, kByRows>;

template <class T>
class SumTile {
public:
    RUKH_DEVICE SumTile() {
        if constexpr (std::is_same_v<T, Bfloat16> && std::is_same_v<UnitElement<T>, __half>) {
            __trap();
        }
        wmma::fill_fragment(sums_, 0.0F);
    }

    template <class Left, class Right>
    RUKH_DEVICE void add_product(const Left& left, const Right& right) {
        wmma::mma_sync(sums_, left.fragment, right.fragment, sums_);
    }

    RUKH_DEVICE void add(const SumTile& other) {
        RUKH_UNROLL
        for (int i = 0; i < sums_.num_elements; ++i) {
            sums_.x[i] += other.sums_.x[i];
        }
    }

    RUKH_DEVICE void store(float* address, bool by_rows) const {
        wmma::store_matrix_sync(address, sums_, kUnitSide,
                                by_rows ? wmma::mem_row_major : wmma::mem_col_major);
    }

private:
    wmma::fragment<wmma::accumulator, kUnitSide, kUnitSide, kUnitSide, float> sums_;
};

}  // namespace rukh::gpu
