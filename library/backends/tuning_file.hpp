#pragma once

#include <string_view>
#include <vector>

#include "core/tuning_table.hpp"

namespace rukh {

/// All settings of the GPU kernels.
std::vector<const Setting*> gpu_settings();

/// Reads one architecture's values from a table in JSON. It refuses a fault anywhere in the text,
/// and calls that `source` in the reason.
TuningTable parse_tuning(std::string_view source, std::string_view text,
                         std::string_view architecture);

}  // namespace rukh
