// Pruning by a threshold or by a percentage.
#include "ops/convert/prune.hpp"
#include "ops/common/counts.hpp"

#include <cmath>

#include "api/common/operands.hpp"
#include "api/typed/conversions.hpp"
#include "ops/common/scalars.hpp"

namespace rukh {
namespace {

PruneSource dense_source(rocsparse_datatype type, rocsparse_int m, rocsparse_int n, const void* A,
                         rocsparse_int lda) {
    check(ARG(m), ARG(n));
    return {column_major(ARG(A), type, rocsparse_operation_none, m, n, ARG(lda))};
}

PruneSource csr_source(rocsparse_datatype type, rocsparse_int m, rocsparse_int n,
                       rocsparse_int nnz_A, rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
                       const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A) {
    check(ARG(m), ARG(n), ARG(nnz_A));
    check_is_sorted(ARG(csr_descr_A));
    const SparseView csr = with_values(
        compressed(m, n, nnz_A, ARG(csr_row_ptr_A), ARG(csr_col_ind_A), csr_descr_A->base),
        ARG(csr_val_A), type);
    return {{csr.values, type, false, csr.nnz, 1, 1, csr.nnz, 1, 0}, csr};
}

void check_percentage(rocsparse_datatype type, const void* percentage, rocsparse_mat_info info) {
    if (const double share = real_part_at(percentage, type); !(share >= 0 && share <= 100)) {
        fail(rocsparse_status_invalid_value, "percentage is ", share, ", outside 0 to 100");
    }
    check(ARG(info));
}

/// Upstream rounds to the values' type here, and so the results do.
template <class Real>
int64_t rank_among(int64_t count, double percentage) {
    const Real position =
        std::ceil(static_cast<Real>(count) * (static_cast<Real>(percentage) / 100));
    return std::clamp<int64_t>(static_cast<int64_t>(position) - 1, 0, count - 1);
}

/// The source and the result's offsets, checked.
class Pruning {
public:
    Pruning(const _rocsparse_handle& handle, const PruneSource& from,
            Named<rocsparse_mat_descr> descr, Indices offsets)
        : handle_(handle), from_(from), offsets_(offsets) {
        check_is_sorted(descr);
        const int64_t rows = from.csr ? from.csr->rows : from.values.rows;
        const int64_t cols = from.csr ? from.csr->cols : from.values.cols;
        check_arrays(rows > 0 && cols > 0, offsets);
        to_ = csr_view(rows, cols, 0, offsets.value, nullptr, descr.value->base);
        to_.type = from.values.type;
    }

    /// These two require their argument if there are elements.
    Scalar given(const void* threshold) const {
        check_arrays(elements() > 0, ARG(threshold));
        return scalar(handle_, threshold, to_.type);
    }

    Scalar kept_in(void* temp_buffer) const {
        check_buffer(temp_buffer);
        return scalar(rocsparse_pointer_mode_device, temp_buffer, to_.type);
    }

    void check_buffer(void* temp_buffer) const {
        check_arrays(elements() > 0, ARG(temp_buffer));
    }

    void count_above(const void* threshold, rocsparse_int* nnz_total_dev_host_ptr) const {
        check(ARG(nnz_total_dev_host_ptr));
        check_may_wait(handle_);
        count(from_, given(threshold), std::nullopt, nnz_total_dev_host_ptr);
    }

    /// It leaves the threshold in the buffer.
    void count_beyond(const void* percentage, void* temp_buffer,
                      rocsparse_int* nnz_total_dev_host_ptr) const {
        check(ARG(nnz_total_dev_host_ptr));
        const auto rank =
            to_.type == rocsparse_datatype_f32_r ? rank_among<float> : rank_among<double>;
        const Scalar threshold = kept_in(temp_buffer);
        check_may_wait(handle_);
        const PruneSource stored = stored_part();
        const int64_t ranked = std::max<int64_t>(stored.values.rows * stored.values.cols, 1);
        count(stored, threshold, rank(ranked, real_part_at(percentage, to_.type)),
              nnz_total_dev_host_ptr);
    }

