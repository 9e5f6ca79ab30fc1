#pragma once

#include "core/handle.hpp"

namespace rukh {

/// Gives a GPU handle the table in the file that RUKH_TUNING names, if any.
void load_tuning_file(_rocsparse_handle& handle);

}  // namespace rukh
