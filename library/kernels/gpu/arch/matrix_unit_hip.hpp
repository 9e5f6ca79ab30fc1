// The matrix cores of AMD's CDNA, through MFMA. Include matrix_unit.hpp instead.
//
// With i = lane % 16 and k = lane / 16 * 4, a lane holds the elements (i, k) to (i, k + 3) of the
// left operand, and (k, i) to (k + 3, i) of the right operand and of the sums.
#pragma once

namespace rukh::gpu {

RUKH_DEVICE inline int pinned(int value) {
    asm volatile("" : "+v"(value));
    return value;
}

using Halves4 = _Float16 __attribute__((ext_vector_type(4)));
using Shorts4 = short __attribute__((ext_vector_type(4)));
using Floats4 = float __attribute__((ext_vector_type(4)));

// backends/hip/backend.cpp names the same architectures.
#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || \
    defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)

/// The instruction for f32 takes one term from each lane, so four of them make up the product.
template <class T>
RUKH_DEVICE Floats4 mfma_widened(Shorts4 left, Shorts4 right, Floats4 sums) {
    RUKH_UNROLL
    for (int k = 0; k < 4; ++k) {
        sums = __builtin_amdgcn_mfma_f32_16x16x4f32(
            widen(bit_cast<T, short>(left[k])), widen(bit_cast<T, short>(right[k])), sums, 0, 0, 0);
    }
    return sums;
}

RUKH_DEVICE inline Floats4 mfma_f16(Shorts4 left, Shorts4 right, Floats4 sums) {
#ifdef __gfx90a__
    // Its instruction for f16 would take all numbers below 2^-14 for zero.
    return mfma_widened<Half>(left, right, sums);
#else
    return __builtin_amdgcn_mfma_f32_16x16x16f16(bit_cast<Halves4>(left), bit_cast<Halves4>(right),
                                                 sums, 0, 0, 0);
#endif
}

RUKH_DEVICE inline Floats4 mfma_bf16(Shorts4 left, Shorts4 right, Floats4 sums) {
#if defined(__gfx908__) || defined(__gfx90a__)
    // The first has no instruction of this shape for bf16, and the second's flushes subnormals.
    return mfma_widened<Bfloat16>(left, right, sums);
#else
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(left, right, sums, 0, 0, 0);
#endif
}

#else

RUKH_DEVICE inline Floats4 mfma_f16(Shorts4 /*left*/, Shorts4 /*right*/, Floats4 /*sums*/) {
    __builtin_trap();
}

RUKH_DEVICE inline Floats4 mfma_bf16(Shorts4 /*left*/, Shorts4 /*right*/, Floats4 /*sums*/) {
    __builtin_trap();
}

#endif

template <class T, bool kHasContiguousTerms>
struct OperandTile {
    RUKH_DEVICE void load(const T* address, int stride) {
        const int i = lane_index() % kUnitSide;
        const int k = lane_index() / kUnitSide * 4;
        if constexpr (kHasContiguousTerms) {
            terms = *reinterpret_cast<const Shorts4*>(address + pinned(i * stride + k));
        } else {
            const T* first = address + pinned(k * stride + i);
            RUKH_UNROLL
            for (int j = 0; j < 4; ++j) {
                terms[j] = bit_cast<short>(first[j * stride]);
            }
        }
    }

    Shorts4 terms;
};

template <class T, bool kByRows>
using LeftTile = OperandTile<T, kByRows>;

template <class T, bool kByRows>
using RightTile = OperandTile<T, !kByRows>;

template <class T>
class SumTile {
public:
    template <class Left, class Right>
    RUKH_DEVICE void add_product(const Left& left, const Right& right) {
        if constexpr (std::is_same_v<T, Half>) {
            sums_ = mfma_f16(left.terms, right.terms, sums_);
        } else {
            sums_ = mfma_bf16(left.terms, right.terms, sums_);
        }
    }

    RUKH_DEVICE void add(const SumTile& other) {
        sums_ += other.sums_;
    }

    RUKH_DEVICE void store(float* address, bool by_rows) const {
        const int col = lane_index() % kUnitSide;
        const int row = lane_index() / kUnitSide * 4;
        if (!by_rows) {
            *reinterpret_cast<Floats4*>(address + pinned(col * kUnitSide + row)) = sums_;
            return;
        }
        float* first = address + pinned(row * kUnitSide + col);
        RUKH_UNROLL
        for (int j = 0; j < 4; ++j) {
            first[j * kUnitSide] = sums_[j];
        }
    }

private:
    Floats4 sums_{};
};

}  // namespace rukh::gpu