    void fill(const Scalar& threshold, Indices columns, Named<const void*> values) const {
        if (elements() == 0) {
            return;
        }
        const auto base = static_cast<rocsparse_index_base>(to_.base);
        const SparseView to = with_values(
            counted(handle_, to_.rows, to_.cols, offsets_, columns, base), values, to_.type);
        if (to.nnz > 0) {
            check_source();
            fill_pruned(handle_, from_, to, threshold);
        }
    }

private:
    int64_t elements() const {
        return from_.values.rows * from_.values.cols;
    }

    void check_source() const {
        if (from_.csr) {
            check_pattern(handle_, "A", *from_.csr);
        }
    }

    /// Some rows of a larger matrix rank only their own values.
    PruneSource stored_part() const {
        PruneSource part = from_;
        if (from_.csr && elements() > 0) {
            const SparseView& csr = *from_.csr;
            const Context waiting(handle_, rukh_stage_nnz);
            const int64_t first = fetch(waiting, csr.row, 0);
            const int64_t span = fetch(waiting, csr.row, csr.rows) - first;
            if (span > 0) {
                part.values.data = csr.values + (first - csr.base) * describe(csr.type).size;
                part.values.rows = std::min(span, csr.nnz);
            }
        }
        return part;
    }

    void count(const PruneSource& from, const Scalar& threshold, std::optional<int64_t> rank,
               rocsparse_int* result) const {
        int64_t kept = 0;
        if (elements() == 0) {
            clear_offsets(handle_, to_);
        } else {
            check_source();
            kept = count_pruned(handle_, from, to_, threshold, rank);
        }
        give_count(handle_, result, static_cast<rocsparse_int>(kept));
    }

    const _rocsparse_handle& handle_;
    PruneSource from_;
    Indices offsets_;
    SparseView to_{};
};

}  // namespace

void typed::prune_dense2csr_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                        rocsparse_int m, rocsparse_int n, const void* A,
                                        rocsparse_int lda, const void* threshold,
                                        rocsparse_mat_descr descr, const void* /*csr_val*/,
                                        const rocsparse_int* csr_row_ptr,
                                        const rocsparse_int* /*csr_col_ind*/, size_t* buffer_size) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    check(ARG(threshold), ARG(buffer_size));
    *buffer_size = 0;
}

void typed::prune_dense2csr_nnz(const _rocsparse_handle& handle, rocsparse_datatype type,
                                rocsparse_int m, rocsparse_int n, const void* A, rocsparse_int lda,
                                const void* threshold, rocsparse_mat_descr descr,
                                rocsparse_int* csr_row_ptr, rocsparse_int* nnz_total_dev_host_ptr,
                                void* /*temp_buffer*/) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    pruning.count_above(threshold, nnz_total_dev_host_ptr);
}

void typed::prune_dense2csr(const _rocsparse_handle& handle, rocsparse_datatype type,
                            rocsparse_int m, rocsparse_int n, const void* A, rocsparse_int lda,
                            const void* threshold, rocsparse_mat_descr descr, void* csr_val,
                            const rocsparse_int* csr_row_ptr, rocsparse_int* csr_col_ind,
                            void* /*temp_buffer*/) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    pruning.fill(pruning.given(threshold), ARG(csr_col_ind), ARG(csr_val));
}

void typed::prune_dense2csr_by_percentage_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m, rocsparse_int n,
    const void* A, rocsparse_int lda, const void* percentage, rocsparse_mat_descr descr,
    const void* /*csr_val*/, const rocsparse_int* csr_row_ptr, const rocsparse_int* /*csr_col_ind*/,
    rocsparse_mat_info info, size_t* buffer_size) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    check_percentage(type, percentage, info);
    check(ARG(buffer_size));
    *buffer_size = describe(type).size;
}

void typed::prune_dense2csr_nnz_by_percentage(const _rocsparse_handle& handle,
                                              rocsparse_datatype type, rocsparse_int m,
                                              rocsparse_int n, const void* A, rocsparse_int lda,
                                              const void* percentage, rocsparse_mat_descr descr,
                                              rocsparse_int* csr_row_ptr,
                                              rocsparse_int* nnz_total_dev_host_ptr,
                                              rocsparse_mat_info info, void* temp_buffer) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    check_percentage(type, percentage, info);
    pruning.count_beyond(percentage, temp_buffer, nnz_total_dev_host_ptr);
}

