// Strips of neighbouring features in a lane's registers, and their loads and stores. A strip of
// several features must be aligned to its size, or to 16 bytes.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>

#include "core/datatypes.hpp"
#include "core/problems/graph.hpp"
#include "kernels/gpu/arch/device.hpp"

namespace rukh::gpu {

/// The logarithm of the fewest lanes that cover so many strips, if there are enough.
inline int shift_to_cover(int64_t strips, int lanes) {
    return std::bit_width(std::min<uint64_t>(strips, lanes) - 1);
}

/// Whether strips of `count` features are aligned for each edge. A null operand allows any.
inline bool allows_strips(const GraphOperand& operand, int count) {
    return !operand.data ||
           (operand.data.gap_to(std::min(count * describe(operand.type).size, 16)) == 0 &&
            (operand.by_row | operand.by_col | operand.by_entry) % count == 0);
}

/// The same for the operands of a function, whose x and y may be broadcast along the strip.
inline bool allows_strips(const EdgeFunction& function, const Offsets& step, int count) {
    return (step.x == 0 || allows_strips(function.x, count)) &&
           (step.y == 0 || allows_strips(function.y, count)) &&
           allows_strips(function.weight, count) && allows_strips(function.addend, count) &&
           allows_strips(function.argmax, count);
}

/// It avoids the read-only cache, since an output may be one of the inputs.
template <int kCount, class T>
RUKH_DEVICE Vector<T, kCount> load_strip(const T* from) {
    if constexpr (kCount == 1) {
        return {{*from}};
    } else if constexpr (sizeof(T) * kCount <= 16) {
        return load_own<Vector<T, kCount>>(from);
    } else {
        const auto low = load_strip<kCount / 2>(from);
        const auto high = load_strip<kCount / 2>(from + kCount / 2);
        Vector<T, kCount> strip;
        RUKH_UNROLL
        for (int j = 0; j < kCount / 2; ++j) {
            strip.element[j] = low.element[j];
            strip.element[j + kCount / 2] = high.element[j];
        }
        return strip;
    }
}

template <class T, class From, int kCount>
RUKH_DEVICE void store_strip(T* to, const Vector<From, kCount>& strip) {
    if constexpr (kCount == 1) {
        *to = static_cast<T>(strip.element[0]);
    } else {
        constexpr int kEach = std::min<int>(kCount, 16 / sizeof(T));
        RUKH_UNROLL
        for (int first = 0; first < kCount; first += kEach) {
            Vector<T, kEach> chunk;
            RUKH_UNROLL
            for (int j = 0; j < kEach; ++j) {
                chunk.element[j] = static_cast<T>(strip.element[first + j]);
            }
            store_aligned(to + first, chunk);
        }
    }
}

/// The operand has the type Acc, or a 16-bit type to which it is rounded.
template <class Acc, int kCount>
RUKH_DEVICE void store_strip(const GraphOperand& operand, int64_t at,
                             const Vector<Acc, kCount>& strip) {
    if constexpr (std::is_same_v<Acc, float>) {
        if (operand.type == rocsparse_datatype_f16_r) {
            return store_strip(pointer<Half>(operand.data) + at, strip);
        }
        if (operand.type == rocsparse_datatype_bf16_r) {
            return store_strip(pointer<Bfloat16>(operand.data) + at, strip);
        }
    }
    store_strip(pointer<Acc>(operand.data) + at, strip);
}

/// A strip for each edge of a batch.
template <class T, int kCount, int kBatch>
struct Strips {
    Vector<T, kCount> of[kBatch];

    RUKH_DEVICE static Strips all(T value) {
        Strips strips;
        RUKH_UNROLL
        for (int i = 0; i < kBatch * kCount; ++i) {
            strips[i] = value;
        }
        return strips;
    }

    RUKH_DEVICE T& operator[](int i) {
        return of[i / kCount].element[i % kCount];
    }

