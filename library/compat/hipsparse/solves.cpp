#include "compat/hipsparse/solves.hpp"

namespace rukh::hipsparse {
namespace {

/// Calls `preprocess`, and then remembers the matrix as it is.
template <class Preprocess>
void analyse(hipsparseSpSVDescr_t descr, hipsparseConstSpMatDescr_t matrix, void* buffer,
             Preprocess preprocess) {
    required("the solve's descriptor", descr);
    required("externalBuffer", buffer);
    preprocess();
    rocsparse_spmat_descr copy = nullptr;
    forward(rukh_copy_spmat_descr, &copy, matrix);
    *descr = {OwnedMatrix(copy), {}};
}

rocsparse_spmat_descr analysed_in(hipsparseSpSVDescr_t descr) {
    if (!required("the solve's descriptor", descr)->analysed) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "the solve's descriptor has no analysis"};
    }
    return descr->analysed.get();
}

/// Calls `compute` with the matrix that has the current values.
template <class Compute>
void solve(hipsparseHandle_t handle, hipsparseSpSVDescr_t descr, hipsparseConstSpMatDescr_t matrix,
           Compute compute) {
    const hipsparseConstSpMatDescr_t analysed = analysed_in(descr);
    if (descr->values.get() == nullptr) {
        return compute(matrix);
    }
    required("matA", matrix);
    descr->values.use(handle, [&] { compute(analysed); });
}

}  // namespace

void analyse_vector(hipsparseHandle_t handle, hipsparseOperation_t op, const void* alpha,
                    hipsparseConstSpMatDescr_t matrix, hipsparseConstDnVecDescr_t x,
                    hipsparseDnVecDescr_t y, hipDataType type, hipsparseSpSVAlg_t alg,
                    hipsparseSpSVDescr_t descr, void* buffer) {
    analyse(descr, matrix, buffer, [&] {
        forward(rocsparse_spsv, handle, op, alpha, matrix, x, y, type, alg,
                rocsparse_spsv_stage_preprocess, nullptr, buffer);
    });
}

void solve_vector(hipsparseHandle_t handle, hipsparseOperation_t op, const void* alpha,
                  hipsparseConstSpMatDescr_t matrix, hipsparseConstDnVecDescr_t x,
                  hipsparseDnVecDescr_t y, hipDataType type, hipsparseSpSVAlg_t alg,
                  hipsparseSpSVDescr_t descr) {
    solve(handle, descr, matrix, [&](hipsparseConstSpMatDescr_t current) {
        forward(rocsparse_spsv, handle, op, alpha, current, x, y, type, alg,
                rocsparse_spsv_stage_compute, nullptr, token_buffer());
    });
}

void analyse_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                    const void* alpha, hipsparseConstSpMatDescr_t matrix,
                    hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                    hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr, void* buffer) {
    analyse(descr, matrix, buffer, [&] {
        forward(rocsparse_spsm, handle, op_a, op_b, alpha, matrix, b, c, type, alg,
                rocsparse_spsm_stage_preprocess, nullptr, buffer);
    });
}

void solve_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                  const void* alpha, hipsparseConstSpMatDescr_t matrix,
                  hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                  hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr) {
    solve(handle, descr, matrix, [&](hipsparseConstSpMatDescr_t current) {
        forward(rocsparse_spsm, handle, op_a, op_b, alpha, current, b, c, type, alg,
                rocsparse_spsm_stage_compute, nullptr, token_buffer());
    });
}

void update_matrix(hipsparseHandle_t handle, hipsparseSpSVDescr_t descr, const void* values,
                   hipsparseSpSVUpdate_t part) {
    required("handle", handle);
    required("newValues", values);
    if (part != HIPSPARSE_SPSV_UPDATE_GENERAL && part != HIPSPARSE_SPSV_UPDATE_DIAGONAL) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "updatePart is " + std::to_string(part)};
    }
    const rocsparse_spmat_descr matrix = analysed_in(descr);
    size_t size = 0;
    require(rukh_spmat_get_values_size(matrix, &size));
    const Memory memory(handle);
    if (descr->values.get() == nullptr) {
        KeptBlock own(handle, size);
        if (part == HIPSPARSE_SPSV_UPDATE_DIAGONAL) {
            const void* old = nullptr;
            require(rocsparse_const_spmat_get_values(matrix, &old));
            own.use(handle, [&] { memory.copy(own.get(), old, size); });
        }
        require(rocsparse_spmat_set_values(matrix, own.get()));
        descr->values = std::move(own);
    }
    descr->values.use(handle, [&] {
        if (part == HIPSPARSE_SPSV_UPDATE_DIAGONAL) {
            forward(rukh_spmat_set_diagonal, handle, matrix, values);
        } else {
            memory.copy(descr->values.get(), values, size);
        }
    });
}

}  // namespace rukh::hipsparse
