// The pivots that a descriptor of a solve or a factorisation has found in each batch.
#pragma once

#include "ops/common/execution.hpp"
#include "ops/common/written_memory.hpp"

namespace rukh {

class PivotRecords {
public:
    /// What the records start from.
    struct Start {
        int64_t batches = 1;
        bool shares_record = false;       ///< Whether all batches are one matrix.
        int32_t missing = Pivots::kNone;  ///< See first_missing().
        bool counts_singular = false;
    };

    /// Resets the records, and computes `steps(context, records)`. It allocates, and waits for the
    /// stream, only if there are more batches than before.
    template <class Steps>
    void compute_with(const _rocsparse_handle& handle, const Start& start, Steps steps) {
        const Address records = make_room(handle, start);
        memory_.use(handle, [&] {
            compute(handle, {}, [&](Context& context) {
                context.run(problem_for(start, PivotsProblem::Task::reset, records, {}));
                steps(context, records);
            });
        });
        start_ = start;
    }

    void reset(const _rocsparse_handle& handle, const Start& start) {
        compute_with(handle, start, [](Context& /*context*/, Address /*records*/) {});
    }

    /// Writes an item for each batch to an array that follows the pointer mode.
    void give(const _rocsparse_handle& handle, PivotsProblem::Task task, void* items) const;

    /// The first row of any batch whose diagonal is 0 or missing. It waits for the stream.
    int32_t fetch_zero(const _rocsparse_handle& handle) const;

private:
    static PivotsProblem problem_for(const Start& start, PivotsProblem::Task task, Address records,
                                     IndexView out) {
        return {
            task, records, start.batches, start.shares_record, start.missing, start.counts_singular,
            out};
    }

    Address make_room(const _rocsparse_handle& handle, const Start& start);

    WrittenMemory memory_;
    Start start_;
};

}  // namespace rukh
