// The setters and the attributes of sparse matrix descriptors.
#include <cstring>

#include "api/common/accessors.hpp"

using namespace rukh;

namespace {

using Descr = _rocsparse_spmat_descr;

void set_arrays(Descr& descr, void* row_data, void* col_data, void* values) {
    descr.row_data = row_data;
    descr.col_data = col_data;
    descr.values = values;
    descr.plans.clear();
}

void set_batches(Descr* descr, int batch_count, Named<int64_t> offsets_stride,
                 Named<int64_t> entries_stride) {
    check(ARG(descr));
    check_batches(batch_count);
    check_batch_stride(offsets_stride);
    check_batch_stride(entries_stride);
    descr->batches = batch_count;
    descr->offsets_batch_stride = offsets_stride.value;
    descr->indices_batch_stride = entries_stride.value;
    descr->entries_batch_stride = entries_stride.value;
    descr->values_batch_stride = entries_stride.value;
    descr->plans.clear();
}

/// Checks the arguments of an attribute call, then calls `visit` with the attribute's member.
template <class MaybeConstDescr, class Visitor>
void visit_attribute(MaybeConstDescr* descr, rocsparse_spmat_attribute attribute, const void* data,
                     size_t data_size, Visitor visit) {
    check(ARG(descr), ARG(attribute), ARG(data));
    if (data_size != sizeof(int)) {
        fail(rocsparse_status_invalid_size, "data_size is ", data_size, ", not ", sizeof(int));
    }
    switch (attribute) {
    case rocsparse_spmat_fill_mode:
        return visit(descr->attributes.fill_mode);
    case rocsparse_spmat_diag_type:
        return visit(descr->attributes.diag_type);
    case rocsparse_spmat_matrix_type:
        return visit(descr->attributes.type);
    case rocsparse_spmat_storage_mode:
        return visit(descr->attributes.storage_mode);
    }
}

}  // namespace

rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr, void* coo_row_ind,
                                            void* coo_col_ind, void* coo_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(coo_row_ind), ARG(coo_col_ind), ARG(coo_val));
        set_arrays(*descr, coo_row_ind, coo_col_ind, coo_val);
    });
}

rocsparse_status rocsparse_coo_aos_set_pointers(rocsparse_spmat_descr descr, void* coo_ind,
                                                void* coo_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(coo_ind), ARG(coo_val));
        set_arrays(*descr, coo_ind, coo_ind, coo_val);
    });
}

rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr, void* csr_row_ptr,
                                            void* csr_col_ind, void* csr_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(csr_row_ptr));
        check_arrays(descr->nnz > 0, ARG(csr_col_ind), ARG(csr_val));
        set_arrays(*descr, csr_row_ptr, csr_col_ind, csr_val);
    });
}

rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr, void* csc_col_ptr,
                                            void* csc_row_ind, void* csc_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(csc_col_ptr));
        check_arrays(descr->nnz > 0, ARG(csc_row_ind), ARG(csc_val));
        set_arrays(*descr, csc_row_ind, csc_col_ptr, csc_val);
    });
}

rocsparse_status rocsparse_bsr_set_pointers(rocsparse_spmat_descr descr, void* bsr_row_ptr,
                                            void* bsr_col_ind, void* bsr_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(bsr_row_ptr));
        check_arrays(descr->nnz > 0, ARG(bsr_col_ind), ARG(bsr_val));
        set_arrays(*descr, bsr_row_ptr, bsr_col_ind, bsr_val);
    });
}

rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr, void* ell_col_ind,
                                            void* ell_val) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(ell_col_ind), ARG(ell_val));
        set_arrays(*descr, nullptr, ell_col_ind, ell_val);
    });
}

rocsparse_status rocsparse_bell_set_pointers(rocsparse_spmat_descr descr, void* bell_col_ind,
                                             void* bell_val) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        check_arrays(descr->nnz > 0, ARG(bell_col_ind), ARG(bell_val));
        set_arrays(*descr, nullptr, bell_col_ind, bell_val);
    });
}

rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr, void* values) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(values));
        descr->values = values;
        descr->plans.forget_values();
    });
}

rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz) {
    return guarded(__func__, [&] {
        check(ARG(descr), ARG(nnz));
        if (descr->format == rocsparse_format_ell || descr->format == rocsparse_format_bell) {
            fail(rocsparse_status_invalid_value,
                 "descr is ELL or Blocked-ELL, whose width fixes nnz");
        }
        descr->nnz = nnz;
        descr->is_nnz_set = true;
        descr->plans.clear();
    });
}

rocsparse_status rukh_spmat_set_expected_calls(rocsparse_spmat_descr descr, int64_t calls) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        if (calls < 1) {
            fail(rocsparse_status_invalid_value, "calls is ", calls, ", not at least 1");
        }
        descr->plans.expected_calls = calls;
        descr->plans.is_trusted = true;
    });
}

rocsparse_status rukh_spmat_set_constant_values(rocsparse_spmat_descr descr, int is_constant) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        descr->plans.has_constant_values = is_constant != 0;
        if (is_constant != 0) {
            descr->plans.is_trusted = true;
        } else {
            descr->plans.forget_values();
        }
    });
}

rocsparse_status rukh_spmat_require_plans(rocsparse_spmat_descr descr) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        descr->plans.requires_plans = true;
    });
}

rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr,
                                                   rocsparse_int batch_count) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        check_batches(batch_count);
        descr->batches = batch_count;
        descr->plans.clear();
    });
}

rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count, int64_t batch_stride) {
    return guarded(__func__,
                   [&] { set_batches(descr, batch_count, ARG(batch_stride), ARG(batch_stride)); });
}

rocsparse_status rocsparse_ell_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count, int64_t batch_stride) {
    return guarded(__func__,
                   [&] { set_batches(descr, batch_count, ARG(batch_stride), ARG(batch_stride)); });
}

rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t columns_values_batch_stride) {
    return guarded(__func__, [&] {
        set_batches(descr, batch_count, ARG(offsets_batch_stride),
                    ARG(columns_values_batch_stride));
    });
}

rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t rows_values_batch_stride) {
    return guarded(__func__, [&] {
        set_batches(descr, batch_count, ARG(offsets_batch_stride), ARG(rows_values_batch_stride));
    });
}

rocsparse_status rukh_bsr_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count,
                                            int64_t offsets_batch_stride,
                                            int64_t columns_batch_stride,
                                            int64_t values_batch_stride) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        if (descr->format != rocsparse_format_bsr) {
            fail(rocsparse_status_invalid_value, "descr has the format ", descr->format,
                 ", not BSR");
        }
        check_batch_stride(ARG(values_batch_stride));
        const int64_t block_size = checked_size("a block", descr->block_dim, descr->block_dim);
        if (values_batch_stride % block_size != 0) {
            fail(rocsparse_status_invalid_value, "values_batch_stride is ", values_batch_stride,
                 ", not a multiple of the ", block_size, " values of a block");
        }
        set_batches(descr, batch_count, ARG(offsets_batch_stride), ARG(columns_batch_stride));
        descr->entries_batch_stride = values_batch_stride / block_size;
        descr->values_batch_stride = values_batch_stride;
    });
}

rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute, void* data,
                                               size_t data_size) {
    return guarded(__func__, [&] {
        visit_attribute(descr, attribute, data, data_size,
                        [&](auto member) { std::memcpy(data, &member, sizeof member); });
    });
}

rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute,
                                               const void* data, size_t data_size) {
    return guarded(__func__, [&] {
        visit_attribute(descr, attribute, data, data_size, [&](auto& member) {
            auto value = member;
            std::memcpy(&value, data, sizeof value);
            check(named("*data", value));
            member = value;
        });
    });
}
