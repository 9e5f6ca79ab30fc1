// Tridiagonal and pentadiagonal systems.
#pragma once

#include "common/staged_case.hpp"
#include "common/typed_call.hpp"

namespace rukh::client {

enum class BandedCall { gtsv, no_pivot, strided_batch, interleaved_batch, gpsv };

enum class BandKind {
    dominant,   ///< The diagonal outweighs the rest of its row and of its column.
    definite,   ///< The second difference, whose condition grows with the square of its size.
    exchanged,  ///< A dominant one's large elements change places, and leave zeros on the diagonal.
    uniform     ///< No element is larger than the others.
};

struct BandedOptions {
    BandedCall call = BandedCall::gtsv;
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    int64_t m = 4;
    int64_t systems = 1;
    BandKind kind = BandKind::dominant;
    int alg = 0;          ///< This is for the interleaved calls.
    int64_t padding = 0;  ///< Added to the least leading dimension or stride.
    uint64_t seed = 1;

    bool is_interleaved() const {
        return call == BandedCall::interleaved_batch || call == BandedCall::gpsv;
    }

    bool shares_matrix() const {
        return call == BandedCall::gtsv || call == BandedCall::no_pivot;
    }

    bool pivots() const {
        const bool is_thomas = alg == rocsparse_gtsv_interleaved_alg_thomas;
        return call == BandedCall::gtsv || call == BandedCall::gpsv ||
               (call == BandedCall::interleaved_batch && !is_thomas);
    }
};

/// The elements of the diagonals that lie outside the matrix are NaN.
class BandedCase final : public StagedCase {
public:
    BandedCase(rocsparse_handle handle, const BandedOptions& options);

    rocsparse_status call(rukh_stage stage, size_t* size, void* scratch) const override;
    void recreate_descriptors() override {}
    void restore() override;

    BandedOptions options;
    std::vector<DenseOperand> diagonals;  ///< From the lowest on, with a column for each matrix.
    DenseOperand x;

private:
    Error compare() const override;
    void shape_matrix(int64_t matrix);
    reference::Dense band_of(int64_t matrix) const;
};

}  // namespace rukh::client
