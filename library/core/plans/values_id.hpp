#pragma once

#include <cstdint>

namespace rukh {

/// The fingerprint of values that the caller holds constant. A kernel may use its copy of a
/// matrix's values only for a problem with the same id, and never with an unknown one.
enum class ValuesId : uint64_t { unknown };

}  // namespace rukh
