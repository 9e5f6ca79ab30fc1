#include "api/auxiliary/hyb_mat.hpp"

#include <bit>
#include <tuple>

#include "api/common/accessors.hpp"

using namespace rukh;

namespace {

auto sizes_of(const _rocsparse_hyb_mat& hyb) {
    return std::tie(hyb.m, hyb.n, hyb.partition, hyb.ell_nnz, hyb.ell_width, hyb.coo_nnz, hyb.type);
}

}  // namespace

int64_t _rocsparse_hyb_mat::lay_out() {
    // The arrays start at the storage's first byte, so a copy has them at the same places.
    constexpr int64_t kAlignment = 256;
    int64_t used = 0;
    const auto take = [&]<class T>(T*& array, int64_t count, int64_t size) {
        array = count > 0 ? std::bit_cast<T*>(storage.address() + used) : nullptr;
        used += divide_up(count * size, kAlignment) * kAlignment;
    };
    constexpr int kIndexSize = sizeof(rocsparse_int);
    take(ell_col_ind, ell_nnz, kIndexSize);
    take(ell_val, ell_nnz, describe(type).size);
    take(coo_row_ind, coo_nnz, kIndexSize);
    take(coo_col_ind, coo_nnz, kIndexSize);
    take(coo_val, coo_nnz, describe(type).size);
    take(coo_offsets, coo_nnz > 0 ? m + int64_t{1} : 0, kIndexSize);
    return used;
}

rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb) {
    return guarded(__func__, [&] {
        check(ARG(hyb));
        *hyb = new _rocsparse_hyb_mat;
    });
}

rocsparse_status rocsparse_copy_hyb_mat(rocsparse_hyb_mat dest, const rocsparse_hyb_mat src) {
    return guarded(__func__, [&] {
        check_copy_ends(dest, src);
        if ((dest->m != 0 || dest->n != 0) && sizes_of(*dest) != sizes_of(*src)) {
            fail(rocsparse_status_invalid_pointer,
                 "dest holds a matrix of other sizes, partition or type than src");
        }
        *dest = _rocsparse_hyb_mat(*src);
        dest->lay_out();
    });
}

rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb) {
    return destroy(__func__, hyb);
}
