#pragma once

#include <cstdio>
#include <cstdlib>

namespace rukh::fuzz {

/// Aborts, which makes libFuzzer save the input.
inline void require(bool holds, const char* claim, const char* detail = "") {
    if (!holds) {
        std::fprintf(stderr, "It is not true that %s. %s\n", claim, detail);
        std::abort();
    }
}

}  // namespace rukh::fuzz
