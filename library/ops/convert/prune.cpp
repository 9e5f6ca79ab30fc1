#include "ops/convert/prune.hpp"

#include <limits>

#include "ops/common/apart.hpp"
#include "ops/common/counts.hpp"
#include "ops/common/scalars.hpp"
#include "ops/convert/conversions.hpp"

namespace rukh {
namespace {

CompressProblem compression(const SparseView& from, const SparseView& to, const Scalar& threshold) {
    // Upstream drops these from CSR whatever the threshold is, in double precision too.
    constexpr double kLeastNormalFloat = std::numeric_limits<float>::min();
    const double tolerance =
        std::max(kLeastNormalFloat, real_part_at(threshold.host, threshold.type));
    return {from, to, tolerance, {}, false, {}, threshold};
}

int64_t count_sparse(Context& context, const SparseView& from, const SparseView& to,
                     const Scalar& threshold) {
    CompressProblem problem = compression(from, to, threshold);
    problem.row_counts = take_numbers(context, from.rows);
    problem.to.nnz = count_kept(context, problem);
    context.run(problem);
    return problem.to.nnz;
}

int64_t count_dense(Context& context, const DenseView& from, SparseView to,
                    const Scalar& threshold) {
    Context second_run(context.handle(), context.stage);
    second_run.workspace = context.workspace;
    to.nnz = count_nonzeros(context, from, to, {}, threshold);
    from_dense(second_run, from, to, true, threshold);
    return to.nnz;
}

}  // namespace

int64_t count_pruned(const _rocsparse_handle& handle, const PruneSource& from, const SparseView& to,
                     const Scalar& threshold, std::optional<int64_t> rank) {
    return count_with(handle, {}, [&](Context& context) {
        Scalar found = threshold;
        if (rank) {
            // The caller's buffer may have any alignment.
            const size_t size = describe(threshold.type).size;
            found.device = context.workspace.take(1, size);
            context.run(RankProblem{from.values, *rank, found.device});
            if (context.runs()) {
                copy_and_wait(handle, threshold.device, found.device, size);
            }
        }
        return from.csr ? count_sparse(context, *from.csr, to, found)
                        : count_dense(context, from.values, to, found);
    });
}

void fill_pruned(const _rocsparse_handle& handle, const PruneSource& from, const SparseView& to,
                 const Scalar& threshold) {
    // On the host it does not matter how a threshold in the caller's buffer is aligned.
    Scalar limit = threshold;
    if (threshold.device) {
        limit.device = {};
        copy_and_wait(handle, Address(limit.host), threshold.device, describe(threshold.type).size);
    }
    SparseView written = to;
    written.row = {};
    execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
        if (!from.csr) {
            return from_dense(context, from.values, written, false, limit);
        }
        CompressProblem problem =
            compression(apart_from(context, arrays_of(written), *from.csr), to, limit);
        problem.has_offsets = true;
        context.run(problem);
    });
}

}  // namespace rukh
