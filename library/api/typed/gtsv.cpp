// Tridiagonal and pentadiagonal systems.
#include "api/common/size_limit.hpp"
#include "api/typed/typed.hpp"
#include "core/overlap.hpp"

namespace rukh {
namespace {

using NamedArray = Named<const void*>;

/// Upstream's routines without pivoting take a null buffer up to so many rows.
constexpr int kMaxRowsWithoutBuffer = 512;

/// The systems of one call, with their arguments checked.
class BandedSystems {
public:
    enum class Order { shared_matrix, strided, interleaved };

    BandedSystems(rocsparse_datatype type, Order order, rocsparse_int m,
                  std::initializer_list<NamedArray> diagonals, NamedArray x, Named<int64_t> count,
                  Named<int64_t> stride) {
        const bool is_interleaved = order == Order::interleaved;
        problem_.half_width = static_cast<int>(diagonals.size()) / 2;
        check_at_least(rocsparse_status_invalid_size, ARG(m), problem_.half_width + 1);
        check(count);
        check_at_least(rocsparse_status_invalid_size, stride, is_interleaved ? count.value : m);
        bounded_size(x.name, is_interleaved ? m : count.value, stride.value);
        int number = 0;
        for (const NamedArray& diagonal : diagonals) {
            check_arrays(count.value > 0, diagonal);
            problem_.diagonals[number++] = Address(diagonal.value);
        }
        check_arrays(count.value > 0, x);
        problem_.x = {.data = Address(x.value),
                      .type = type,
                      .conjugate = false,
                      .rows = m,
                      .cols = count.value,
                      .row_stride = is_interleaved ? stride.value : 1,
                      .col_stride = is_interleaved ? 1 : stride.value,
                      .batches = 1,
                      .batch_stride = 0};
        problem_.matrix_stride = order == Order::shared_matrix ? 0 : problem_.x.col_stride;
    }

    void give_size(size_t* buffer_size) const {
        check(ARG(buffer_size));
        *buffer_size = problem_.x.cols > 0 ? kTokenBufferSize : 0;
    }

    void solve(const _rocsparse_handle& handle, bool pivots, bool needs_buffer,
               void* temp_buffer) const {
        if (problem_.x.cols == 0) {
            return;
        }
        check_arrays(needs_buffer, ARG(temp_buffer));
        check_diagonals_are_apart();
        BandedProblem problem = problem_;
        problem.pivots = pivots;
        compute(handle, {}, [&](Context& context) { context.run(context.select(problem)); });
    }

private:
    void check_diagonals_are_apart() const {
        DenseView diagonal = problem_.x;
        diagonal.cols = problem_.matrix_stride == 0 ? 1 : diagonal.cols;
        for (int number = 0; number <= 2 * problem_.half_width; ++number) {
            diagonal.data = problem_.diagonals[number];
            if (surely_overlap(tensor_of(diagonal), tensor_of(problem_.x))) {
                fail(rocsparse_status_invalid_pointer, "the solution overlaps a diagonal");
            }
        }
    }

    BandedProblem problem_{};
};

constexpr auto kSharedMatrix = BandedSystems::Order::shared_matrix;
constexpr auto kStrided = BandedSystems::Order::strided;
constexpr auto kInterleaved = BandedSystems::Order::interleaved;

}  // namespace

void typed::gtsv_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_datatype type,
                             rocsparse_int m, rocsparse_int n, const void* dl, const void* d,
                             const void* du, const void* B, rocsparse_int ldb,
                             size_t* buffer_size) {
    BandedSystems(type, kSharedMatrix, m, {ARG(dl), ARG(d), ARG(du)}, ARG(B), ARG(n), ARG(ldb))
        .give_size(buffer_size);
}

void typed::gtsv(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                 rocsparse_int n, const void* dl, const void* d, const void* du, void* B,
                 rocsparse_int ldb, void* temp_buffer) {
    BandedSystems(type, kSharedMatrix, m, {ARG(dl), ARG(d), ARG(du)}, ARG(B), ARG(n), ARG(ldb))
        .solve(handle, true, true, temp_buffer);
}

