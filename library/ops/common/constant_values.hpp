// The third level of trust, at which plans may hold copies of a matrix's values.
#pragma once

#include "core/handle.hpp"
#include "core/plans/plan_store.hpp"

namespace rukh {

/// For a preprocess. It notes in the store what the values are now, which makes every copy of other
/// values stale. The id is unknown unless this handle may copy them.
ValuesId identify_values(const _rocsparse_handle& handle, PlanStore& store,
                         const SparseView& matrix);

/// For a compute. The id is unknown in a capture, since a graph would keep its copy for ever. Under
/// RUKH_CHECK it refuses values that have changed.
ValuesId promised_values(const _rocsparse_handle& handle, const PlanStore& store,
                         const SparseView& matrix);

}  // namespace rukh
