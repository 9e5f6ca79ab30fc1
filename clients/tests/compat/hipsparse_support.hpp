// What the tests of the hipSPARSE layer share.
#pragma once

#include <hipsparse/hipsparse.h>

#include "tests/support/support.hpp"

/// As RUKH_TYPED, for the forms of hipSPARSE.
#define HIP_TYPED(name) \
    Forms<hipsparseS##name, hipsparseD##name, hipsparseC##name, hipsparseZ##name>()

namespace rukh::client {

inline constexpr auto kDone = HIPSPARSE_STATUS_SUCCESS;
inline constexpr auto kBadValue = HIPSPARSE_STATUS_INVALID_VALUE;
inline constexpr auto kNotSupported = HIPSPARSE_STATUS_NOT_SUPPORTED;
inline constexpr auto kAsIs = HIPSPARSE_OPERATION_NON_TRANSPOSE;

inline void check(hipsparseStatus_t status) {
    if (status != kDone) {
        throw std::runtime_error(rukh_last_error());
    }
}

inline testing::AssertionResult refused(hipsparseStatus_t status, hipsparseStatus_t wanted,
                                        const std::string& words) {
    if (status != wanted) {
        return testing::AssertionFailure()
               << hipsparseGetErrorName(status) << ": " << rukh_last_error();
    }
    return refused(kSuccess, kSuccess, words);
}

inline hipsparseOperation_t hip_operation(rocsparse_operation op) {
    return static_cast<hipsparseOperation_t>(op - kNone);
}

/// Of a floating-point type.
inline hipDataType hip_type(rocsparse_datatype type) {
    switch (type) {
    case kF16:
        return HIP_R_16F;
#if HIP_VERSION_MAJOR >= 6
    case kBf16:
        return HIP_R_16BF;
#endif
    case kF64:
        return HIP_R_64F;
    case kC32:
        return HIP_C_32F;
    case kC64:
        return HIP_C_64F;
    default:
        return HIP_R_32F;
    }
}

}  // namespace rukh::client
