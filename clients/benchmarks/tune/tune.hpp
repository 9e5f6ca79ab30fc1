#pragma once

#include "benchmarks/options.hpp"

namespace rukh::bench {

/// Times the values of the GPU's settings, and writes the fastest to the options' tuning file.
/// Throws if any gives a wrong result.
void tune(const Options& options);

}  // namespace rukh::bench
