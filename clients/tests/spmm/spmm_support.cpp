#include "tests/spmm/spmm_support.hpp"

namespace rukh::client {
namespace {

std::ostream& operator<<(std::ostream& out, const DenseLayout& layout) {
    return out << "type " << layout.type << ", order " << layout.order << ", padding "
               << layout.padding << ", offset " << layout.offset << ", batches " << layout.batches;
}

}  // namespace

SpmmOptions spmm_options(const SpmmTypes& types, rocsparse_format format, int64_t n,
                         rocsparse_operation op_a) {
    SpmmOptions options;
    options.n = n;
    options.op_a = op_a;
    options.a.format = format;
    options.a.block_dim = 2;
    options.a.type = types.a;
    options.b.type = types.b;
    options.c.type = types.c;
    options.compute_type = types.compute;
    return options;
}

SpmmOptions spmv_options(const SpmmTypes& types, rocsparse_format format) {
    SpmmOptions options = spmm_options(types, format, 1);
    options.routine = Routine::spmv;
    return options;
}

Matrix with_lengths(int64_t cols, const std::vector<int64_t>& lengths, int64_t spacing) {
    std::vector<std::vector<int64_t>> rows(lengths.size());
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
        for (int64_t j = 0; j < lengths[i]; ++j) {
            rows[i].push_back((i + j * spacing) % cols);
        }
    }
    return matrix_of(cols, rows);
}

std::vector<rocsparse_spmm_alg> spmm_algorithms(rocsparse_format format) {
    switch (format) {
    case rocsparse_format_csr:
    case rocsparse_format_csc:
        return {rocsparse_spmm_alg_default, rocsparse_spmm_alg_csr,
                rocsparse_spmm_alg_csr_row_split, rocsparse_spmm_alg_csr_nnz_split,
                rocsparse_spmm_alg_csr_merge_path};
    case rocsparse_format_coo:
    case rocsparse_format_coo_aos:
        return {rocsparse_spmm_alg_default, rocsparse_spmm_alg_coo_segmented,
                rocsparse_spmm_alg_coo_atomic, rocsparse_spmm_alg_coo_segmented_atomic};
    case rocsparse_format_bsr:
        return {rocsparse_spmm_alg_default, rocsparse_spmm_alg_bsr};
    case rocsparse_format_bell:
        return {rocsparse_spmm_alg_default, rocsparse_spmm_alg_bell};
    default:
        return {rocsparse_spmm_alg_default};
    }
}

std::vector<rocsparse_spmv_alg> spmv_algorithms(rocsparse_format format) {
    switch (format) {
    case rocsparse_format_csr:
    case rocsparse_format_csc:
        return {rocsparse_spmv_alg_default, rocsparse_spmv_alg_csr_adaptive,
                rocsparse_spmv_alg_csr_stream, rocsparse_spmv_alg_csr_lrb,
                rocsparse_spmv_alg_csr_nnzsplit};
    case rocsparse_format_coo:
    case rocsparse_format_coo_aos:
        return {rocsparse_spmv_alg_default, rocsparse_spmv_alg_coo, rocsparse_spmv_alg_coo_atomic};
    case rocsparse_format_ell:
        return {rocsparse_spmv_alg_default, rocsparse_spmv_alg_ell};
    case rocsparse_format_bsr:
        return {rocsparse_spmv_alg_default, rocsparse_spmv_alg_bsr};
    case rocsparse_format_sell:
        return {rocsparse_spmv_alg_default, rocsparse_spmv_alg_sell};
    default:
        return {rocsparse_spmv_alg_default};
    }
}

bool needs_index(const SpmmOptions& options) {
    const SparseLayout& a = options.a;
    if (options.routine != Routine::spmm && (a.matrix_type == rocsparse_matrix_type_symmetric ||
                                             a.matrix_type == rocsparse_matrix_type_hermitian)) {
        return true;
    }
    if (options.op_a != kNone) {
        return a.format != rocsparse_format_csc;
    }
    return a.format != rocsparse_format_csr &&
           (a.format != rocsparse_format_bsr || a.block_dim > 1);
}

Matrix flipped(Matrix matrix) {
    for (int64_t& col : matrix.columns) {
        col = matrix.cols - 1 - col;
    }
    return matrix;
}

void flip_in_place(SparseOperand& operand, const Matrix& matrix) {
    const SparseOperand other(flipped(matrix), operand.layout, 1);
    operand.major.upload(other.major.download());
    operand.minor.upload(other.minor.download());
    operand.entries = other.entries;
}

bool set_pointers(rocsparse_spmat_descr descr, const SparseOperand& source) {
    void* major = source.major.data();
    void* minor = source.minor.data();
    void* values = source.device.data();
    switch (source.layout.format) {
    case rocsparse_format_csr:
        check(rocsparse_csr_set_pointers(descr, major, minor, values));
        return true;
    case rocsparse_format_csc:
        check(rocsparse_csc_set_pointers(descr, major, minor, values));
        return true;
    case rocsparse_format_coo:
        check(rocsparse_coo_set_pointers(descr, major, minor, values));
        return true;
    case rocsparse_format_coo_aos:
        check(rocsparse_coo_aos_set_pointers(descr, major, values));
        return true;
    case rocsparse_format_ell:
        check(rocsparse_ell_set_pointers(descr, minor, values));
        return true;
    case rocsparse_format_bsr:
        check(rocsparse_bsr_set_pointers(descr, major, minor, values));
        return true;
    default:
        return false;
    }
}

