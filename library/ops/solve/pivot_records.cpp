#include "ops/solve/pivot_records.hpp"

#include "ops/common/counts.hpp"

namespace rukh {
namespace {

int64_t record_count(const PivotRecords::Start& start) {
    return start.shares_record ? 1 : start.batches;
}

int64_t records_size(const PivotRecords::Start& start) {
    return record_count(start) * int64_t{sizeof(Pivots)};
}

}  // namespace

Address PivotRecords::make_room(const _rocsparse_handle& handle, const Start& start) {
    if (!memory_.address(handle, records_size(start))) {
        check_may_wait(handle);
        WrittenMemory larger(handle, records_size(start));
        // If the compute is refused, the earlier results must still be there.
        if (const Address old = memory_.address(handle, records_size(start_))) {
            copy_and_wait(handle, larger.address(), old, records_size(start_));
            memory_ = std::move(larger);
        } else {
            const Pivots none;
            copy_and_wait(handle, larger.address(), Address(&none), sizeof none);
            memory_ = std::move(larger);
            start_ = {};
        }
    }
    return memory_.address();
}

void PivotRecords::give(const _rocsparse_handle& handle, PivotsProblem::Task task,
                        void* items) const {
    const bool is_wide = task == PivotsProblem::Task::positions;
    const int item_size = is_wide ? sizeof(int64_t) : sizeof(rocsparse_singularity);
    const Address kept = memory_.address(handle, records_size(start_));
    memory_.use(handle, [&] {
        compute_result(handle, items, start_.batches * item_size, [&](Context& context) {
            const Address out = context.workspace.take(start_.batches, item_size);
            const Address records = kept ? kept : context.workspace.take(records_size(start_), 1);
            if (!kept) {
                context.run(problem_for(start_, PivotsProblem::Task::reset, records, {}));
            }
            context.run(problem_for(start_, task, records, {out, is_wide, 1, 0}));
            return out;
        });
    });
}

int32_t PivotRecords::fetch_zero(const _rocsparse_handle& handle) const {
    check_may_wait(handle);
    std::vector<Pivots> records(record_count(start_));
    if (const Address kept = memory_.address(handle, records_size(start_))) {
        copy_and_wait(handle, Address(records.data()), kept, records_size(start_));
    }
    return std::ranges::min(records, {}, &Pivots::zero).zero;
}

}  // namespace rukh
