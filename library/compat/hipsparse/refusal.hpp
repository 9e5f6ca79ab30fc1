// How a refusal, the layer's own or rocSPARSE's, reaches the caller.
#pragma once

#include <string>

#include "hipsparse/hipsparse.h"
#include "rukh/rukh.h"

namespace rukh::hipsparse {

struct Refusal {
    hipsparseStatus_t status;
    std::string reason;  ///< It is empty if rukh_last_error() has it already.
};

/// It throws a Refusal unless the call succeeded.
void require(rocsparse_status status);

template <class T>
T* required(const char* name, T* pointer) {
    if (pointer == nullptr) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, std::string(name) + " is null"};
    }
    return pointer;
}

/// Turns the exception in flight into a status and the thread's last error.
hipsparseStatus_t refuse(const char* function) noexcept;

/// Runs `body`; no exception gets past.
template <class Body>
hipsparseStatus_t guarded(const char* function, Body body) noexcept {
    try {
        body();
        return HIPSPARSE_STATUS_SUCCESS;
    } catch (...) {
        return refuse(function);
    }
}

}  // namespace rukh::hipsparse
