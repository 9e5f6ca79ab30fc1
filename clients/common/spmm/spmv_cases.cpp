#include "common/spmm/spmv_cases.hpp"

#include <numeric>
#include <stdexcept>

#include "common/operands/random_values.hpp"

namespace rukh::client {
namespace {

DenseOperand random_column(int64_t size, rocsparse_datatype type, uint64_t seed) {
    return {size, 1, {type, rocsparse_order_column}, seed};
}

/// Each element of y in an SpMV that has only these of its entries.
std::vector<reference::Expected> sums_of_spmv(const SpmmCase& spmv,
                                              const std::vector<reference::Entry>& entries) {
    const DenseOperand& y = spmv.c;
    const auto rows = reference::rows_of(entries, spmv.a.host, spmv.a.layout.matrix_type,
                                         spmv.options.op_a, y.rows);
    const reference::Dense x = spmv.b.to_reference(0, false, false);
    std::vector<reference::Expected> sums(y.rows);
    for (int64_t row = 0; row < y.rows; ++row) {
        sums[row] = reference::spmm(spmv.alpha.value(), rows[row], x, 0, spmv.beta.value(),
                                    y.host.get(y.position(0, row, 0)));
    }
    return sums;
}

}  // namespace

HybridProduct::HybridProduct(rocsparse_handle handle, const Matrix& matrix,
                             const SpmmOptions& options, const Partition& partition)
    : TypedCase(handle, matrix, options), hybrid(handle, generic.a, partition) {
    check(rocsparse_set_mat_type(hybrid.descr.get(), options.a.matrix_type));
}

rocsparse_status HybridProduct::analyse(void* /*scratch*/) const {
    return hybrid.convert();
}

rocsparse_status HybridProduct::run(void* /*scratch*/) const {
    return RUKH_TYPED(hybmv)(generic.a.layout.type, handle, generic.options.op_a, generic.alpha,
                             hybrid.descr, hybrid.hyb, generic.b.first_element(), generic.beta,
                             generic.c.first_element());
}

MaskedProduct::MaskedProduct(rocsparse_handle handle, const Matrix& matrix,
                             const SpmmOptions& options, const MaskOptions& mask)
    : TypedCase(handle, matrix, options) {
    const SparseOperand& a = generic.a;
    check(rocsparse_set_mat_type(descr_.get(), a.layout.matrix_type));
    Values offsets(rocsparse_datatype_i32_r, 0, 0);
    offsets.bytes = a.major.download();
    const int64_t block_rows = a.rows / a.block_dim;
    reference::Integers begins;
    reference::Integers ends;
    for (int64_t row = 0; row < block_rows; ++row) {
        const int64_t end = offsets.get_integer(row + 1);
        begins.push_back(std::min(offsets.get_integer(row) + (mask.trims ? row % 2 : 0), end));
        ends.push_back(std::max(end - (mask.trims ? row % 3 : 0), begins.back()));
    }
    reference::Integers listed;
    for (int64_t row = block_rows - 1; row >= 0 && mask.step > 0; row -= mask.step) {
        listed.push_back(row + a.layout.base);
    }
    mask_ = FlatArray(rocsparse_indextype_i32, listed);
    begins_ = FlatArray(rocsparse_indextype_i32, begins);
    ends_ = FlatArray(rocsparse_indextype_i32, ends);
}

rocsparse_status MaskedProduct::run(void* /*scratch*/) const {
    const SparseOperand& a = generic.a;
    return RUKH_TYPED(bsrxmv)(a.layout.type, handle, a.layout.block_direction, generic.options.op_a,
                              mask_.host.count(), a.rows / a.block_dim, a.cols / a.block_dim, a.nnz,
                              generic.alpha, descr_, a.device, mask_, begins_, ends_, a.minor,
                              a.block_dim, generic.b.first_element(), generic.beta,
                              generic.c.first_element());
}

Error MaskedProduct::compare() const {
    const SparseOperand& a = generic.a;
    std::vector<reference::Entry> entries = a.entries[0];
    std::erase_if(entries, [&](const reference::Entry& entry) {
        const int64_t row = entry.row / a.block_dim;
        const int64_t block = entry.position / a.block_size() + a.layout.base;
        return block < begins_.host.get_integer(row) || block >= ends_.host.get_integer(row);
    });
    std::vector<bool> is_listed(a.rows / a.block_dim, mask_.host.count() == 0);
    for (int64_t i = 0; i < mask_.host.count(); ++i) {
        is_listed[mask_.host.get_integer(i) - a.layout.base] = true;
    }
    const std::vector<reference::Expected> sums = sums_of_spmv(generic, entries);
    Verdict verdict("y", generic.c.host, generic.c.device);
    for (int64_t row = 0; row < a.rows; ++row) {
        if (is_listed[row / a.block_dim]) {
            verdict.expect(generic.c.position(0, row, 0), sums[row]);
        }
    }
    return verdict.error();
}

GemviCase::GemviCase(rocsparse_handle handle, const GemviOptions& options)
    : StagedCase(handle),
      options(options),
      a(options.m, options.n, {options.type, rocsparse_order_column, options.padding}, 1),
      x(random_column(options.nnz, options.type, 2)),
      y(random_column(options.op == kUntransposed ? options.m : options.n, options.type, 3)) {
    reference::Integers places(options.op == kUntransposed ? options.n : options.m);
    if (options.nnz > std::ssize(places)) {
        throw std::invalid_argument("x has more entries than its size");
    }
    std::iota(places.begin(), places.end(), int64_t{options.base});
    RandomValues random(options.nnz);
    for (int64_t i = 0; i < options.nnz; ++i) {
        std::swap(places[i], places[i + random.bits() % (places.size() - i)]);
    }
    places.resize(options.nnz);
    indices = FlatArray(rocsparse_indextype_i32, places);
    if (alpha_.value() == 0.0) {
        a.fill(0, kNan);
        x.fill(0, kNan);
    }
    if (beta_.value() == 0.0) {
        y.fill(0, kNan);
    }
}

rocsparse_status GemviCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    if (stage == rukh_stage_buffer_size) {
        return RUKH_TYPED(gemvi_buffer_size)(options.type, handle, options.op, a.rows, a.cols,
                                             x.rows, size);
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    return RUKH_TYPED(gemvi)(options.type, handle, options.op, a.rows, a.cols, alpha_, a.device,
                             a.ld, x.rows, x.device, indices, beta_, y.device, options.base,
                             scratch);
}

void GemviCase::restore() {
    y.upload();
}

// The transpose of y is x, as a sparse row, times the transpose of op(A).
Error GemviCase::compare() const {
    reference::SparseRow row;
    for (int64_t i = 0; i < x.rows; ++i) {
        row.push_back({indices.host.get_integer(i) - options.base, x.host.get(i)});
    }
    const reference::Dense right = a.to_reference(
        0, options.op == kUntransposed, options.op == rocsparse_operation_conjugate_transpose);
    Verdict verdict("y", y.host, y.device);
    for (int64_t i = 0; i < y.rows; ++i) {
        verdict.expect(
            i, reference::spmm(alpha_.value(), row, right, i, beta_.value(), y.host.get(i)));
    }
    return verdict.error();
}

void set_spmv_inputs(rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_spmv_alg alg,
                     rocsparse_operation op, rocsparse_datatype scalar_type,
                     rocsparse_datatype compute_type) {
    const auto set = [&](rocsparse_spmv_input input, auto value) {
        check(rocsparse_spmv_set_input(handle, descr, input, &value, sizeof value, nullptr));
    };
    set(rocsparse_spmv_input_alg, alg);
    set(rocsparse_spmv_input_operation, op);
    set(rocsparse_spmv_input_scalar_datatype, scalar_type);
    set(rocsparse_spmv_input_compute_datatype, compute_type);
}

V2Spmv::V2Spmv(rocsparse_handle handle, const Matrix& matrix, const SpmmOptions& options,
               const V2Options& inputs)
    : TypedCase(handle, matrix, options),
      gammas(random_column(std::ssize(inputs.gammas), generic.compute_type, 0)),
      scalar_type_(inputs.scalar_type.value_or(generic.compute_type)) {
    for (int64_t i = 0; i < gammas.rows; ++i) {
        gammas.host.set(i, inputs.gammas[i]);
        extras.push_back(random_column(generic.c.rows, generic.compute_type, 10 + i));
        extra_owners_.push_back(extras.back().describe_vector());
        extra_descrs_.push_back(extra_owners_.back().get());
    }
    gammas.upload();
    check(renew());
}

rocsparse_status V2Spmv::renew() const {
    rocsparse_spmv_descr created = nullptr;
    if (const rocsparse_status status = rocsparse_create_spmv_descr(&created);
        status != rocsparse_status_success) {
        return status;
    }
    descr.reset(created);
    set_spmv_inputs(handle, created, generic.options.spmv_alg, generic.options.op_a, scalar_type_,
                    generic.compute_type);
    if (extras.empty()) {
        return rocsparse_status_success;
    }
    return rocsparse_spmv_set_extra(handle, created, gammas.rows, gamma_descr_.get(),
                                    extra_descrs_.data(), nullptr);
}

rocsparse_status V2Spmv::call_stage(rocsparse_v2_spmv_stage stage) const {
    return rocsparse_v2_spmv(handle, descr.get(), alpha_.pointer(), generic.a.descr.get(),
                             generic.x.get(), beta_.pointer(), generic.y.get(), stage, 0, nullptr,
                             nullptr);
}

rocsparse_status V2Spmv::query(size_t* size) const {
    return rocsparse_v2_spmv_buffer_size(handle, descr.get(), generic.a.descr.get(),
                                         generic.x.get(), generic.y.get(),
                                         rocsparse_v2_spmv_stage_analysis, size, nullptr);
}

rocsparse_status V2Spmv::analyse(void* /*scratch*/) const {
    const rocsparse_status status = renew();
    return status == rocsparse_status_success ? call_stage(rocsparse_v2_spmv_stage_analysis)
                                              : status;
}

rocsparse_status V2Spmv::run(void* /*scratch*/) const {
    return call_stage(rocsparse_v2_spmv_stage_compute);
}

Error V2Spmv::compare() const {
    std::vector<reference::Expected> sums = sums_of_spmv(generic, generic.a.entries[0]);
    Verdict verdict("y", generic.c.host, generic.c.device);
    for (int64_t row = 0; row < generic.c.rows; ++row) {
        for (int64_t i = 0; i < std::ssize(extras); ++i) {
            sums[row].add_product(gammas.host.get(i), extras[i].host.get(row));
        }
        verdict.expect(generic.c.position(0, row, 0), sums[row]);
    }
    return verdict.error();
}

}  // namespace rukh::client
