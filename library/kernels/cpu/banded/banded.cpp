// Tridiagonal and pentadiagonal systems on the CPU. An elimination is one chain of divisions, so
// vectors and threads go across the systems.
#include "kernels/cpu/banded/banded.hpp"

#include "kernels/common/complex_math.hpp"
#include "kernels/cpu/base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/banded/banded.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/banded/system_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rukh::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/common/banded-inl.hpp"

template <class T, int kHalfWidth, bool kPivots>
HWY_FLATTEN void solve_singly(const BandedProblem& given, EntryRange systems, Address scratch) {
    using System = OneSystem<T, kUpperEntries<kHalfWidth, kPivots>>;
    // The stores cannot change a copy.
    const BandedProblem problem = given;
    for (int64_t number = systems.begin; number < systems.end; ++number) {
        const System system(problem, number, pointer<T>(scratch), 1);
        BandSolver<kHalfWidth, kPivots, System>(system, problem.x.rows).solve();
    }
}

template <class T, int kHalfWidth, bool kPivots>
HWY_FLATTEN void solve_in_lanes(const BandedProblem& problem, EntryRange systems, Address scratch) {
    using System = SystemLanes<T>;
    const System lanes(pointer<PartOf<T>>(scratch), 2 * kHalfWidth + 1);
    for (int64_t first = systems.begin; first < systems.end; first += System::kLanes) {
        const EntryRange strip{first, std::min(first + System::kLanes, systems.end)};
        lanes.pack(problem, strip);
        BandSolver<kHalfWidth, kPivots, System>(lanes, problem.x.rows).solve();
        lanes.unpack(problem.x, strip);
    }
}

}  // namespace

void solve_systems(const BandedProblem& problem, EntryRange systems, bool has_lanes,
                   Address scratch) {
    visit_banded(problem, [&]<class T, int kHalfWidth, bool kPivots>() {
        // The baseline's vectors would hide a zero pivot, as divide() explains.
        if constexpr (kIsTuned) {
            if (has_lanes) {
                return solve_in_lanes<T, kHalfWidth, kPivots>(problem, systems, scratch);
            }
        }
        solve_singly<T, kHalfWidth, kPivots>(problem, systems, scratch);
    });
}

}  // namespace rukh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rukh::cpu {
namespace {

HWY_EXPORT(solve_systems);

/// The widest vector's bytes, which also keep threads to cache lines of their own.
constexpr int kStripBytes = 64;

/// What a row costs, in multiply-adds.
constexpr int kBandRowWork = 16;

bool takes_lanes(const BandedProblem& problem) {
    return problem.x.cols >= tuning.min_systems_in_lanes;
}

/// A thread takes whole strips of so many systems.
int64_t strip_of(const BandedProblem& problem) {
    return takes_lanes(problem) ? kStripBytes / describe(real_type_of(problem.x.type)).size : 1;
}

int64_t worker_bytes(const BandedProblem& problem) {
    const int numbers = 2 * problem.half_width + (takes_lanes(problem) ? 2 : 0);
    const int64_t row_bytes = numbers * strip_of(problem) * describe(problem.x.type).size;
    return round_up(problem.x.rows * row_bytes, kStripBytes);
}

}  // namespace

void select_banded(const Queue& queue, BandedProblem& problem) {
    const int threads = threads_for(queue, 1.0 * kBandRowWork * problem.x.rows * problem.x.cols);
    problem.workers = std::min<int64_t>(threads, divide_up(problem.x.cols, strip_of(problem)));
}

int64_t banded_workspace_size(const Queue& /*queue*/, const BandedProblem& problem) {
    return checked_size("the buffer", problem.workers, worker_bytes(problem));
}

void solve_banded(const Queue& queue, const BandedProblem& problem, Address workspace) {
    const bool has_lanes = takes_lanes(problem);
    queue.report(has_lanes ? "banded.lanes" : "banded.singly");
    const int64_t strip = strip_of(problem);
    const int64_t strips = divide_up(problem.x.cols, strip);
    const auto start = [&](int64_t worker) {
        return std::min(strips * worker / problem.workers * strip, problem.x.cols);
    };
    for_each_task(threads_for(queue, HUGE_VAL), problem.workers, [&](int64_t worker) {
        const Address scratch = workspace + worker * worker_bytes(problem);
        HWY_DYNAMIC_DISPATCH(solve_systems)
        (problem, {start(worker), start(worker + 1)}, has_lanes, scratch);
    });
}

}  // namespace rukh::cpu
#endif
