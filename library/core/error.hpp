#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "rocsparse/rocsparse-types.h"

namespace rukh {

/// A refusal on its way to the C boundary, where it becomes a status and rukh_last_error().
class Error : public std::runtime_error {
public:
    Error(rocsparse_status status, const std::string& reason)
        : std::runtime_error(reason), status(status) {}

    rocsparse_status status;
};

template <class... Parts>
[[gnu::cold, gnu::noinline]] std::string concatenate(const Parts&... parts) {
    std::ostringstream text;
    text.imbue(std::locale::classic());  // The host program's locale may group digits.
    (text << ... << parts);
    return text.str();
}

template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param): literals decay, and so share instances.
[[noreturn, gnu::cold, gnu::noinline]] void fail(rocsparse_status status, Parts... reason) {
    throw Error(status, concatenate(reason...));
}

/// a * b + c for sizes; a result beyond 63 bits is refused as the size of `what`.
inline int64_t checked_size(const char* what, int64_t a, int64_t b, int64_t c = 0) {
    int64_t result = 0;
    if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result)) {
        fail(rocsparse_status_invalid_size, "the size of ", what, " overflows 64 bits (", a, " * ",
             b, " + ", c, ")");
    }
    return result;
}

}  // namespace rukh
