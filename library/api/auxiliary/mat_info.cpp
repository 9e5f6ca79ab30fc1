#include "api/auxiliary/mat_info.hpp"

#include "api/common/arguments.hpp"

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
        check(ARG(dest), ARG(src));
        if (dest == src) {
            fail(rocsparse_status_invalid_pointer, "dest and src are the same");
        }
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
    return guarded(__func__, [&] {
        check(ARG(dest), ARG(src));
        if (dest == src) {
            fail(rocsparse_status_invalid_pointer, "dest and src are the same");
        }
    });
}

rocsparse_status rocsparse_destroy_color_info(rocsparse_color_info info) {
    delete info;
    return rocsparse_status_success;
}
