#include "api/common/contents.hpp"

#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/check/faults.hpp"

using namespace rukh;

namespace {

template <class Search>
void refuse_fault(const _rocsparse_handle& handle, Search search) {
    if (checks_contents(handle)) {
        execute(handle, rukh_stage_nnz, {}, [&](Context& context) {
            if (const std::optional<Finding> finding = search(context)) {
                fail(rocsparse_status_invalid_value, finding->text);
            }
        });
    }
}

}  // namespace

void rukh::check_pattern(const _rocsparse_handle& handle, const char* name, const SparseView& view,
                         bool may_be_window) {
    if (view.nnz > 0) {
        check_has_pattern(name, view);
        refuse_fault(handle, [&](Context& context) {
            return find_fault(context, name, view, std::nullopt,
                              may_be_window ? Span::window_of_all : Span::all);
        });
    }
}

// The first offset, if it is sound, stands in for every column.
void rukh::check_offsets(const _rocsparse_handle& handle, const char* name, SparseView view) {
    view.col = {view.row.data, view.row.wide, 0, 0};
    refuse_fault(handle, [&](Context& context) {
        return find_fault(context, name, view, std::nullopt, Span::leading);
    });
}

void rukh::check_indices(const _rocsparse_handle& handle, const char* name,
                         const IndexView& indices, int64_t count, int64_t extent, int base) {
    if (indices.data) {
        refuse_fault(handle, [&](Context& context) {
            return find_bad_index(context, name, indices, count, extent, base);
        });
    }
}
