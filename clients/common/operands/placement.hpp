#pragma once

#include <cstddef>

namespace rukh::client {

/// A source of memory that the host can reach, for callers that care where arrays lie.
struct Placement {
    void* (*allocate)(size_t);
    void (*release)(void*);
};

/// Unless it is null, each new Buffer comes from it, and not from the back end.
inline const Placement* placement = nullptr;

}  // namespace rukh::client
