// The one protocol by which operations reach kernels.
#pragma once

#include <memory>
#include <tuple>

#include "core/problems/attention.hpp"
#include "core/problems/banded.hpp"
#include "core/problems/dense.hpp"
#include "core/problems/graph.hpp"
#include "core/problems/products.hpp"
#include "core/problems/solve.hpp"
#include "core/problems/sparse.hpp"
#include "core/tuning_table.hpp"
#include "rukh/rukh.h"

namespace rukh {

class Trace;

struct DeviceShape {
    int number;
    int lanes;  ///< In a warp.
    int multiprocessors;
    bool is_strict = false;  ///< Of simt: it has memory of its own, and runs its work late.
    /// Whether both the card and the code that was built for it have matrix units for the type.
    bool multiplies_f16_matrices = false;
    bool multiplies_bf16_matrices = false;
    std::array<char, 32> architecture{};  ///< It is a name such as "sm_90".

    const char* name() const {
        return architecture.data();
    }

    void set_name(std::string_view text) {
        architecture = {};
        text.copy(architecture.data(), architecture.size() - 1);
    }
};

/// The arguments of rukh_count_kernels().
struct CounterReport {
    void (*report)(const rukh_kernel_counters*, void*) = nullptr;
    void* context = nullptr;
};

/// Tells the trace and the caller of rukh_report_kernels() which kernels run.
struct KernelReport {
    const Trace* trace = nullptr;
    void (*hook)(const char* name, void* context) = nullptr;
    void* context = nullptr;

    /// Only the thread that made the call may report.
    void operator()(const char* name) const;
};

/// Where and how a call runs: the part of a handle that kernels see.
struct Queue {
    DeviceShape device;
    hipStream_t stream = nullptr;
    int threads = 0;
    CounterReport counters{};
    KernelReport report{};
    const TuningTable* tuning = nullptr;  ///< It belongs to the handle.

    int value_of(const Setting& setting, ProblemClass problem) const {
        if (tuning != nullptr) {
            if (const auto found = tuning->find({&setting, problem}); found != tuning->end()) {
                return found->second;
            }
        }
        return setting.choices[0];
    }

    /// For work on other threads, or in a graph that may outlive the handle.
    Queue without_report() const {
        return {device, stream, threads, counters};
    }
};

/// The name of a table's entry whose `run` chooses among kernels. It reports its choice itself, as
/// "operation.algorithm".
inline constexpr const char* kNamedByChoice = nullptr;

/// A back end's way to solve one kind of problem. Only `name` and `run` are required.
template <class Problem>
struct Kernel {
    const char* name;
    /// Completes the problem with the back end's choices, where sizing or later steps need them.
    void (*select)(const Queue&, Problem&) = nullptr;
    int64_t (*workspace_size)(const Queue&, const Problem&) = nullptr;
    /// If a smaller problem can need more workspace, the one that needs most. A caller's buffer
    /// must serve that too.
    Problem (*worst_smaller)(Problem) = nullptr;
    /// A plan of the back end's own for so many runs, or null if none would pay. It comes back in
    /// the problem's `plan`. If only the values are new, that holds the previous one meanwhile.
    std::shared_ptr<const Plan> (*plan)(const _rocsparse_handle&, const Problem&,
                                        int64_t calls) = nullptr;
    void (*run)(const Queue&, const Problem&, Address workspace) = nullptr;
};

/// Makes `run` of a function that needs no workspace.
template <auto kRun, class Problem>
void without_workspace(const Queue& queue, const Problem& problem, Address /*workspace*/) {
    kRun(queue, problem);
}

template <class... Problem>
using KernelTable = std::tuple<Kernel<Problem>...>;

/// Each back end writes these for itself.
using NativeKernels = KernelTable<SddmmProblem, SpmmProblem, RowIndexProblem, FingerprintProblem,
                                  MapProblem, SumProblem, EntryMapProblem, SegmentedReduceProblem,
                                  AttentionProblem, AttentionBackwardProblem, EdgeSoftmaxProblem,
                                  SolveProblem, FactorProblem, BandedProblem>;

/// These are written once, in kernels/portable.
using PortableKernels =
    KernelTable<ConvertProblem, RowsProblem, ToDenseProblem, FromDenseProblem, SortProblem,
                PermutationProblem, CheckProblem, VectorProblem, SpgemmProblem, PadProblem,
                SampleProblem, CompressProblem, CopyMatrixProblem, RankProblem, HybridProblem,
                TransposeBlocksProblem, SetDiagonalProblem, MaskedSpmvProblem, DiagonalProblem,
                JacobiProblem, LuSweepProblem, PivotsProblem>;

using Kernels =
    decltype(std::tuple_cat(NativeKernels(), PortableKernels(), KernelTable<GemmProblem>()));

}  // namespace rukh