void typed::gtsv_no_pivot(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                          rocsparse_int n, const void* dl, const void* d, const void* du, void* B,
                          rocsparse_int ldb, void* temp_buffer) {
    BandedSystems(type, kSharedMatrix, m, {ARG(dl), ARG(d), ARG(du)}, ARG(B), ARG(n), ARG(ldb))
        .solve(handle, false, m > kMaxRowsWithoutBuffer, temp_buffer);
}

void typed::gtsv_no_pivot_strided_batch_buffer_size(const _rocsparse_handle& /*handle*/,
                                                    rocsparse_datatype type, rocsparse_int m,
                                                    const void* dl, const void* d, const void* du,
                                                    const void* x, rocsparse_int batch_count,
                                                    rocsparse_int batch_stride,
                                                    size_t* buffer_size) {
    BandedSystems(type, kStrided, m, {ARG(dl), ARG(d), ARG(du)}, ARG(x), ARG(batch_count),
                  ARG(batch_stride))
        .give_size(buffer_size);
}

void typed::gtsv_no_pivot_strided_batch(const _rocsparse_handle& handle, rocsparse_datatype type,
                                        rocsparse_int m, const void* dl, const void* d,
                                        const void* du, void* x, rocsparse_int batch_count,
                                        rocsparse_int batch_stride, void* temp_buffer) {
    BandedSystems(type, kStrided, m, {ARG(dl), ARG(d), ARG(du)}, ARG(x), ARG(batch_count),
                  ARG(batch_stride))
        .solve(handle, false, m > kMaxRowsWithoutBuffer, temp_buffer);
}

void typed::gtsv_interleaved_batch_buffer_size(const _rocsparse_handle& /*handle*/,
                                               rocsparse_datatype type,
                                               rocsparse_gtsv_interleaved_alg alg, rocsparse_int m,
                                               const void* dl, const void* d, const void* du,
                                               const void* x, rocsparse_int batch_count,
                                               rocsparse_int batch_stride, size_t* buffer_size) {
    check(ARG(alg));
    BandedSystems(type, kInterleaved, m, {ARG(dl), ARG(d), ARG(du)}, ARG(x), ARG(batch_count),
                  ARG(batch_stride))
        .give_size(buffer_size);
}

void typed::gtsv_interleaved_batch(const _rocsparse_handle& handle, rocsparse_datatype type,
                                   rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, void* dl,
                                   void* d, void* du, void* x, rocsparse_int batch_count,
                                   rocsparse_int batch_stride, void* temp_buffer) {
    check(ARG(alg));
    BandedSystems(type, kInterleaved, m, {ARG(dl), ARG(d), ARG(du)}, ARG(x), ARG(batch_count),
                  ARG(batch_stride))
        .solve(handle, alg != rocsparse_gtsv_interleaved_alg_thomas, true, temp_buffer);
}

void typed::gpsv_interleaved_batch_buffer_size(const _rocsparse_handle& /*handle*/,
                                               rocsparse_datatype type,
                                               rocsparse_gpsv_interleaved_alg alg, rocsparse_int m,
                                               const void* ds, const void* dl, const void* d,
                                               const void* du, const void* dw, const void* x,
                                               rocsparse_int batch_count,
                                               rocsparse_int batch_stride, size_t* buffer_size) {
    check(ARG(alg));
    BandedSystems(type, kInterleaved, m, {ARG(ds), ARG(dl), ARG(d), ARG(du), ARG(dw)}, ARG(x),
                  ARG(batch_count), ARG(batch_stride))
        .give_size(buffer_size);
}

void typed::gpsv_interleaved_batch(const _rocsparse_handle& handle, rocsparse_datatype type,
                                   rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, void* ds,
                                   void* dl, void* d, void* du, void* dw, void* x,
                                   rocsparse_int batch_count, rocsparse_int batch_stride,
                                   void* temp_buffer) {
    check(ARG(alg));
    BandedSystems(type, kInterleaved, m, {ARG(ds), ARG(dl), ARG(d), ARG(du), ARG(dw)}, ARG(x),
                  ARG(batch_count), ARG(batch_stride))
        .solve(handle, true, true, temp_buffer);
}

}  // namespace rukh
