// Operands as the reference sees them: no formats, no strides.
#pragma once

#include "reference/base/values.hpp"

namespace rukh::reference {

struct Dense {
    int64_t rows;
    int64_t cols;
    std::vector<Number> by_rows;
};

struct Entry {
    int64_t row;
    int64_t col;
    int64_t position;  ///< In the array of values.
};

}  // namespace rukh::reference
