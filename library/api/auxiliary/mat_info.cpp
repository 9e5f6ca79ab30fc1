#include "api/auxiliary/mat_info.hpp"

#include "api/common/accessors.hpp"

using namespace rukh;

struct _rocsparse_color_info {};

rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info) {
    return guarded(__func__, [&] {
        check(ARG(info));
        *info = new _rocsparse_mat_info;
    });
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, const rocsparse_mat_info src) {
    return guarded(__func__, [&] {
        check_copy_ends(dest, src);
        static_cast<MatInfo&>(*dest) = MatInfo(*src);
    });
}

rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info) {
    delete info;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_create_color_info(rocsparse_color_info* info) {
    return guarded(__func__, [&] {
        check(ARG(info));
        *info = new _rocsparse_color_info;
    });
}

rocsparse_status rocsparse_copy_color_info(rocsparse_color_info dest,
                                           const rocsparse_color_info src) {
    return guarded(__func__, [&] { check_copy_ends(dest, src); });
}

rocsparse_status rocsparse_destroy_color_info(rocsparse_color_info info) {
    delete info;
    return rocsparse_status_success;
}
