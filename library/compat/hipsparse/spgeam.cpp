// SpGEAM runs on the first two stages of rocsparse_spgeam.
#include "compat/hipsparse/spgeam.hpp"

#include "compat/hipsparse/forward.hpp"

using namespace rukh::hipsparse;

namespace {

/// The arguments that all three calls have.
struct SumCall {
    hipsparseHandle_t handle;
    hipsparseOperation_t op_a;
    hipsparseOperation_t op_b;
    const void* alpha;
    hipsparseConstSpMatDescr_t a;
    const void* beta;
    hipsparseConstSpMatDescr_t b;
    hipsparseSpMatDescr_t c;
    hipDataType compute_type;
    hipsparseSpGEAMAlg_t alg;

    void set_inputs(const OwnedSum& sum) const {
        required("matA", a);
        required("matB", b);
        required("matC", c);
        const auto set = [&](rocsparse_spgeam_input input, const void* data, size_t size) {
            forward(rocsparse_spgeam_set_input, handle, sum.get(), input, data, size, nullptr);
        };
        const auto set_value = [&](rocsparse_spgeam_input input, auto value) {
            set(input, &value, sizeof value);
        };
        set_value(rocsparse_spgeam_input_alg, to_roc<rocsparse_spgeam_alg>(alg));
        set_value(rocsparse_spgeam_input_operation_A, to_roc<rocsparse_operation>(op_a));
        set_value(rocsparse_spgeam_input_operation_B, to_roc<rocsparse_operation>(op_b));
        set_value(rocsparse_spgeam_input_scalar_datatype, to_roc<rocsparse_datatype>(compute_type));
        set_value(rocsparse_spgeam_input_compute_datatype,
                  to_roc<rocsparse_datatype>(compute_type));
        set(rocsparse_spgeam_input_scalar_alpha, required("alpha", alpha), sizeof(void*));
        set(rocsparse_spgeam_input_scalar_beta, required("beta", beta), sizeof(void*));
    }

    OwnedSum describe() const {
        rocsparse_spgeam_descr created = nullptr;
        require(rocsparse_create_spgeam_descr(&created));
        OwnedSum sum(created);
        set_inputs(sum);
        return sum;
    }

    void run(const OwnedSum& sum, rocsparse_spgeam_stage stage, hipsparseSpMatDescr_t out) const {
        forward(rocsparse_spgeam, handle, sum.get(), a, b, out, stage, size_t{0}, nullptr, nullptr);
    }

    /// For a C whose entries the caller knows. It is left alone.
    void count_apart(const OwnedSum& sum) const {
        run(sum, rocsparse_spgeam_stage_analysis, nullptr);
        int64_t count = 0;
        int64_t given = 0;
        forward(rocsparse_spgeam_get_output, handle, sum.get(), rocsparse_spgeam_output_nnz, &count,
                sizeof count, nullptr);
        forward(rocsparse_spmat_get_nnz, c, &given);
        if (count != given) {
            throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE, "matC has " + std::to_string(given) +
                                                              " entries, but the sum has " +
                                                              std::to_string(count)};
        }
    }
};

}  // namespace

hipsparseStatus_t hipsparseSpGEAM_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, const void* beta, hipsparseConstSpMatDescr_t matB,
    hipsparseSpMatDescr_t matC, hipDataType computeType, hipsparseSpGEAMAlg_t alg,
    hipsparseSpGEAMDescr_t spgeamDescr, size_t* bufferSize) {
    return guarded(__func__, [&] {
        required("spgeamDescr", spgeamDescr);
        required("bufferSize", bufferSize);
        const SumCall call{handle, opA, opB, alpha, matA, beta, matB, matC, computeType, alg};
        forward(rocsparse_spgeam_buffer_size, handle, call.describe().get(), matA, matB, matC,
                rocsparse_spgeam_stage_analysis, Unwanted(), nullptr);
        *bufferSize = kTokenSize;
    });
}

hipsparseStatus_t hipsparseSpGEAM_nnz(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                      hipsparseOperation_t opB, const void* alpha,
                                      hipsparseConstSpMatDescr_t matA, const void* beta,
                                      hipsparseConstSpMatDescr_t matB, hipsparseSpMatDescr_t matC,
                                      hipDataType computeType, hipsparseSpGEAMAlg_t alg,
                                      hipsparseSpGEAMDescr_t spgeamDescr,
                                      void* /*externalBuffer*/) {
    return guarded(__func__, [&] {
        required("spgeamDescr", spgeamDescr);
        const SumCall call{handle, opA, opB, alpha, matA, beta, matB, matC, computeType, alg};
        OwnedSum sum = call.describe();
        call.run(sum, rocsparse_spgeam_stage_analysis, matC);
        *spgeamDescr = {std::move(sum), {matA, matB, matC}};
    });
}

hipsparseStatus_t hipsparseSpGEAM(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                  hipsparseOperation_t opB, const void* alpha,
                                  hipsparseConstSpMatDescr_t matA, const void* beta,
                                  hipsparseConstSpMatDescr_t matB, hipsparseSpMatDescr_t matC,
                                  hipDataType computeType, hipsparseSpGEAMAlg_t alg,
                                  hipsparseSpGEAMDescr_t spgeamDescr, void* /*externalBuffer*/) {
    return guarded(__func__, [&] {
        const SumCall call{handle, opA, opB, alpha, matA, beta, matB, matC, computeType, alg};
        // This checks the other arguments.
        const OwnedSum uncounted = call.describe();
        const auto& [counted, matrices] = *required("spgeamDescr", spgeamDescr);
        const bool is_counted = counted && matrices == std::array<const void*, 3>{matA, matB, matC};
        if (is_counted) {
            call.set_inputs(counted);
        } else {
            call.count_apart(uncounted);
        }
        call.run(is_counted ? counted : uncounted, rocsparse_spgeam_stage_compute, matC);
    });
}