void make_whole(SpmmCase& spmm) {
    Random random(spmm.options.seed);
    for (const auto& batch : spmm.a.entries) {
        for (const reference::Entry& entry : batch) {
            spmm.a.host.set(entry.position, random.between(1, 3));
        }
    }
    for (DenseOperand* dense : {&spmm.b, &spmm.c}) {
        for (int64_t i = dense->host.count() - 1; i >= 0; --i) {
            dense->host.set(i, 2 * random.between(0, 3) - 3);
        }
        dense->upload();
    }
    spmm.a.upload();
}

void prepare(SpmmCase& spmm, Caller caller) {
    if (caller == Caller::neither) {
        return;
    }
    const size_t size = spmm.allocate_buffer();
    if (caller == Caller::plan) {
        spmm.preprocess();
        synchronize(spmm.handle);
    }
    // The buffer is scratch, so compute may rely on nothing in it.
    spmm.buffer.upload(Bytes(size, std::byte{0x7f}));
}

std::optional<std::string> error_of(SpmmCase& spmm, Sums sums) {
    spmm.c.upload();
    spmm.compute();
    return spmm.find_error(sums);
}

Bytes result_of(SpmmCase& spmm) {
    spmm.c.upload();
    spmm.compute();
    synchronize(spmm.handle);
    return spmm.c.device.download();
}

KernelNames exact_run(SpmmCase& spmm) {
    return kernels_of(spmm.handle,
                      [&] { EXPECT_EQ(error_of(spmm, Sums::exact), std::nullopt) << spmm; });
}

void expect_right_at_any_thread_count(SpmmCase& spmm, const std::string& kernel) {
    check(rukh_set_threads(spmm.handle, 1));
    Bytes alone;
    const KernelNames ran = kernels_of(spmm.handle, [&] { alone = result_of(spmm); });
    EXPECT_TRUE(ran.contains(kernel)) << testing::PrintToString(ran) << spmm;
    EXPECT_EQ(spmm.find_error(), std::nullopt) << spmm;
    check(rukh_set_threads(spmm.handle, 3));
    EXPECT_TRUE(result_of(spmm) == alone) << spmm;
}

KernelNames expect_only_own_rows_spoiled(SpmmCase& spmv, Random& random) {
    spmv.preprocess();
    std::vector<bool> is_spoiled(spmv.b.rows);
    for (int64_t column = 0; column < spmv.b.rows; column += random.between(1, 30)) {
        is_spoiled[column] = true;
        spmv.b.host.set(spmv.b.position(0, column, 0), random.one_in(2) ? kNan : Number(INFINITY));
    }
    spmv.b.upload();
    const KernelNames ran = kernels_of(spmv.handle, [&] { spmv.compute(); });
    std::vector<bool> is_finite(spmv.c.rows, true);
    for (const reference::Entry& entry : spmv.a.entries[0]) {
        is_finite[entry.row] = is_finite[entry.row] && !is_spoiled[entry.col];
    }
    const Values y = spmv.c.download();
    for (int64_t row = 0; row < spmv.c.rows; ++row) {
        const Number element = y.get(spmv.c.position(0, row, 0));
        EXPECT_EQ(std::isfinite(element.real() + element.imag()), is_finite[row]) << row << spmv;
    }
    return ran;
}

std::ostream& operator<<(std::ostream& out, const SpmmCase& spmm) {
    const SpmmOptions& options = spmm.options;
    const SparseLayout& a = options.a;
    return out << (options.routine == Routine::spmm ? "SpMM" : "SpMV") << ", n " << options.n
               << ", operations " << options.op_a << ' ' << options.op_b << ", alpha "
               << spmm.alpha.value() << ", beta " << spmm.beta.value() << ", compute type "
               << spmm.compute_type << "\nA: type " << a.type << ", format " << a.format << ", "
               << spmm.a.rows << " x " << spmm.a.cols << ", nnz " << spmm.a.nnz << ", block_dim "
               << spmm.a.block_dim << ", direction " << a.block_direction << ", by rows "
               << a.ell_by_rows << ", slice size " << a.slice_size << ", index types "
               << a.offset_type << ' ' << a.index_type << ", base " << a.base << ", matrix type "
               << a.matrix_type << ", shuffled " << a.shuffled << ", batches " << a.batches
               << "\nB: " << options.b << "\nC: " << options.c << '\n';
}

std::ostream& operator<<(std::ostream& out, Caller caller) {
    return out << "caller with "
               << (caller == Caller::plan     ? "a plan"
                   : caller == Caller::buffer ? "a buffer"
                                              : "neither");
}

}  // namespace rukh::client
