// What the tests of the solvers that keep their inputs and analysis in a descriptor share.
#pragma once

#include "tests/solve/solve_support.hpp"

namespace rukh::client {

inline constexpr auto kAnalysis = SolverDescr::kAnalysis;
inline constexpr auto kCompute = SolverDescr::kCompute;
inline constexpr auto kGeneric = FactorCall::generic;
inline constexpr int kRegular = rocsparse_singularity_none;
inline constexpr int kSymbolic = rocsparse_singularity_symbolic;
inline constexpr int kExact = rocsparse_singularity_numeric_exact;
inline constexpr int kNear = rocsparse_singularity_numeric_near;

inline const std::vector kGenericKinds{Factorisation::ilu, Factorisation::ic, Factorisation::ldl};

/// The kind and the position for each batch.
using Singularities = std::vector<std::pair<int64_t, int64_t>>;

/// Gets an output into the memory that the pointer mode names.
inline Integers output_of(const SolverDescr& solver, int selector, rocsparse_indextype type,
                          int batches, rocsparse_status wanted = kSuccess) {
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(solver.handle, &mode));
    const bool is_on_host = mode == rocsparse_pointer_mode_host;
    FlatArray array(type, Integers(batches, -7));
    void* place = is_on_host ? array.host.bytes.data() : array.data();
    EXPECT_EQ(solver.get(selector, place, type == kI64 ? 8 : 4), wanted) << rukh_last_error();
    synchronize(solver.handle);
    const Values values = is_on_host ? array.host : array.download();
    Integers items(batches);
    for (int batch = 0; batch < batches; ++batch) {
        items[batch] = values.get_integer(batch);
    }
    return items;
}

inline Singularities singularities_of(const SolverDescr& solver, int batches = 1) {
    // In each enum, the position follows the kind.
    const int of_kind = solver.solver == Solver::sptrsv ? int{rocsparse_sptrsv_output_singularity}
                                                        : int{rocsparse_spilu0_output_singularity};
    const Integers kinds = output_of(solver, of_kind, kI32, batches);
    const Integers positions = output_of(solver, of_kind + 1, kI64, batches);
    Singularities both(batches);
    for (int batch = 0; batch < batches; ++batch) {
        both[batch] = {kinds[batch], positions[batch]};
    }
    return both;
}

inline void set_batch(SparseOperand& a, int batch, const Numbers& values) {
    for (size_t i = 0; i < values.size(); ++i) {
        a.host.set(a.entries[batch][i].position, values[i]);
    }
    a.upload();
}

}  // namespace rukh::client
