// A result in extended precision, with the error that rounding may add to it.
#pragma once

#include "reference/base/values.hpp"

namespace rukh::reference {

/// A sum of products, then scaled and added to an old value: the shape of every BLAS result.
class Expected {
public:
    void add_product(Number a, Number b) {
        const long double re = a.real();
        const long double im = a.imag();
        if (a.imag() == 0 && b.imag() == 0) {
            value_ += re * b.real();
        } else {
            value_ += Wide(re * b.real() - im * b.imag(), re * b.imag() + im * b.real());
        }
        magnitude_ += norm1(a) * norm1(b);
        ++terms_;
    }

    void scale(Number factor) {
        value_ *= Wide(factor);
        magnitude_ *= norm1(factor);
    }

    /// Scaling the divisor rounds as often as one more term would.
    void divide(Number divisor) {
        value_ /= Wide(divisor);
        magnitude_ *= static_cast<double>(norm1(divisor) / std::norm(Wide(divisor)));
        ++terms_;
    }

    /// Allows for the error of steps that are not products or additions.
    void add_roundings(int64_t count) {
        terms_ += count;
    }

    /// Allows for an absolute error of so many unit roundoffs in the final result.
    void add_error(double roundoffs) {
        error_ += roundoffs;
    }

    Number value() const {
        return Number(value_);
    }

    /// Whether `actual` can be this sum, added up in any order and stored as `type`. An
    /// integer must be the exact sum, wrapped.
    bool allows(Number actual, rocsparse_datatype type) const;

private:
    using Wide = std::complex<long double>;

    static double norm1(Number z) {
        return std::abs(z.real()) + std::abs(z.imag());
    }

    Wide value_ = 0;
    double magnitude_ = 0;  ///< The same sum over absolute values.
    int64_t terms_ = 0;
    double error_ = 0;
};

}  // namespace rukh::reference
