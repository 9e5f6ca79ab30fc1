#include "api/rukh/graph_operands.hpp"

#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"

namespace rukh {

GraphOperands::GraphOperands(const _rocsparse_handle& handle, rocsparse_const_spmat_descr pattern,
                             rocsparse_operation trans, const Staging& staging)
    : by_rows_(trans == rocsparse_operation_none), stage_(staging.stage) {
    check(ARG(trans), ARG(pattern));
    staging.check_arguments();
    const SparseView view = pattern_view("pattern", *pattern);
    if (!is_csr_or_coo(pattern->format) || view.batches > 1) {
        fail(rocsparse_status_not_implemented, "pattern has the format ", pattern->format, " and ",
             view.batches, " batches; a graph is one CSR, CSC, COO or COO-AoS matrix");
    }
    const IndexView ids{pattern->entry_ids.address(), view.row.wide, 1, 0};
    if (staging.stage != rukh_stage_buffer_size) {
        // The tensors of edges have nnz rows, so later positions would lie outside them.
        check_pattern(handle, "pattern", view, false);
        check_indices(handle, "entry_ids", ids, view.nnz, view.nnz, 0);
    }
    graph = {view, ids, &pattern->plans, by_rows_ != view.transposed};
}

NamedTensor GraphOperands::argmax(const NamedTensor& tensor, bool is_output, int64_t limit,
                                  const NamedTensor& like) {
    if (tensor.type != rocsparse_datatype_i32_r && tensor.type != rukh_datatype_i64_r) {
        fail(rocsparse_status_type_mismatch, tensor.name, " is ", describe(tensor.type).name,
             ", not i32_r or i64_r");
    }
    if (tensor.type == rocsparse_datatype_i32_r && limit - 1 > INT32_MAX) {
        fail(rocsparse_status_invalid_size, tensor.name, " is i32_r, which cannot count to ",
             limit);
    }
    check_features(add(tensor, Side::group, is_output), features_of(like), like);
    return tensor;
}

NamedTensor GraphOperands::check_values(const NamedTensor& tensor) {
    if (first_) {
        check_same_type(*first_, tensor);
    } else if (!is_float(tensor.type) || is_complex_type(tensor.type)) {
        fail(rocsparse_status_not_implemented, tensor.name, " is ", describe(tensor.type).name,
             ", not a real floating-point type");
    }
    first_ = first_.value_or(tensor);
    return tensor;
}

NamedTensor GraphOperands::add(const NamedTensor& tensor, std::optional<Side> side,
                               bool is_output) {
    if (side) {
        check_count(tensor, *side);
    }
    for (int i = 0; i < count_ && is_output; ++i) {
        check_apart(tensor, seen_[i], stage_);
    }
    seen_.at(count_++) = tensor;
    return tensor;
}

void GraphOperands::check_count(const NamedTensor& tensor, Side side) const {
    check_rank(tensor, 1);
    const bool counts_groups = side == Side::group;
    const int64_t nodes = counts_groups ? graph.groups() : graph.others();
    const int64_t count = side == Side::entry ? graph.matrix.nnz : nodes;
    if (tensor.shape.extents[0] != count) {
        const char* kind = counts_groups == by_rows_ ? " rows" : " columns";
        fail(rocsparse_status_invalid_size, tensor.name, " is ", tensor.shape, ", but pattern has ",
             count, side == Side::entry ? " entries" : kind);
    }
}

void check_features(const NamedTensor& tensor, const Shape& features, const NamedTensor& cause) {
    if (!features_of(tensor).matches(features)) {
        fail(rocsparse_status_invalid_size, tensor.name, " is ", tensor.shape, ", but with ",
             cause.name, " of ", cause.shape, " its features must be ", features);
    }
}

}  // namespace rukh
