#include "api/auxiliary/mat_info.hpp"

#include "api/common/accessors.hpp"

using namespace rukh;

struct _rocsparse_color_info {};

namespace {

/// As upstream, a copy replaces an analysis only with one of a matrix of the same sizes.
void check_analyses_agree(const MatInfo& dest, const MatInfo& src) {
    const auto agree = [](const SparseView& held, const SparseView& given) {
        if (held.shape() != given.shape()) {
            fail(rocsparse_status_invalid_pointer, "dest has an analysis of ", held.rows, " x ",
                 held.cols, " with ", held.nnz, " entries, but that in src is of ", given.rows,
                 " x ", given.cols, " with ", given.nnz);
        }
    };
    if (dest.csrmv && src.csrmv) {
        agree(dest.csrmv->matrix, src.csrmv->matrix);
    }
    for (const auto& [key, held] : dest.plans.all()) {
        if (const auto given = src.plans.find(key)) {
            agree(held->pattern.matrix, given->pattern.matrix);
        }
    }
}

}  // namespace

rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info) {
    return guarded(__func__, [&] {
        check(ARG(info));
        *info = new _rocsparse_mat_info;
    });
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, const rocsparse_mat_info src) {
    return guarded(__func__, [&] {
        check_copy_ends(dest, src);
        check_analyses_agree(*dest, *src);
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