    RUKH_DEVICE T operator[](int i) const {
        return of[i / kCount].element[i % kCount];
    }

    template <class Operator>
    RUKH_DEVICE Strips combined(const Strips& other, Operator combine) const {
        Strips result;
        RUKH_UNROLL
        for (int i = 0; i < kBatch * kCount; ++i) {
            result[i] = combine((*this)[i], other[i]);
        }
        return result;
    }

    RUKH_DEVICE Strips operator+(const Strips& other) const {
        return combined(other, std::plus<T>());
    }

    RUKH_DEVICE Strips operator-(const Strips& other) const {
        return combined(other, std::minus<T>());
    }

    RUKH_DEVICE Strips operator*(const Strips& other) const {
        return combined(other, std::multiplies<T>());
    }

    RUKH_DEVICE Strips operator/(const Strips& other) const {
        return combined(other, std::divides<T>());
    }
};

/// The strips of a batch as they were loaded. 16-bit values stay in their words: taking one apart
/// would wait for its load, before the next load had started.
template <class T, int kCount, int kBatch>
class Gathered {
    static constexpr int kInWord = sizeof(T) == 2 && kCount > 1 ? 2 : 1;
    using Bits = std::conditional_t<kInWord == 2, uint32_t, uint16_t>;
    using Word = std::conditional_t<sizeof(T) == 2, Bits, T>;

public:
    /// Loads from `at(edges[u])` on, for each u that `edges.has(u)`. The other strips are zero.
    template <class Edges, class At>
    RUKH_DEVICE Gathered(Address array, const Edges& edges, At at) {
        RUKH_UNROLL
        for (int u = 0; u < kBatch; ++u) {
            if (edges.has(u)) {
                const T* from = pointer<const T>(array) + at(edges[u]);
                words_[u] = load_strip<kCount / kInWord>(reinterpret_cast<const Word*>(from));
            }
        }
    }

    /// One 16-bit type can be read as the other.
    template <class As = T>
    RUKH_DEVICE Vector<AccumulatorOf<T>, kCount> strip(int u) const {
        if constexpr (sizeof(T) == 2) {
            Vector<float, kCount> values;
            RUKH_UNROLL
            for (int j = 0; j < kCount; ++j) {
                const uint16_t bits = words_[u].element[j / kInWord] >> j % kInWord * 16;
                values.element[j] = widen(bit_cast<As>(bits));
            }
            return values;
        } else {
            return words_[u];
        }
    }

    template <class As = T>
    RUKH_DEVICE Strips<AccumulatorOf<T>, kCount, kBatch> strips() const {
        Strips<AccumulatorOf<T>, kCount, kBatch> values;
        RUKH_UNROLL
        for (int u = 0; u < kBatch; ++u) {
            values.of[u] = strip<As>(u);
        }
        return values;
    }

private:
    Vector<Word, kCount / kInWord> words_[kBatch]{};
};

/// The type is f16 or bf16.
template <int kCount, int kBatch>
RUKH_DEVICE Strips<float, kCount, kBatch> widen_as(rocsparse_datatype type,
                                                   const Gathered<Half, kCount, kBatch>& halves) {
    if (type == rocsparse_datatype_f16_r) {
        return halves.strips();
    }
    return halves.template strips<Bfloat16>();
}

/// Gathers from an operand that has the type Acc, or a 16-bit type that is widened to it.
template <class Acc, int kCount, int kBatch, class Edges, class At>
RUKH_DEVICE Strips<Acc, kCount, kBatch> gather(const GraphOperand& operand, const Edges& edges,
                                               At at) {
    if constexpr (std::is_same_v<Acc, float>) {
        if (operand.type != rocsparse_datatype_f32_r) {
            return widen_as(operand.type, Gathered<Half, kCount, kBatch>(operand.data, edges, at));
        }
    }
    return Gathered<Acc, kCount, kBatch>(operand.data, edges, at).strips();
}

}  // namespace rukh::gpu
