// A few numbers side by side in registers, and sums of their products. Included once for each
// instruction set.
#if defined(RUKH_PACK_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RUKH_PACK_INL_HPP
#undef RUKH_PACK_INL_HPP
#else
#define RUKH_PACK_INL_HPP
#endif

#include <array>
#include <bit>

#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {

/// Reads indices two at a time, which leaves more loads for what they point to.
template <class Index, int kCount>
HWY_INLINE std::array<size_t, kCount> load_indices(const void* from) {
    static_assert(std::endian::native == std::endian::little);
    using Pair = hwy::UnsignedFromSize<2 * sizeof(Index)>;
    std::array<size_t, kCount> indices;
#pragma GCC unroll 4
    for (int i = 0; i < kCount; i += 2) {
        Pair pair;
        std::memcpy(&pair, static_cast<const char*>(from) + i * sizeof(Index), sizeof pair);
        indices[i] = static_cast<Index>(pair);
        indices[i + 1] = pair >> (8 * sizeof(Index));
    }
    return indices;
}

/// `kCount` numbers of T, in as many vectors as they need. A complex number takes two lanes.
template <class T, int kCount>
struct Pack {
    using Lane = PartOf<T>;
    using D = hn::CappedTag<Lane, kCount * sizeof(T) / sizeof(Lane)>;
    static constexpr int kInVector = kBytesOf<D> / sizeof(T);
    static constexpr int kVectors = kCount / kInVector;

    /// Vector v is `make(v)`.
    template <class Make>
    static HWY_INLINE Pack of(Make make) {
        Pack pack;
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
            pack.vectors[v] = make(v);
        }
        return pack;
    }

    static HWY_INLINE Pack zero() {
        return of([](int /*v*/) HWY_ATTR { return hn::Zero(D()); });
    }

    static HWY_INLINE Pack all(T number) {
        return of([&](int /*v*/) HWY_ATTR {
            if constexpr (is_complex<T>) {
                return hn::OddEven(hn::Set(D(), number.im), hn::Set(D(), number.re));
            } else {
                return hn::Set(D(), number);
            }
        });
    }

    static HWY_INLINE Pack load(const T* from) {
        return of([&](int v) HWY_ATTR {
            return hn::LoadU(D(), reinterpret_cast<const Lane*>(from + v * kInVector));
        });
    }

    /// The vectors are filled by hand, since gather instructions are slow on many processors.
    template <class In>
    static HWY_INLINE Pack gather(const In* from, const std::array<size_t, kCount>& indices) {
        return of([&](int v) HWY_ATTR { return fill(D(), from, &indices[v * kInVector]); });
    }

    HWY_INLINE Pack in_registers() const {
        return of([&](int v) HWY_ATTR { return in_register(vectors[v]); });
    }

    HWY_INLINE void store(T* to) const {
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
            hn::StoreU(vectors[v], D(), reinterpret_cast<Lane*>(to + v * kInVector));
        }
    }

    /// The numbers before the last `count` become 0, whatever they were.
    HWY_INLINE Pack last(int64_t count) const {
        const Pack mask = load(reinterpret_cast<const T*>(kZerosThenOnes.data()) + count);
        return of([&](int v) HWY_ATTR { return hn::And(mask.vectors[v], vectors[v]); });
    }

    HWY_INLINE Pack operator+(const Pack& other) const {
        return of([&](int v) HWY_ATTR { return hn::Add(vectors[v], other.vectors[v]); });
    }

    HWY_INLINE T total() const {
        auto sum = vectors[0];
#pragma GCC unroll 8
        for (int v = 1; v < kVectors; ++v) {
            sum = hn::Add(sum, vectors[v]);
        }
        return total_of(D(), sum);
    }

    hn::Vec<D> vectors[kVectors];

private:
    alignas(64) static constexpr auto kZerosThenOnes = [] {
        std::array<uint8_t, 2 * kCount * sizeof(T)> bytes{};
        std::fill(bytes.begin() + bytes.size() / 2, bytes.end(), 0xff);
        return bytes;
    }();

    template <class Part, class In>
    static HWY_INLINE hn::Vec<Part> fill(Part d, const In* from, const size_t* indices) {
        if constexpr (kBytesOf < Part >> 16) {
            const hn::Half<Part> half;
            return hn::Combine(d, fill(half, from, indices + kBytesOf<Part> / sizeof(T) / 2),
                               fill(half, from, indices));
        } else if constexpr (sizeof(T) == 16) {
            return hn::LoadU(d, &from[indices[0]].re);
        } else {
            // Only a vector of the compiler's own is filled by loads that insert.
            using Word = std::conditional_t<is_complex<T>, double, T>;
            using Block [[gnu::vector_size(16)]] = Word;
            const auto word = [&](int i) {
                return std::bit_cast<Word>(convert<T>(from[indices[i]]));
            };
            Block block;
            if constexpr (sizeof(T) == 8) {
                block = Block{word(0), word(1)};
            } else {
                block = Block{word(0), word(1), word(2), word(3)};
            }
            return hn::LoadU(d, std::bit_cast<std::array<Lane, 16 / sizeof(Lane)>>(block).data());
        }
    }

    template <class Part>
    static HWY_INLINE T total_of(Part d, hn::Vec<Part> sums) {
        if constexpr (sizeof(T) < kBytesOf<Part>) {
            const hn::Half<Part> half;
            return total_of(half, hn::Add(hn::LowerHalf(half, sums), hn::UpperHalf(half, sums)));
        } else {
            std::array<Lane, is_complex<T> ? 2 : 1> parts;
            hn::StoreU(sums, d, parts.data());
            return std::bit_cast<T>(parts);
        }
    }
};

/// The sums of a * x, number by number. Complex ones keep the four products of the parts apart.
template <class T, int kCount>
class ProductSums {
    using Numbers = Pack<T, kCount>;
    using D = typename Numbers::D;

public:
    HWY_INLINE ProductSums() : straight_(Numbers::zero()), crossed_(Numbers::zero()) {}

    HWY_INLINE void add(const Numbers& a, const Numbers& x) {
#pragma GCC unroll 8
        for (int v = 0; v < Numbers::kVectors; ++v) {
            const auto own = is_complex<T> ? in_register(a.vectors[v]) : a.vectors[v];
            straight_.vectors[v] = multiply_add(own, x.vectors[v], straight_.vectors[v]);
            if constexpr (is_complex<T>) {
                crossed_.vectors[v] =
                    hn::MulAdd(own, hn::Reverse2(D(), x.vectors[v]), crossed_.vectors[v]);
            }
        }
    }

    HWY_INLINE void add(const ProductSums& other) {
        straight_ = straight_ + other.straight_;
        crossed_ = crossed_ + other.crossed_;
    }

    /// With `conjugate`, the sums are those of conj(a) * x.
    HWY_INLINE Numbers sums(bool conjugate = false) const {
        if constexpr (is_complex<T>) {
            const auto sign = hn::Set(D(), conjugate ? 1 : -1);
            return Numbers::of([&](int v) HWY_ATTR {
                const auto firsts =
                    hn::OddEven(hn::Reverse2(D(), crossed_.vectors[v]), straight_.vectors[v]);
                const auto seconds = hn::OddEven(hn::Neg(crossed_.vectors[v]),
                                                 hn::Reverse2(D(), straight_.vectors[v]));
                return hn::MulAdd(sign, seconds, firsts);
            });
        } else {
            return straight_;
        }
    }

private:
    Numbers straight_;  ///< This has re * re and im * im,
    Numbers crossed_;   ///< and this re * im and im * re.
};

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
