// The iterative ILU(0), which has no descriptor and keeps its history in the caller's buffer.
#include "api/common/contents.hpp"
#include "api/common/operands.hpp"
#include "api/typed/typed.hpp"
#include "ops/common/scalars.hpp"
#include "ops/solve/iterative.hpp"

namespace rukh {
namespace {

/// The start of the buffer. A SweepNorms for each sweep follows it.
struct HistoryHeader {
    int64_t option;
    int64_t sweeps;
};

struct SweepNorms {
    double correction;
    double residual;
};

bool has_option(int64_t options, rocsparse_itilu0_option option) {
    return (options & option) != 0;
}

size_t history_size(int64_t option, int64_t sweeps) {
    const bool has_history = has_option(option, rocsparse_itilu0_option_convergence_history);
    return sizeof(HistoryHeader) + (has_history ? sweeps * sizeof(SweepNorms) : 0);
}

void check_history_fits(size_t buffer_size, int64_t option, int64_t sweeps) {
    if (buffer_size < history_size(option, sweeps)) {
        fail(rocsparse_status_invalid_size, "buffer_size is ", buffer_size, ", but ", sweeps,
             " sweeps need ", history_size(option, sweeps));
    }
}

SparseView swept_pattern(rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int m,
                         rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
                         const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base) {
    check(ARG(alg));
    check_at_least(rocsparse_status_invalid_value, ARG(option), 0);
    check(ARG(m), ARG(nnz), ARG(idx_base));
    return compressed(m, m, nnz, ARG(csr_row_ptr), ARG(csr_col_ind), idx_base);
}

void check_sweeps_and_type(rocsparse_int nmaxiter, rocsparse_datatype datatype) {
    check_at_least(rocsparse_status_invalid_value, ARG(nmaxiter), 0);
    check(ARG(datatype));
    check_is_blas_type("datatype", datatype);
}

void check_has_entries(const SparseView& matrix) {
    if (matrix.rows > 0 && matrix.nnz == 0) {
        fail(rocsparse_status_zero_pivot, "the matrix has no entries, and so no diagonal");
    }
}

void write_history(const _rocsparse_handle& handle, void* buffer, const HistoryHeader& header,
                   const std::vector<SweepNorms>& norms) {
    copy_and_wait(handle, Address(buffer), Address(&header), sizeof header);
    if (!norms.empty()) {
        copy_and_wait(handle, Address(buffer) + sizeof header, Address(norms.data()),
                      norms.size() * sizeof(SweepNorms));
    }
}

}  // namespace

void typed::csritilu0_buffer_size(const _rocsparse_handle& /*handle*/, rocsparse_itilu0_alg alg,
                                  rocsparse_int option, rocsparse_int nmaxiter, rocsparse_int m,
                                  rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
                                  const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base,
                                  rocsparse_datatype datatype, size_t* buffer_size) {
    const SparseView pattern =
        swept_pattern(alg, option, m, nnz, csr_row_ptr, csr_col_ind, idx_base);
    check_sweeps_and_type(nmaxiter, datatype);
    check(ARG(buffer_size));
    check_has_entries(pattern);
    *buffer_size = m > 0 ? history_size(option, nmaxiter) : 0;
}

void typed::csritilu0_preprocess(const _rocsparse_handle& handle, rocsparse_itilu0_alg alg,
                                 rocsparse_int option, rocsparse_int nmaxiter, rocsparse_int m,
                                 rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
                                 const rocsparse_int* csr_col_ind, rocsparse_index_base idx_base,
                                 rocsparse_datatype datatype, size_t buffer_size, void* buffer) {
    const SparseView pattern =
        swept_pattern(alg, option, m, nnz, csr_row_ptr, csr_col_ind, idx_base);
    check_sweeps_and_type(nmaxiter, datatype);
    check_arrays(pattern.nnz > 0, ARG(buffer));
    check_has_entries(pattern);
    if (m > 0) {
        check_history_fits(buffer_size, option, 0);
        check_may_wait(handle);
        check_can_sweep_lu(handle, pattern);
        write_history(handle, buffer, {option, 0}, {});
    }
}

void typed::csritilu0_compute(const _rocsparse_handle& handle, rocsparse_datatype type,
                              rocsparse_itilu0_alg alg, rocsparse_int option,
                              rocsparse_int* nmaxiter, const void* tol, rocsparse_int m,
                              rocsparse_int nnz, const rocsparse_int* csr_row_ptr,
                              const rocsparse_int* csr_col_ind, const void* csr_val, void* ilu0,
                              rocsparse_index_base idx_base, size_t buffer_size, void* buffer) {
    csritilu0_compute_ex(handle, type, alg, option, nmaxiter, 0, tol, m, nnz, csr_row_ptr,
                         csr_col_ind, csr_val, ilu0, idx_base, buffer_size, buffer);
}

void typed::csritilu0_compute_ex(const _rocsparse_handle& handle, rocsparse_datatype type,
                                 rocsparse_itilu0_alg alg, rocsparse_int option,
                                 rocsparse_int* nmaxiter, rocsparse_int nfreeiter, const void* tol,
                                 rocsparse_int m, rocsparse_int nnz,
                                 const rocsparse_int* csr_row_ptr, const rocsparse_int* csr_col_ind,
                                 const void* csr_val, void* ilu0, rocsparse_index_base idx_base,
                                 size_t buffer_size, void* buffer) {
    const SparseView matrix = with_values(
        swept_pattern(alg, option, m, nnz, csr_row_ptr, csr_col_ind, idx_base), ARG(csr_val), type);
    check(ARG(nmaxiter));
    check_at_least(rocsparse_status_invalid_value, ARG(nfreeiter), 0);
    const double tolerance = real_part_at(tol, real_type_of(type));
    if (!(tolerance >= 0)) {
        fail(rocsparse_status_invalid_value, "tol is ", tolerance, ", but must be at least 0");
    }
    check_arrays(matrix.nnz > 0, ARG(ilu0), ARG(buffer));
    check_has_entries(matrix);
    if (m == 0) {
        *nmaxiter = 0;
        return;
    }
    check_at_least(rocsparse_status_invalid_value, {"*nmaxiter", *nmaxiter}, 0);
    check_history_fits(buffer_size, option, *nmaxiter);
    check_pattern(handle, "the matrix", matrix);
    Sweeps sweeps{*nmaxiter, nfreeiter, {}};
    if (has_option(option, rocsparse_itilu0_option_stopping_criteria)) {
        sweeps.tolerance = tolerance;
    }
    std::vector<SweepNorms> history;
    std::function<void(const LuNorms&)> note_norms;
    if (has_option(option, rocsparse_itilu0_option_convergence_history)) {
        history.reserve(sweeps.most);  // Once ilu0 has changed, no allocation may fail.
        note_norms = [&](const LuNorms& norms) {
            history.push_back({norms.correction, norms.residual});
        };
    }
    const int64_t count = factorise_iteratively(handle, matrix, Address(ilu0), sweeps, note_norms);
    write_history(handle, buffer, {option, count}, history);
    *nmaxiter = static_cast<rocsparse_int>(count);
}

void typed::csritilu0_history(const _rocsparse_handle& handle, rocsparse_datatype type,
                              rocsparse_itilu0_alg alg, rocsparse_int* niter, void* data,
                              size_t buffer_size, void* buffer) {
    check(ARG(alg), ARG(niter), ARG(data));
    if (buffer_size == 0) {
        *niter = 0;  // The matrix has no rows.
        return;
    }
    check(ARG(buffer));
    check_history_fits(buffer_size, 0, 0);
    check_may_wait(handle);
    HistoryHeader header{};
    copy_and_wait(handle, Address(&header), Address(buffer), sizeof header);
    const auto [option, sweeps] = header;
    if (!has_option(option, rocsparse_itilu0_option_convergence_history) || sweeps < 0 ||
        sweeps > INT32_MAX) {
        fail(rocsparse_status_internal_error,
             "buffer has no history; compute with the option convergence_history");
    }
    check_history_fits(buffer_size, option, sweeps);
    std::vector<SweepNorms> norms(sweeps);
    if (sweeps > 0) {
        copy_and_wait(handle, Address(norms.data()), Address(buffer) + sizeof header,
                      sweeps * sizeof(SweepNorms));
    }
    for (int64_t sweep = 0; sweep < sweeps; ++sweep) {
        if (has_option(option, rocsparse_itilu0_option_compute_nrm_correction)) {
            set_real_item(data, type, sweep, norms[sweep].correction);
        }
        if (has_option(option, rocsparse_itilu0_option_compute_nrm_residual)) {
            set_real_item(data, type, sweeps + sweep, norms[sweep].residual);
        }
    }
    *niter = static_cast<rocsparse_int>(sweeps);
}

}  // namespace rukh
