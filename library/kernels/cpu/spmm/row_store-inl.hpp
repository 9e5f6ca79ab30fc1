// A strip of SpMM's sums in registers. Included once for each instruction set.
#if defined(RUKH_ROW_STORE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RUKH_ROW_STORE_INL_HPP
#undef RUKH_ROW_STORE_INL_HPP
#else
#define RUKH_ROW_STORE_INL_HPP
#endif

#include "kernels/cpu/base/caches.hpp"
#include "kernels/cpu/base/vectors-inl.hpp"
#include "kernels/cpu/spmm/row_sums.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {

/// The last vector begins at lane `last`, and overlaps the one before it as far as the width needs.
/// So there is no tail.
template <class D, int kVectors>
class RowStore {
    using Lane = hn::TFromD<D>;

public:
    HWY_INLINE RowStore(const Target& target, int64_t last)
        : alpha_(hn::Set(D(), lane_of<Lane>(target.alpha))),
          beta_(hn::Set(D(), lane_of<Lane>(target.beta))),
          data_(target.data),
          stride_(target.stride),
          last_(last),
          mode_(target.beta != 0 ? Mode::adding
                : target.streams ? Mode::streaming
                                 : Mode::storing) {}

    HWY_INLINE int64_t place(int v) const {
        return v + 1 < kVectors ? v * hn::MaxLanes(D()) : last_;
    }

    HWY_INLINE void prefetch(int64_t row) const {
        if (mode_ != Mode::streaming) {
            prefetch_row(data_ + row * stride_, kVectors * kBytesOf<D>, false);
        }
    }

    /// All old values are loaded before any is stored, because of the overlap.
    HWY_INLINE void store(hn::Vec<D>* sums, int64_t row) const {
        const D d;
        auto* out = reinterpret_cast<Lane*>(data_ + row * stride_);
#pragma GCC unroll 16
        for (int v = 0; v < kVectors; ++v) {
            sums[v] = hn::Mul(alpha_, sums[v]);
        }
        if (mode_ == Mode::adding) {
#pragma GCC unroll 16
            for (int v = 0; v < kVectors; ++v) {
                sums[v] = multiply_add(beta_, hn::LoadU(d, out + place(v)), sums[v]);
            }
        } else if constexpr (kBytesOf<D> >= 32 && !std::is_integral_v<Lane>) {
            if (mode_ == Mode::streaming) {
#pragma GCC unroll 16
                for (int v = 0; v < kVectors; ++v) {
                    hn::Stream(sums[v], d, out + v * hn::MaxLanes(d));
                }
                return;
            }
        }
#pragma GCC unroll 16
        for (int v = 0; v < kVectors; ++v) {
            hn::StoreU(sums[v], d, out + place(v));
        }
    }

private:
    enum class Mode { storing, adding, streaming };

    hn::Vec<D> alpha_;
    hn::Vec<D> beta_;
    char* data_;
    int64_t stride_;
    int64_t last_;
    Mode mode_;
};

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
