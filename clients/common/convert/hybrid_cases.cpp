#include "common/convert/hybrid_cases.hpp"

#include <algorithm>
#include <cstring>

namespace rukh::client {
namespace {

/// Compares an array that the library owns.
template <class T>
Error find_wrong_element(const std::string& name, const void* array, rocsparse_datatype type,
                         const std::vector<T>& wanted) {
    FlatArray copy(type, std::ssize(wanted));
    if (!wanted.empty() && hip_serves_backend()) {
        check(hipMemcpy(copy.data(), array, copy.device.size(), hipMemcpyDeviceToDevice));
    } else if (!wanted.empty()) {
        std::memcpy(copy.data(), array, copy.device.size());
    }
    return copy.find_error(name, wanted);
}

}  // namespace

HybMat make_hyb_mat() {
    rocsparse_hyb_mat created = nullptr;
    check(rocsparse_create_hyb_mat(&created));
    return HybMat(created);
}

HybFields fields_of(const HybMat& hyb) {
    HybFields fields{};
    std::memcpy(&fields, hyb.get(), sizeof fields);
    return fields;
}

void overwrite_fields(const HybMat& hyb, const HybFields& fields) {
    std::memcpy(hyb.get(), &fields, sizeof fields);
}

HybridOperand::HybridOperand(rocsparse_handle handle, const SparseOperand& csr,
                             const Partition& partition)
    : partition(partition), descr(mat_descr_with(csr.layout.base)), handle_(handle), csr_(csr) {
    check(convert());
}

rocsparse_status HybridOperand::convert() const {
    // The routine requires all three arrays, even if there are no entries.
    const Buffer& values = csr_.nnz > 0 ? csr_.device : csr_.major;
    const Buffer& columns = csr_.nnz > 0 ? csr_.minor : csr_.major;
    return RUKH_TYPED(csr2hyb)(csr_.layout.type, handle_, csr_.rows, csr_.cols, descr, values,
                               csr_.major, columns, hyb, partition.user_width, partition.kind);
}

int64_t HybridOperand::wanted_width() const {
    if (partition.kind == rocsparse_hyb_partition_auto) {
        return (csr_.nnz - 1) / csr_.rows + 1;
    }
    if (partition.kind == rocsparse_hyb_partition_user) {
        return partition.user_width;
    }
    reference::Integers lengths(csr_.rows);
    for (const reference::Entry& entry : csr_.entries[0]) {
        ++lengths[entry.row];
    }
    return std::ranges::max(lengths);
}

Error HybridOperand::find_error() const {
    const HybFields fields = fields_of(hyb);
    if (csr_.rows == 0 || csr_.cols == 0) {
        return fields.ell_slots == 0 && fields.coo_entries == 0 ? Error() : "HYB is not empty";
    }
    const int64_t width = wanted_width();
    const auto [first, surplus] = reference::split_rows(triplets_of(csr_), width);
    const reference::Integers sizes{fields.rows,      fields.cols,      fields.partition,
                                    fields.ell_slots, fields.ell_width, fields.coo_entries};
    const reference::Integers wanted{csr_.rows,         csr_.cols, partition.kind,
                                     csr_.rows * width, width,     std::ssize(surplus)};
    if (Error error = FlatArray(rocsparse_indextype_i64, sizes).find_error("the size", wanted)) {
        return error;
    }

    reference::Storage storage = storage_of(csr_.rows, csr_.cols, csr_.layout);
    storage.format = rocsparse_format_coo;
    const reference::StoredArrays coo = reference::stored_arrays(surplus, storage);
    storage.format = rocsparse_format_ell;
    reference::StoredArrays ell = reference::stored_arrays(first, storage);
    ell.minor.resize(fields.ell_slots, -1);
    ell.values.resize(fields.ell_slots);
    constexpr auto kIndex = rocsparse_datatype_i32_r;
    return earliest_error(
        {find_wrong_element("ELL's column", fields.ell_cols, kIndex, ell.minor),
         find_wrong_element("ELL's value", fields.ell_values, storage.type, ell.values),
         find_wrong_element("COO's row", fields.coo_rows, kIndex, coo.major),
         find_wrong_element("COO's column", fields.coo_cols, kIndex, coo.minor),
         find_wrong_element("COO's value", fields.coo_values, storage.type, coo.values)});
}

HybridCase::HybridCase(rocsparse_handle handle, const Matrix& matrix, const SparseLayout& layout,
                       HybridCall routine, const Partition& partition)
    : StagedCase(handle),
      routine(routine),
      source(matrix, layout, 1),
      hybrid(handle, source, partition),
      target(matrix.rows, matrix.cols, layout) {
    target.allocate_for(triplets_of(source));
}

rocsparse_status HybridCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto check_by = [&](auto function, auto... last) {
        return call_with(function, handle, hybrid.hyb, source.layout.base,
                         rocsparse_matrix_type_general, rocsparse_fill_mode_lower,
                         rocsparse_storage_mode_sorted, last...);
    };
    if (stage == rukh_stage_buffer_size) {
        return routine == HybridCall::check
                   ? check_by(rocsparse_check_matrix_hyb_buffer_size, size)
                   : call_with(rocsparse_hyb2csr_buffer_size, handle, hybrid.descr, hybrid.hyb,
                               target.major, size);
    }
    if (stage == rukh_stage_preprocess || routine == HybridCall::csr2hyb) {
        return hybrid.convert();
    }
    if (routine == HybridCall::check) {
        return check_by(rocsparse_check_matrix_hyb, &finding, scratch);
    }
    // An ELL part of nothing but padding makes the routine require all three arrays.
    const FlatArray& values = source.nnz > 0 ? target.values : target.major;
    const FlatArray& columns = source.nnz > 0 ? target.minor : target.major;
    return RUKH_TYPED(hyb2csr)(source.layout.type, handle, hybrid.descr, hybrid.hyb, values,
                               target.major, columns, scratch);
}

void HybridCase::restore() {
    target.upload();
    finding = rocsparse_data_status{-1};
}

Error HybridCase::compare() const {
    if (routine == HybridCall::check) {
        return finding == rocsparse_data_status_success
                   ? Error()
                   : "data_status is " + std::to_string(finding);
    }
    return routine == HybridCall::csr2hyb ? hybrid.find_error()
                                          : target.find_error(triplets_of(source));
}

}  // namespace rukh::client
