// --compare peer: times an operation beside what limits it.
#pragma once

#include <functional>

#include "benchmarks/result.hpp"
#include "common/banded/banded_case.hpp"
#include "common/dense/dense_cases.hpp"
#include "common/solve/solve_cases.hpp"

namespace rukh::bench {

struct Peer {
    std::string name = "none";
    std::function<void()> call{};
    /// It writes the case's result, so verification can check it too.
    bool gives_result = false;
    /// If this is set, both sides work in place. So each call is timed alone, after the case is
    /// restored and this has run.
    std::function<void()> prepare{};
};

bool is_on_cpu(rocsparse_handle handle);

/// A function of the BLAS that the library loads. Throws if there is none of that name.
void* blas_symbol(const char* name);

/// A copy between two arrays of its own, which reads and writes `bytes` in all.
Peer copy_peer(rocsparse_handle handle, double bytes, int threads);

/// The CBLAS that the library loads, called directly. None on a GPU or for a 16-bit type.
Peer cblas_peer(const client::MatmulCase& matmul, int threads);

/// The sequential loop that a user would write, on the case's own arrays. There is none on a GPU,
/// or unless the matrix is sorted CSR with 32-bit indices, real, and has a stored diagonal.
Peer sequential_solve_peer(const client::SolveCase& problem);

/// LAPACK's gtsv from the same file, which always pivots and has one thread. It overwrites the
/// diagonals, whose copy is not timed. There is none on a GPU or for interleaved systems.
Peer lapack_peer(const client::BandedCase& problem);

/// Chooses by the type of the case. `bytes` are those that the case moves.
Peer choose_peer(const client::StagedCase& problem, double bytes, const Options& options);

/// Verifies the peer, and adds the comparison to the result. The case is preprocessed.
void compare_with_peer(client::StagedCase& problem, const Options& options, Result& result);

}  // namespace rukh::bench
