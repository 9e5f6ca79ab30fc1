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
    *descr = {OwnedMatrix(copy), {}, {}};
}

rocsparse_spmat_descr analysed_in(hipsparseSpSVDescr_t descr) {
    if (!required("the solve's descriptor", descr)->analysed) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "the solve's descriptor has no analysis"};
    }
    return descr->analysed.get();
}

struct ValueSizes {
    explicit ValueSizes(hipsparseConstSpMatDescr_t matrix) {
        forward(rukh_spmat_get_values_size, matrix, &all, &diagonal);
    }

    size_t all = 0;
    size_t diagonal = 0;
};

void join_values(hipsparseHandle_t handle, const hipsparseSpSVDescr& descr,
                 hipsparseConstSpMatDescr_t matrix) {
    const size_t size = ValueSizes(descr.analysed.get()).all;
    if (ValueSizes(matrix).all != size) {
        throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                      "matA has other sizes than the analysed matrix"};
    }
    const void* current = nullptr;
    forward(rocsparse_const_spmat_get_values, matrix, &current);
    Memory(handle).copy(descr.values.get(), current, size);
    descr.diagonal.use(handle, [&] {
        forward(rukh_spmat_set_diagonal, handle, descr.analysed.get(), descr.diagonal.get());
    });
}

/// Calls `compute` with the matrix that has the current values. The `operands` are required.
template <class Compute>
void solve(hipsparseHandle_t handle, hipsparseSpSVDescr_t descr, hipsparseConstSpMatDescr_t matrix,
           std::initializer_list<const void*> operands, Compute compute) {
    required("handle", handle);
    required("matA", matrix);
    for (const void* operand : operands) {
        required("alpha or a dense operand", operand);
    }
    const hipsparseConstSpMatDescr_t analysed = analysed_in(descr);
    if (descr->values.get() == nullptr) {
        return compute(matrix);
    }
    descr->values.use(handle, [&] {
        if (descr->diagonal.get() != nullptr) {
            join_values(handle, *descr, matrix);
        }
        compute(analysed);
    });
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
    solve(handle, descr, matrix, {alpha, x, y}, [&](hipsparseConstSpMatDescr_t current) {
        forward(rocsparse_spsv, handle, op, alpha, current, x, y, type, alg,
                rocsparse_spsv_stage_compute, nullptr, token_buffer());
    });
}

void size_for_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                     const void* alpha, hipsparseConstSpMatDescr_t matrix,
                     hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                     hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr, size_t* size) {
    required("the solve's descriptor", descr);
    forward(rocsparse_spsm, handle, op_a, op_b, alpha, matrix, b, c, type, alg,
            rocsparse_spsm_stage_buffer_size, size, nullptr);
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
    solve(handle, descr, matrix, {alpha, b, c}, [&](hipsparseConstSpMatDescr_t current) {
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
    const ValueSizes sizes(matrix);
    const bool is_diagonal = part == HIPSPARSE_SPSV_UPDATE_DIAGONAL;
    if (descr->values.get() == nullptr) {
        KeptBlock all(handle, sizes.all);
        KeptBlock diagonal = is_diagonal ? KeptBlock(handle, sizes.diagonal) : KeptBlock();
        require(rocsparse_spmat_set_values(matrix, all.get()));
        descr->values = std::move(all);
        descr->diagonal = std::move(diagonal);
    }
    const Memory memory(handle);
    if (!is_diagonal) {
        descr->values.use(handle, [&] { memory.copy(descr->values.get(), values, sizes.all); });
        descr->diagonal = {};
    } else if (descr->diagonal.get() != nullptr) {
        descr->diagonal.use(handle,
                            [&] { memory.copy(descr->diagonal.get(), values, sizes.diagonal); });
    } else {
        descr->values.use(handle,
                          [&] { forward(rukh_spmat_set_diagonal, handle, matrix, values); });
    }
}

}  // namespace rukh::hipsparse
