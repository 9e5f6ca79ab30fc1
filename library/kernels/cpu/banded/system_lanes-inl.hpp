// Banded systems side by side, one in each lane of a vector. Included once for each instruction
// set.
#if defined(RUKH_SYSTEM_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RUKH_SYSTEM_LANES_INL_HPP
#undef RUKH_SYSTEM_LANES_INL_HPP
#else
#define RUKH_SYSTEM_LANES_INL_HPP
#endif

#include "core/problems/banded.hpp"
#include "kernels/common/access.hpp"
#include "kernels/cpu/base/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {

/// Complex numbers with a vector for each part.
template <class Vector>
struct ComplexLanes {
    Vector re;
    Vector im;

    HWY_INLINE ComplexLanes operator-(const ComplexLanes& b) const {
        return {re - b.re, im - b.im};
    }

    HWY_INLINE ComplexLanes operator*(const ComplexLanes& b) const {
        return {hn::NegMulAdd(im, b.im, re * b.re), hn::MulAdd(im, b.re, re * b.im)};
    }

    /// Smith's method, as in complex_math.hpp.
    HWY_INLINE ComplexLanes operator/(const ComplexLanes& b) const {
        const auto rotates = hn::Lt(hn::Abs(b.re), hn::Abs(b.im));
        const Vector large = hn::IfThenElse(rotates, b.im, b.re);
        const Vector small = hn::IfThenElse(rotates, hn::Neg(b.re), b.im);
        const Vector first = hn::IfThenElse(rotates, im, re);
        const Vector second = hn::IfThenElse(rotates, hn::Neg(re), im);
        const Vector ratio = small / large;
        const Vector divisor = hn::MulAdd(small, ratio, large);
        return {hn::MulAdd(second, ratio, first) / divisor,
                hn::NegMulAdd(first, ratio, second) / divisor};
    }
};

/// The System of a BandSolver. It works on a copy in which a row is a vector for each diagonal and
/// one for x. U takes the place of the diagonals.
template <class T>
class SystemLanes {
    using Real = PartOf<T>;
    using D = hn::ScalableTag<Real>;
    using Vector = hn::Vec<D>;
    using Mask = hn::Mask<D>;

public:
    using Value = std::conditional_t<is_complex<T>, ComplexLanes<Vector>, Vector>;
    static constexpr int kLanes = hn::MaxLanes(D());

    SystemLanes(Real* copy, int diagonals) : copy_(copy), diagonals_(diagonals) {}

    /// Lanes beyond the last system repeat it.
    void pack(const BandedProblem& problem, EntryRange systems) const {
        const DenseView& x = problem.x;
        for (int64_t first = 0; first < x.rows; first += kRowsAtOnce) {
            const EntryRange rows{first, std::min(first + kRowsAtOnce, x.rows)};
            for (int slot = 0; slot <= diagonals_; ++slot) {
                const bool is_x = slot == diagonals_;
                const int64_t stride = is_x ? x.col_stride : problem.matrix_stride;
                const T* from = pointer<const T>(is_x ? x.data : problem.diagonals[slot]);
                pack_rows(from + systems.begin * stride, x.row_stride, stride,
                          systems.end - systems.begin, rows, slot);
            }
        }
    }

    void unpack(const DenseView& x, EntryRange systems) const {
        const int64_t count = systems.end - systems.begin;
        T* to = pointer<T>(x.data) + systems.begin * x.col_stride;
        const int64_t row_stride = x.row_stride;
        const int64_t stride = x.col_stride;
        for (int64_t first = 0; first < x.rows; first += kRowsAtOnce) {
            const int64_t end = std::min(first + kRowsAtOnce, x.rows);
            if (stride == 1 && count == kLanes) {
                for (int64_t row = first; row < end; ++row) {
                    store_adjacent(this->x(row), to + row * row_stride);
                }
                continue;
            }
            for (int64_t lane = 0; lane < count; ++lane) {
                for (int64_t row = first; row < end; ++row) {
                    to[lane * stride + row * row_stride] = get(place(row, diagonals_), lane);
                }
            }
        }
    }

