#pragma once

#include "core/handle.hpp"
#include "core/pattern_cache.hpp"
#include "core/problems.hpp"
#include "ops/steps.hpp"

namespace rukh {

/// The normal form of a @ b sampled on c, where a is m x k and b is k x n. Scalars are left zero.
SddmmProblem sddmm_problem(const DenseView& a, const DenseView& b, const SparseView& c);

int64_t sddmm_buffer_size(const _rocsparse_handle& handle, const SddmmProblem& problem,
                          PatternCache& cache);

void sddmm_preprocess(const _rocsparse_handle& handle, const SddmmProblem& problem,
                      PatternCache& cache);

void sddmm(const _rocsparse_handle& handle, SddmmProblem problem, PatternCache& cache,
           Address buffer);

/// The same as a step of a larger operation, whose buffer it shares. It has no plan.
void sddmm_step(Steps& steps, const SddmmProblem& problem);

}  // namespace rukh
