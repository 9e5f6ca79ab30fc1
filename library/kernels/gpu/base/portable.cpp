// The portable kernels on a GPU.
#include "kernels/common/routines.hpp"
#include "kernels/gpu/base/primitives.hpp"
#include "kernels/gpu/convert/lane_group.hpp"
#include "kernels/gpu/plan/row_index.hpp"
#include "kernels/gpu/spgemm/spgemm.hpp"
#include "kernels/portable/prelude.hpp"

namespace rukh::gpu {
namespace portable {

constexpr int kEntryRun = Tuning::kPortableRun;
constexpr bool kInterleaves = true;

/// Each launch goes on the stream by itself.
template <class Work>
void submit(const Queue& queue, const Work& work) {
    work(queue);
}

template <class Body>
struct WithoutBatch {
    Body body;

    RUKH_DEVICE void operator()(int64_t /*batch*/, int64_t i) const {
        body(i);
    }
};

template <class Body>
void for_each_index(const Queue& queue, int64_t count, double /*work*/, const Body& body) {
    for_each(queue, 1, count, WithoutBatch<Body>{body});
}

#include "kernels/portable/routines-inl.hpp"

void perform(Context& context, const ConvertProblem& problem) {
    sort_and_write(context, problem);
}

void multiply_entries(Context& context, const SpgemmProblem& problem) {
    spgemm::hash_rows(context,
                      problem.is_merge ? problem : with_csr_operands(context, problem, false));
    finish_count(context, problem);
}

bool is_known_coalesced(const Context& /*context*/, const SparseView& /*matrix*/) {
    return false;
}

}  // namespace portable

PortableKernels portable_kernels() {
    return portable::routines();
}

}  // namespace rukh::gpu
