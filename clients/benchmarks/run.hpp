#pragma once

#include "benchmarks/result.hpp"

namespace rukh::bench {

client::Workload build_workload(rocsparse_handle handle, Options options);

/// Builds the case that the options describe, verifies it if they say so, and times it.
Result run_operation(rocsparse_handle handle, const Options& options);

/// Throws if the function does not exist, or lacks the comparison that the options ask for.
void require_operation(const Options& options);

std::string operation_names();

}  // namespace rukh::bench
