#pragma once

#include "core/context.hpp"

namespace rukh {

/// The scalar in another floating-point type, which must be complex if its own is. One in the back
/// end's memory is converted into the workspace.
Scalar converted(Context& context, const Scalar& scalar, rocsparse_datatype type);

/// The real part of a floating-point number on the host.
double real_part_at(const void* number, rocsparse_datatype type);

/// Sets item i of an array on the host, whose type is that of a real part of `type`.
void set_real_item(void* array, rocsparse_datatype type, int64_t i, double value);

}  // namespace rukh
