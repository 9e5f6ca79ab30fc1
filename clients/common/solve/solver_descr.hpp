// The descriptors of ROCm 7's solves and factorisations, behind one set of calls.
#pragma once

#include "common/typed_call.hpp"

namespace rukh::client {

enum class Solver { sptrsv, sptrsm, spilu0, spic0, spildlt0 };

/// An enumerator, or else something that is given by its address.
struct SolverInput {
    int selector;
    int value = 0;
    const void* address = nullptr;
};

/// The last two are dense. A factorisation takes `x` as its P.
struct SolverOperands {
    const void* a;
    const void* x;
    const void* y = nullptr;
};

/// Selectors are those of the solver's own enums. All solvers give their stages the same numbers.
class SolverDescr {
public:
    static constexpr int kAnalysis = 0;
    static constexpr int kCompute = 1;

    SolverDescr(rocsparse_handle handle, Solver solver, std::vector<SolverInput> inputs);

    rocsparse_status set(int selector, const void* data, size_t size,
                         rocsparse_error* error = nullptr) const;
    rocsparse_status set(const SolverInput& input) const;
    rocsparse_status get(int selector, void* data, size_t size) const;
    rocsparse_status buffer_size(int stage, const SolverOperands& operands, size_t* size) const;
    rocsparse_status run(int stage, const SolverOperands& operands, size_t size = 0,
                         void* buffer = nullptr, rocsparse_error* error = nullptr) const;

    /// Serves a StagedCase. An analysis runs only once, so each later one gets a new descriptor
    /// with the first inputs.
    rocsparse_status call(rukh_stage stage, const SolverOperands& operands, size_t* size,
                          void* scratch);

    rocsparse_handle handle;
    Solver solver;
    std::vector<SolverInput> inputs;

private:
    std::shared_ptr<void> descr_;
    size_t buffer_size_ = 0;
    bool is_analysed_ = false;
};

}  // namespace rukh::client
