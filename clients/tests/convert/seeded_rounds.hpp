// Random problems for the routines that have the four typed forms.
#pragma once

#include "matrices/entries.hpp"
#include "tests/convert/conversion_support.hpp"
#include "tests/spgemm/spgemm_support.hpp"

namespace rukh::client {

/// Each round has its own seed, threads and pointer mode, and the next of the four types.
class InSeededRounds : public OnEachVariant {
protected:
    void expect_no_error(int rounds, const std::function<Error()>& error_of_round) {
        for (int round = 0; round < rounds; ++round) {
            if (takes(round)) {
                random = Random(first_seed() + round);
                randomise(handle, random);
                type = kTypedTypes[round / 3 % 4];
                ASSERT_EQ(error_of_round(), std::nullopt) << "round " << round;
            }
        }
    }

    rocsparse_index_base any_base() {
        return random.one_in(2) ? kBase0 : kBase1;
    }

    /// It is sorted, and has 32-bit indices.
    SparseLayout any_layout(rocsparse_format format) {
        return {.type = type,
                .format = format,
                .base = any_base(),
                .block_dim = random.pick<int64_t>({1, 2, 2, 3, 4, 5, 9}),
                .block_direction =
                    random.one_in(2) ? rocsparse_direction_row : rocsparse_direction_column};
    }

    /// It has no duplicates. It may have no rows, no columns, no entries, or a hub.
    Matrix any_matrix() {
        const int64_t rows = random_extent(random);
        return any_matrix(rows, random_extent(random));
    }

    Matrix any_matrix(int64_t rows, int64_t cols) {
        return sorted_and_summed(random_term(random, rows, cols));
    }

    Random random{0};
    rocsparse_datatype type = kF32;
};

}  // namespace rukh::client
