#include "common/convert/prune_case.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "common/spmm/typed_cases.hpp"

namespace rukh::client {
namespace {

template <auto kS, auto kD>
constexpr Forms<kS, kD, kS, kD> kPruneForms;

/// Places the source's values in `dense`, and lists all its elements, with the zeros.
reference::Triplets spread_over(DenseOperand& dense, const SparseOperand& source) {
    const reference::Dense all =
        reference::dense_of(triplets_of(source), source.rows, source.cols, source.layout.type);
    reference::Triplets elements;
    for (int64_t i = 0; i < all.rows * all.cols; ++i) {
        elements.push_back({i / all.cols, i % all.cols, all.by_rows[i]});
        dense.host.set(dense.position(0, i / all.cols, i % all.cols), all.by_rows[i]);
    }
    dense.upload();
    return elements;
}

}  // namespace

PruneCase::PruneCase(rocsparse_handle handle, const Matrix& matrix, const PruneOptions& options)
    : StagedCase(handle),
      options(options),
      source(matrix, {.type = options.type, .base = options.base_a}, 1),
      target(matrix.rows, matrix.cols, {.type = options.type, .base = options.base_c}) {
    if (options.type != rocsparse_datatype_f32_r && options.type != rocsparse_datatype_f64_r) {
        throw std::invalid_argument("this routine takes the precisions s and d");
    }
    if (options.is_dense) {
        dense.emplace(matrix.rows, matrix.cols,
                      DenseLayout{options.type, rocsparse_order_column, options.padding}, 1);
    }
    const reference::Triplets all = dense ? spread_over(*dense, source) : triplets_of(source);
    double threshold = options.is_by_percentage
                           ? reference::percentile(all, options.amount, options.type)
                           : threshold_.value().real();
    if (!dense) {
        threshold = std::max<double>(threshold, std::numeric_limits<float>::min());
    }
    wanted_ = reference::larger_than(all, threshold);
    target.allocate_for(wanted_);
}

rocsparse_status PruneCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    const auto of_dense = [&](auto forms, const auto&... rest) {
        return forms(options.type, handle, source.rows, source.cols, dense->first_element(),
                     dense->ld, rest...);
    };
    const auto of_csr = [&](auto forms, const auto&... rest) {
        return forms(options.type, handle, source.rows, source.cols, source.nnz, from_,
                     source.device, source.major, source.minor, rest...);
    };
    const auto by_stage = [&](auto of_source, auto query, auto count, auto write,
                              const auto& amount, const auto&... info) {
        if (stage == rukh_stage_buffer_size) {
            return of_source(query, amount, to_, target.values, target.major, target.minor, info...,
                             size);
        }
        if (stage == rukh_stage_preprocess) {
            return of_source(count, amount, to_, target.major, count_, info..., scratch);
        }
        return of_source(write, amount, to_, target.values, target.major, target.minor, info...,
                         scratch);
    };
    const Number percentage = options.amount;
    if (dense && options.is_by_percentage) {
        return by_stage(of_dense,
                        kPruneForms<rocsparse_sprune_dense2csr_by_percentage_buffer_size,
                                    rocsparse_dprune_dense2csr_by_percentage_buffer_size>,
                        kPruneForms<rocsparse_sprune_dense2csr_nnz_by_percentage,
                                    rocsparse_dprune_dense2csr_nnz_by_percentage>,
                        kPruneForms<rocsparse_sprune_dense2csr_by_percentage,
                                    rocsparse_dprune_dense2csr_by_percentage>,
                        percentage, info_);
    }
    if (dense) {
        return by_stage(of_dense,
                        kPruneForms<rocsparse_sprune_dense2csr_buffer_size,
                                    rocsparse_dprune_dense2csr_buffer_size>,
                        kPruneForms<rocsparse_sprune_dense2csr_nnz, rocsparse_dprune_dense2csr_nnz>,
                        kPruneForms<rocsparse_sprune_dense2csr, rocsparse_dprune_dense2csr>,
                        threshold_);
    }
    if (options.is_by_percentage) {
        return by_stage(of_csr,
                        kPruneForms<rocsparse_sprune_csr2csr_by_percentage_buffer_size,
                                    rocsparse_dprune_csr2csr_by_percentage_buffer_size>,
                        kPruneForms<rocsparse_sprune_csr2csr_nnz_by_percentage,
                                    rocsparse_dprune_csr2csr_nnz_by_percentage>,
                        kPruneForms<rocsparse_sprune_csr2csr_by_percentage,
                                    rocsparse_dprune_csr2csr_by_percentage>,
                        percentage, info_);
    }
    return by_stage(
        of_csr,
        kPruneForms<rocsparse_sprune_csr2csr_buffer_size, rocsparse_dprune_csr2csr_buffer_size>,
        kPruneForms<rocsparse_sprune_csr2csr_nnz, rocsparse_dprune_csr2csr_nnz>,
        kPruneForms<rocsparse_sprune_csr2csr, rocsparse_dprune_csr2csr>, threshold_);
}

// The offsets are the count's.
void PruneCase::restore() {
    target.minor.upload();
    target.values.upload();
}

Error PruneCase::compare() const {
    return earliest_error(
        {find_wrong_count(count_, std::ssize(wanted_)), target.find_error(wanted_)});
}

}  // namespace rukh::client
