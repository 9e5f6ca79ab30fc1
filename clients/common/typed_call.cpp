#include "common/typed_call.hpp"

namespace rukh::client {

MatDescr mat_descr_with(rocsparse_index_base base) {
    rocsparse_mat_descr created = nullptr;
    check(rocsparse_create_mat_descr(&created));
    MatDescr owned(created);
    check(rocsparse_set_mat_index_base(created, base));
    return owned;
}

MatInfo make_mat_info() {
    rocsparse_mat_info created = nullptr;
    check(rocsparse_create_mat_info(&created));
    return MatInfo(created);
}

Count::Count(rocsparse_handle handle) : handle_(handle) {
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(handle, &mode));
    if (mode == rocsparse_pointer_mode_device) {
        device_ = FlatArray(rocsparse_indextype_i32, {host_});
    }
}

rocsparse_int* Count::data() const {
    return device_.data() != nullptr ? device_.data<rocsparse_int>() : &host_;
}

rocsparse_int Count::value() const {
    if (device_.data() == nullptr) {
        return host_;
    }
    synchronize(handle_);
    return device_.download().get_integer(0);
}

}  // namespace rukh::client