void typed::prune_dense2csr_by_percentage(const _rocsparse_handle& handle, rocsparse_datatype type,
                                          rocsparse_int m, rocsparse_int n, const void* A,
                                          rocsparse_int lda, const void* percentage,
                                          rocsparse_mat_descr descr, void* csr_val,
                                          const rocsparse_int* csr_row_ptr,
                                          rocsparse_int* csr_col_ind, rocsparse_mat_info info,
                                          void* temp_buffer) {
    const Pruning pruning(handle, dense_source(type, m, n, A, lda), ARG(descr), ARG(csr_row_ptr));
    check_percentage(type, percentage, info);
    pruning.fill(pruning.kept_in(temp_buffer), ARG(csr_col_ind), ARG(csr_val));
}

void typed::prune_csr2csr_buffer_size(const _rocsparse_handle& handle, rocsparse_datatype type,
                                      rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
                                      rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
                                      const rocsparse_int* csr_row_ptr_A,
                                      const rocsparse_int* csr_col_ind_A, const void* threshold,
                                      rocsparse_mat_descr csr_descr_C, const void* /*csr_val_C*/,
                                      const rocsparse_int* csr_row_ptr_C,
                                      const rocsparse_int* /*csr_col_ind_C*/, size_t* buffer_size) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    check(ARG(threshold), ARG(buffer_size));
    *buffer_size = kTokenBufferSize;
}

void typed::prune_csr2csr_nnz(const _rocsparse_handle& handle, rocsparse_datatype type,
                              rocsparse_int m, rocsparse_int n, rocsparse_int nnz_A,
                              rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
                              const rocsparse_int* csr_row_ptr_A,
                              const rocsparse_int* csr_col_ind_A, const void* threshold,
                              rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
                              rocsparse_int* nnz_total_dev_host_ptr, void* temp_buffer) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    pruning.check_buffer(temp_buffer);
    pruning.count_above(threshold, nnz_total_dev_host_ptr);
}

void typed::prune_csr2csr(const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m,
                          rocsparse_int n, rocsparse_int nnz_A, rocsparse_mat_descr csr_descr_A,
                          const void* csr_val_A, const rocsparse_int* csr_row_ptr_A,
                          const rocsparse_int* csr_col_ind_A, const void* threshold,
                          rocsparse_mat_descr csr_descr_C, void* csr_val_C,
                          const rocsparse_int* csr_row_ptr_C, rocsparse_int* csr_col_ind_C,
                          void* temp_buffer) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    pruning.check_buffer(temp_buffer);
    pruning.fill(pruning.given(threshold), ARG(csr_col_ind_C), ARG(csr_val_C));
}

void typed::prune_csr2csr_by_percentage_buffer_size(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz_A, rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const void* percentage,
    rocsparse_mat_descr csr_descr_C, const void* /*csr_val_C*/, const rocsparse_int* csr_row_ptr_C,
    const rocsparse_int* /*csr_col_ind_C*/, rocsparse_mat_info info, size_t* buffer_size) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    check_percentage(type, percentage, info);
    check(ARG(buffer_size));
    *buffer_size = describe(type).size;
}

void typed::prune_csr2csr_nnz_by_percentage(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz_A, rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const void* percentage,
    rocsparse_mat_descr csr_descr_C, rocsparse_int* csr_row_ptr_C,
    rocsparse_int* nnz_total_dev_host_ptr, rocsparse_mat_info info, void* temp_buffer) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    check_percentage(type, percentage, info);
    pruning.count_beyond(percentage, temp_buffer, nnz_total_dev_host_ptr);
}

void typed::prune_csr2csr_by_percentage(
    const _rocsparse_handle& handle, rocsparse_datatype type, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz_A, rocsparse_mat_descr csr_descr_A, const void* csr_val_A,
    const rocsparse_int* csr_row_ptr_A, const rocsparse_int* csr_col_ind_A, const void* percentage,
    rocsparse_mat_descr csr_descr_C, void* csr_val_C, const rocsparse_int* csr_row_ptr_C,
    rocsparse_int* csr_col_ind_C, rocsparse_mat_info info, void* temp_buffer) {
    const Pruning pruning(
        handle, csr_source(type, m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A),
        ARG(csr_descr_C), ARG(csr_row_ptr_C));
    check_percentage(type, percentage, info);
    pruning.fill(pruning.kept_in(temp_buffer), ARG(csr_col_ind_C), ARG(csr_val_C));
}

}  // namespace rukh