    static HWY_INLINE Value number(int value) {
        return all(from_integer<T>(value));
    }

    static HWY_INLINE Mask is_larger(const Value& a, const Value& b) {
        if constexpr (is_complex<T>) {
            return hn::Gt(hn::Abs(a.re) + hn::Abs(a.im), hn::Abs(b.re) + hn::Abs(b.im));
        } else {
            return hn::Gt(hn::Abs(a), hn::Abs(b));
        }
    }

    static HWY_INLINE Value choose(Mask condition, const Value& a, const Value& b) {
        if constexpr (is_complex<T>) {
            return {hn::IfThenElse(condition, a.re, b.re), hn::IfThenElse(condition, a.im, b.im)};
        } else {
            return hn::IfThenElse(condition, a, b);
        }
    }

    HWY_INLINE Value element(int64_t row, int slot) const {
        if constexpr (is_complex<T>) {
            return {hn::Load(D(), place(row, slot)), hn::Load(D(), place(row, slot) + kLanes)};
        } else {
            return hn::Load(D(), place(row, slot));
        }
    }

    HWY_INLINE Value upper(int64_t row, int j) const {
        return element(row, j);
    }

    HWY_INLINE void set_upper(int64_t row, int j, const Value& value) const {
        store(value, place(row, j));
    }

    HWY_INLINE Value x(int64_t row) const {
        return element(row, diagonals_);
    }

    HWY_INLINE void set_x(int64_t row, const Value& value) const {
        store(value, place(row, diagonals_));
    }

private:
    /// So many rows of the copy stay in L1 while each system adds its lane.
    static constexpr int64_t kRowsAtOnce = 32;

    HWY_INLINE Real* place(int64_t row, int slot) const {
        return copy_ + (row * (diagonals_ + 1) + slot) * kLanes * (is_complex<T> ? 2 : 1);
    }

    void pack_rows(const T* from, int64_t row_stride, int64_t stride, int64_t count,
                   EntryRange rows, int slot) const {
        if (stride == 0 || (stride == 1 && count == kLanes)) {
            for (int64_t row = rows.begin; row < rows.end; ++row) {
                const T* first = from + row * row_stride;
                store(stride == 0 ? all(*first) : load_adjacent(first), place(row, slot));
            }
            return;
        }
        for (int64_t lane = 0; lane < kLanes; ++lane) {
            const T* system = from + std::min(lane, count - 1) * stride;
            for (int64_t row = rows.begin; row < rows.end; ++row) {
                set(place(row, slot), lane, system[row * row_stride]);
            }
        }
    }

    static HWY_INLINE Value all(T value) {
        if constexpr (is_complex<T>) {
            return {hn::Set(D(), value.re), hn::Set(D(), value.im)};
        } else {
            return hn::Set(D(), value);
        }
    }

    static HWY_INLINE T get(const Real* place, int64_t lane) {
        if constexpr (is_complex<T>) {
            return {place[lane], place[kLanes + lane]};
        } else {
            return place[lane];
        }
    }

    static HWY_INLINE void set(Real* place, int64_t lane, T value) {
        if constexpr (is_complex<T>) {
            place[lane] = value.re;
            place[kLanes + lane] = value.im;
        } else {
            place[lane] = value;
        }
    }

    static HWY_INLINE void store(const Value& value, Real* place) {
        if constexpr (is_complex<T>) {
            hn::Store(value.re, D(), place);
            hn::Store(value.im, D(), place + kLanes);
        } else {
            hn::Store(value, D(), place);
        }
    }

    static HWY_INLINE Value load_adjacent(const T* from) {
        if constexpr (is_complex<T>) {
            Value value;
            hn::LoadInterleaved2(D(), &from->re, value.re, value.im);
            return value;
        } else {
            return hn::LoadU(D(), from);
        }
    }

    static HWY_INLINE void store_adjacent(const Value& value, T* to) {
        if constexpr (is_complex<T>) {
            hn::StoreInterleaved2(value.re, value.im, D(), &to->re);
        } else {
            hn::StoreU(value, D(), to);
        }
    }

    Real* copy_;
    int diagonals_;
};

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
