// SpSV and SpSM, whose descriptors can replace the values of the analysed matrix.
#pragma once

#include "compat/hipsparse/memory.hpp"

struct hipsparseSpSVDescr {
    /// A copy of the matrix's descriptor, which shares its analysis. It is null before that.
    rukh::hipsparse::OwnedMatrix analysed;
    /// After an update, the copy has these values, and the solves take it.
    rukh::hipsparse::KeptBlock values;
    /// It exists while only the diagonal has been updated. An update is not given the matrix, whose
    /// array may have moved since the analysis, so each solve then puts the values together.
    rukh::hipsparse::KeptBlock diagonal;
};

struct hipsparseSpSMDescr : hipsparseSpSVDescr {};

namespace rukh::hipsparse {

void analyse_vector(hipsparseHandle_t handle, hipsparseOperation_t op, const void* alpha,
                    hipsparseConstSpMatDescr_t matrix, hipsparseConstDnVecDescr_t x,
                    hipsparseDnVecDescr_t y, hipDataType type, hipsparseSpSVAlg_t alg,
                    hipsparseSpSVDescr_t descr, void* buffer);
void solve_vector(hipsparseHandle_t handle, hipsparseOperation_t op, const void* alpha,
                  hipsparseConstSpMatDescr_t matrix, hipsparseConstDnVecDescr_t x,
                  hipsparseDnVecDescr_t y, hipDataType type, hipsparseSpSVAlg_t alg,
                  hipsparseSpSVDescr_t descr);

void size_for_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                     const void* alpha, hipsparseConstSpMatDescr_t matrix,
                     hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                     hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr, size_t* size);
void analyse_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                    const void* alpha, hipsparseConstSpMatDescr_t matrix,
                    hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                    hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr, void* buffer);
void solve_matrix(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b,
                  const void* alpha, hipsparseConstSpMatDescr_t matrix,
                  hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                  hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t descr);

void update_matrix(hipsparseHandle_t handle, hipsparseSpSVDescr_t descr, const void* values,
                   hipsparseSpSVUpdate_t part);

}  // namespace rukh::hipsparse
