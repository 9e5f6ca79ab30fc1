// These tables map hipSPARSE's enumerators to rocSPARSE's.
#pragma once

#include <span>

#include "compat/hipsparse/refusal.hpp"

namespace rukh::hipsparse {

struct Counterparts {
    int hip;
    int roc;
};

/// This marks a valid enumerator that Rukh does not support.
inline constexpr int kNoCounterpart = -1;

struct Enumeration {
    const char* name;
    std::span<const Counterparts> values;

    /// Each throws a Refusal for a value that has no counterpart.
    int to_roc(int hip) const;
    int to_hip(int roc) const;
};

// The argument only chooses the overload.
Enumeration enumeration_of(hipDataType /*unused*/);
Enumeration enumeration_of(hipsparseOperation_t /*unused*/);
Enumeration enumeration_of(hipsparseOrder_t /*unused*/);
Enumeration enumeration_of(hipsparseFormat_t /*unused*/);
Enumeration enumeration_of(hipsparseSpMatAttribute_t /*unused*/);
Enumeration enumeration_of(hipsparseSpMVAlg_t /*unused*/);
Enumeration enumeration_of(hipsparseSpMMAlg_t /*unused*/);
Enumeration enumeration_of(hipsparseSDDMMAlg_t /*unused*/);
Enumeration enumeration_of(hipsparseSpGEMMAlg_t /*unused*/);
Enumeration enumeration_of(hipsparseSpGEAMAlg_t /*unused*/);
Enumeration enumeration_of(hipsparseCsr2CscAlg_t /*unused*/);

/// The other enumerations agree in their numbers, which rocSPARSE checks.
template <class Hip>
concept Renumbered = requires(Hip value) {
    enumeration_of(value);
};

template <class Roc, class Hip>
Roc to_roc(Hip value) {
    if constexpr (Renumbered<Hip>) {
        return static_cast<Roc>(enumeration_of(value).to_roc(value));
    } else {
        return static_cast<Roc>(value);
    }
}

template <class Hip, class Roc>
Hip to_hip(Roc value) {
    if constexpr (Renumbered<Hip>) {
        return static_cast<Hip>(enumeration_of(Hip{}).to_hip(value));
    } else {
        return static_cast<Hip>(value);
    }
}

}  // namespace rukh::hipsparse
