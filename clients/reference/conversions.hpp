// Conversions, on a matrix that is only a list of its stored elements.
#pragma once

#include "reference/base/operands.hpp"

namespace rukh::reference {

struct Triplet {
    int64_t row;
    int64_t col;
    Number value;
};

using Triplets = std::vector<Triplet>;
using Integers = std::vector<int64_t>;

Triplets triplets_of(const std::vector<Entry>& entries, const Values& values);

/// The elements that are not 0, by rows.
Triplets nonzeros_of(const Dense& dense);

/// Duplicates add up in their order, in the type of the sums of `type`.
Dense dense_of(const Triplets& triplets, int64_t rows, int64_t cols, rocsparse_datatype type);

Triplets leading_part(Triplets triplets, int64_t rows, int64_t cols);
Triplets larger_than(Triplets triplets, double magnitude);
Triplets triangle_of(Triplets triplets, rocsparse_fill_mode fill, rocsparse_diag_type diagonal);

/// The magnitude at this percentage of the ascending order, or 0 if there is none. The position is
/// computed in `type`.
double percentile(const Triplets& triplets, double percentage, rocsparse_datatype type);

/// The first `width` triplets of each row, and the others. They must be grouped by rows.
std::pair<Triplets, Triplets> split_rows(const Triplets& triplets, int64_t width);

/// The order in which a conversion leaves them. Where it need not sort, it only groups.
Triplets in_converted_order(Triplets triplets, rocsparse_format from, rocsparse_format to);

/// The positions of the pairs (first, second) after a stable sort.
Integers sorted_order(const Integers& first, const Integers& second);

Integers offsets_of(const Integers& rows, int64_t row_count, int base);

/// Any format but Blocked-ELL. The shape counts elements, in whole blocks.
struct Storage {
    int64_t rows;
    int64_t cols;
    rocsparse_format format;
    rocsparse_datatype type;
    int base;
    int64_t block_dim;
    int64_t col_block_dim;
    rocsparse_direction block_direction;
};

struct StoredArrays {
    Integers major;  ///< Offsets, COO's rows or COO-AoS's pairs.
    Integers minor;
    std::vector<Number> values;
};

/// Unless they become coordinates or blocks, the triplets must be grouped as the format is.
StoredArrays stored_arrays(const Triplets& triplets, const Storage& storage);

}  // namespace rukh::reference
