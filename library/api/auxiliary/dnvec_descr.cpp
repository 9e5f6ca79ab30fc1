// Dense vector descriptors.
#include "api/common/accessors.hpp"
#include "api/common/protocol.hpp"

using namespace rukh;

namespace {

using DnvecDescr = _rocsparse_dnvec_descr;

constexpr std::tuple kDnvecFields{&DnvecDescr::size, &DnvecDescr::values, &DnvecDescr::type};

template <class Output, class Void>
rocsparse_status create(const char* function, Output* descr, int64_t size, Void* values,
                        rocsparse_datatype data_type) {
    return guarded(function, [&] {
        check(ARG(descr), ARG(size));
        check_arrays(size > 0, ARG(values));
        check(ARG(data_type));
        *descr = new DnvecDescr{size, values, data_type};
    });
}

}  // namespace

rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr* descr, int64_t size,
                                              void* values, rocsparse_datatype data_type) {
    return create(__func__, descr, size, values, data_type);
}

rocsparse_status rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr* descr,
                                                    int64_t size, const void* values,
                                                    rocsparse_datatype data_type) {
    return create(__func__, descr, size, values, data_type);
}

rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr) {
    return destroy(__func__, descr);
}

rocsparse_status rocsparse_dnvec_get(const rocsparse_dnvec_descr descr, int64_t* size,
                                     void** values, rocsparse_datatype* data_type) {
    return get(__func__, descr, kDnvecFields, ARG(size), ARG(values), ARG(data_type));
}

rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr, int64_t* size,
                                           const void** values, rocsparse_datatype* data_type) {
    return get(__func__, descr, kDnvecFields, ARG(size), ARG(values), ARG(data_type));
}

rocsparse_status rocsparse_dnvec_get_values(const rocsparse_dnvec_descr descr, void** values) {
    return get(__func__, descr, &DnvecDescr::values, ARG(values));
}

rocsparse_status rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr,
                                                  const void** values) {
    return get(__func__, descr, &DnvecDescr::values, ARG(values));
}

rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr, void* values) {
    return set(__func__, descr, &DnvecDescr::values, ARG(values));
}

rocsparse_status rocsparse_dnvec_set_strided_batch(rocsparse_dnvec_descr descr,
                                                   rocsparse_int batch_count,
                                                   int64_t batch_stride) {
    return guarded(__func__, [&] {
        check(ARG(descr));
        check_batches(batch_count);
        check_batch_stride(ARG(batch_stride));
        descr->batches = batch_count;
        descr->batch_stride = batch_stride;
    });
}

rocsparse_status rocsparse_dnvec_get_strided_batch(rocsparse_const_dnvec_descr descr,
                                                   rocsparse_int* batch_count,
                                                   int64_t* batch_stride) {
    return get(__func__, descr, std::tuple{&DnvecDescr::batches, &DnvecDescr::batch_stride},
               ARG(batch_count), ARG(batch_stride));
}

rocsparse_status rocsparse_dnvec_descr_create_scalar(rocsparse_handle handle,
                                                     rocsparse_dnvec_descr* descr,
                                                     rocsparse_pointer_mode pointer_mode,
                                                     rocsparse_datatype data_type,
                                                     const void* const_values, void* values,
                                                     rocsparse_error* p_error) {
    return on_handle(
        __func__, handle, traced(descr, pointer_mode, data_type, const_values, values), p_error,
        [&] {
            check(ARG(descr), ARG(pointer_mode), ARG(data_type), ARG(const_values));
            if (values != nullptr && values != const_values) {
                fail(rocsparse_status_invalid_pointer, "values is neither null nor const_values");
            }
            *descr =
                new DnvecDescr{.size = 1,
                               .values = values != nullptr ? Array(values) : Array(const_values),
                               .type = data_type,
                               .pointer_mode = pointer_mode};
        });
}
