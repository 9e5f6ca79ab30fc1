#include "reference/base/expected.hpp"

#include <cmath>

namespace rukh::reference {
namespace {

double unit_roundoff(const TypeFacts& facts) {
    return 1 / static_cast<double>(int64_t{1} << facts.digits);
}

/// The first terms of its series save the call of std::expm1 for a short sum.
double growth(double x) {
    return x < 0x1p-12 ? x + x * x / 2 : std::expm1(x);
}

}  // namespace

// n roundings of unit roundoff u change a sum by at most ((1 + u)^n - 1) times the sum of its
// terms' absolute values. A term is rounded once for each real product in the sum, and at most
// four more times by alpha, beta and the reference itself. Storing a 16-bit value rounds again.
bool Expected::allows(Number actual, rocsparse_datatype type) const {
    const TypeFacts stored = facts_of(type);
    if (stored.integer) {
        return actual == rounded(type, static_cast<double>(std::fmod(value_.real(), 0x1p32L)));
    }
    const TypeFacts summed = facts_of(sum_type_of(type));
    const double roundings = static_cast<double>(terms_) * (summed.complex ? 2 : 1) + 4;
    double bound = growth(roundings * unit_roundoff(summed)) * magnitude_;
    bound += error_ * unit_roundoff(summed);
    if (stored.digits < summed.digits) {
        const double size = std::max(norm1(value()) + bound, std::ldexp(1.0, stored.min_exponent));
        bound += size * unit_roundoff(stored);
    }
    const auto close = [&](double got, long double wanted) {
        if (std::isnan(wanted)) {
            return std::isnan(got);
        }
        // A result at the edge of the type's range may also have become infinite.
        if (std::isinf(got) || std::isinf(wanted)) {
            const auto largest = static_cast<double>(wanted + std::copysign(bound, got));
            return got == wanted || (std::isfinite(wanted) && got == rounded(type, largest).real());
        }
        return std::abs(got - wanted) <= bound;
    };
    return close(actual.real(), value_.real()) &&
           (!stored.complex || close(actual.imag(), value_.imag()));
}

}  // namespace rukh::reference
