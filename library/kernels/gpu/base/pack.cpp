#include "kernels/gpu/base/pack.hpp"

#include "core/datatypes.hpp"
#include "kernels/gpu/arch/tuning.hpp"

namespace rukh::gpu {

/// Transposes squares in shared memory, so that both the loads and the stores are contiguous.
template <class T, class Acc>
struct PackKernel {
    static constexpr int kThreads = Tuning::kPackThreads;
    static constexpr int kTile = Tuning::kPackTile;

    struct Shared {
        T square[kTile][kTile + 1];  // The odd length spreads a column over the banks.
    };

    DenseView from;
    DenseView to;
    Scalar alpha;

    RUKH_DEVICE void operator()(Shared& shared) const {
        if (read<Acc>(alpha) == Acc{}) {
            return;
        }
        const int64_t across = divide_up(from.cols, kTile);
        const int64_t squares = across * divide_up(from.rows, kTile);
        for (int64_t batch = block_y(); batch < from.batches; batch += grid_y()) {
            for (int64_t square = block_x(); square < squares; square += grid_x()) {
                transpose(shared, batch, square / across * kTile, square % across * kTile);
            }
        }
    }

    RUKH_DEVICE void transpose(Shared& shared, int64_t batch, int64_t row, int64_t col) const {
        constexpr int kLines = kThreads / kTile;
        const int fast = thread_index() % kTile;
        const int slow = thread_index() / kTile;
        const T* source = pointer<const T>(from.data) + batch * from.batch_stride;
        T* target = pointer<T>(to.data) + batch * to.batch_stride;
        RUKH_UNROLL
        for (int step = 0; step < kTile; step += kLines) {
            const int j = slow + step;
            if (row + fast < from.rows && col + j < from.cols) {
                shared.square[j][fast] = source[(col + j) * from.col_stride + row + fast];
            }
        }
        sync_block();
        RUKH_UNROLL
        for (int step = 0; step < kTile; step += kLines) {
            const int i = slow + step;
            if (row + i < from.rows && col + fast < from.cols) {
                target[(row + i) * to.row_stride + col + fast] = shared.square[fast][i];
            }
        }
        sync_block();
    }
};

namespace {

int64_t packed_stride(const DenseView& matrix) {
    return round_up(matrix.cols, 16 / describe(matrix.type).size);
}

}  // namespace

bool has_vector_strides(const DenseView& matrix, int bytes) {
    const int size = describe(matrix.type).size;
    return matrix.has_contiguous_rows() && matrix.cols * size >= bytes &&
           matrix.row_stride * size % bytes == 0 && matrix.batch_stride * size % bytes == 0;
}

bool allows_vectors(const DenseView& matrix, int bytes) {
    return has_vector_strides(matrix, bytes) && matrix.data.gap_to(bytes) == 0;
}

Address reserve_packed(const DenseView& matrix, Workspace& workspace) {
    const int64_t elements =
        checked_size("the buffer", matrix.batches * matrix.rows, packed_stride(matrix));
    return workspace.take(elements, describe(matrix.type).size);
}

DenseView pack(const Queue& queue, const DenseView& matrix, const Scalar& alpha, Address buffer) {
    DenseView packed = matrix;
    packed.data = buffer;
    packed.row_stride = packed_stride(matrix);
    packed.col_stride = 1;
    packed.batch_stride = matrix.batches > 1 ? matrix.rows * packed.row_stride : 0;
    const int64_t squares =
        divide_up(matrix.rows, Tuning::kPackTile) * divide_up(matrix.cols, Tuning::kPackTile);
    visit_product(matrix.type, alpha.type, [&]<class T, class Acc>() {
        launch(queue, grid_for(queue, squares, matrix.batches),
               PackKernel<T, Acc>{matrix, packed, alpha});
    });
    return packed;
}

}  // namespace rukh::gpu
