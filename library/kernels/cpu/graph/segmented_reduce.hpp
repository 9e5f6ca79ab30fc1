#pragma once

#include "core/backend.hpp"

namespace rukh::cpu {

enum class ReduceKernel { general, node_features, weighted_heads, leaky_relu };

int64_t segmented_reduce_workspace_size(const Queue& queue, const SegmentedReduceProblem& problem);

void segmented_reduce(const Queue& queue, const SegmentedReduceProblem& given, Address buffer);

}  // namespace rukh::cpu
