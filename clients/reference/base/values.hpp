// Arrays of any datatype, read and written as wide complex numbers.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "rocsparse/rocsparse-types.h"

namespace rukh::reference {

/// Holds a value of every datatype exactly, but for an i64 beyond 2^53.
using Number = std::complex<double>;

struct TypeFacts {
    size_t size;
    bool complex;
    int digits;        ///< Bits of precision, the hidden one included.
    int min_exponent;  ///< The least normal number is 2 to this power.
    bool integer = false;
};

TypeFacts facts_of(rocsparse_datatype type);

/// The type in which the library promises to add up values of `type`.
rocsparse_datatype sum_type_of(rocsparse_datatype type);

/// The nearest value of the type. A real type drops the imaginary part. An integer type
/// wraps, and has for NaN a large value that shows in any sum.
Number rounded(rocsparse_datatype type, Number value);

class Values {
public:
    Values(rocsparse_datatype type, int64_t count, Number fill);

    Number get(int64_t i) const;
    void set(int64_t i, Number value);

    /// For i32 and i64, over their whole range.
    int64_t get_integer(int64_t i) const;
    void set_integer(int64_t i, int64_t value);

    int64_t count() const {
        return static_cast<int64_t>(bytes.size() / facts_of(type).size);
    }

    rocsparse_datatype type;
    std::vector<std::byte> bytes;
};

}  // namespace rukh::reference
