#include "common/vector/vector_case.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>

#include "common/typed_call.hpp"

namespace rukh::client {
namespace {

std::vector<int64_t> random_places(const VectorOptions& options) {
    if (options.nnz > options.size) {
        throw std::invalid_argument("a sparse vector cannot have more entries than its size");
    }
    std::mt19937_64 random(options.seed);
    std::vector<int64_t> places(options.size);
    std::iota(places.begin(), places.end(), 0);
    std::shuffle(places.begin(), places.end(), random);
    places.resize(options.nnz);
    for (int64_t i = 1; i < options.nnz && options.repeats; i += 2) {
        places[i] = places[random() % i];
    }
    if (!options.shuffled) {
        std::sort(places.begin(), places.end());
    }
    return places;
}

std::vector<int64_t> with_base(std::vector<int64_t> places, int base) {
    for (int64_t& place : places) {
        place += base;
    }
    return places;
}

DenseOperand column(int64_t size, rocsparse_datatype type, uint64_t seed) {
    return {size, 1, {.type = type, .order = rocsparse_order_column}, seed};
}

Error compare_column(const char* name, const DenseOperand& column,
                     const std::vector<reference::Wanted>& wanted) {
    Verdict verdict(name, column.host, column.device);
    for (int64_t i = 0; i < column.rows; ++i) {
        verdict.expect(i, wanted[i]);
    }
    return verdict.error();
}

}  // namespace

VectorCase::VectorCase(rocsparse_handle handle, const VectorOptions& options)
    : StagedCase(handle),
      options(options),
      compute_type(options.compute_type.value_or(reference::sum_type_of(options.type))),
      places(random_places(options)),
      indices(options.index_type, with_base(places, options.base)),
      x(column(options.nnz, options.type, 2 * options.seed)),
      y(column(options.size + options.surplus, options.type, 2 * options.seed + 1)),
      alpha(handle, compute_type, options.alpha),
      beta(handle, compute_type, options.beta),
      result_(compute_type, 1) {
    rocsparse_pointer_mode mode{};
    check(rocsparse_get_pointer_mode(handle, &mode));
    result_is_on_host_ = mode == rocsparse_pointer_mode_host;
    const bool is_axpby = options.call == VectorCall::axpby;
    if (options.call == VectorCall::gather || (is_axpby && alpha.value() == 0.0)) {
        x.fill(0, kNan);
    }
    if (is_axpby && beta.value() == 0.0) {
        y.fill(0, kNan);
    }
    recreate_descriptors();
}

rocsparse_status VectorCase::call(rukh_stage stage, size_t* size, void* scratch) const {
    rocsparse_spvec_descr sparse = x_descr_.get();
    rocsparse_dnvec_descr dense = y_descr_.get();
    void* result = result_is_on_host_ ? result_.host.bytes.data() : result_.data();
    if (options.call == VectorCall::spvv && stage != rukh_stage_preprocess && !options.is_typed) {
        return rocsparse_spvv(handle, options.trans, sparse, dense, result, compute_type, size,
                              scratch);
    }
    if (stage == rukh_stage_buffer_size) {
        *size = 0;
    }
    if (stage != rukh_stage_compute) {
        return rocsparse_status_success;
    }
    if (options.is_typed) {
        return call_typed(result);
    }
    switch (options.call) {
    case VectorCall::axpby:
        return rocsparse_axpby(handle, alpha.pointer(), sparse, beta.pointer(), dense);
    case VectorCall::gather:
        return rocsparse_gather(handle, dense, sparse);
    case VectorCall::scatter:
        return rocsparse_scatter(handle, sparse, dense);
    default:
        return rocsparse_rot(handle, alpha.pointer(), beta.pointer(), sparse, dense);
    }
}

rocsparse_status VectorCase::call_typed(void* result) const {
    const auto run = [&](auto forms, const auto&... arguments) {
        return forms(options.type, handle, options.nnz, arguments..., options.base);
    };
    const bool is_complex = reference::facts_of(options.type).complex;
    switch (options.call) {
    case VectorCall::axpby:
        return run(RUKH_TYPED(axpyi), alpha, x.device, indices, y.device);
    case VectorCall::gather:
        return run(RUKH_TYPED(gthr), y.device, x.device, indices);
    case VectorCall::gather_and_clear:
        return run(RUKH_TYPED(gthrz), y.device, x.device, indices);
    case VectorCall::scatter:
        if (options.type == rocsparse_datatype_i32_r) {
            return call_with(rocsparse_isctr, handle, options.nnz, x.device, indices, y.device,
                             options.base);
        }
        return run(RUKH_TYPED(sctr), x.device, indices, y.device);
    case VectorCall::rot:
        if (is_complex) {
            throw std::invalid_argument("roti takes the precisions s and d");
        }
        return run(Forms<rocsparse_sroti, rocsparse_droti, rocsparse_sroti, rocsparse_droti>(),
                   x.device, indices, y.device, alpha, beta);
    default:
        if (options.trans == rocsparse_operation_conjugate_transpose) {
            return run(
                Forms<rocsparse_sdoti, rocsparse_ddoti, rocsparse_cdotci, rocsparse_zdotci>(),
                x.device, indices, y.device, result);
        }
        return run(RUKH_TYPED(doti), x.device, indices, y.device, result);
    }
}

void VectorCase::recreate_descriptors() {
    rocsparse_spvec_descr created = nullptr;
    check(rocsparse_create_spvec_descr(&created, options.size, options.nnz, indices.data(),
                                       x.device.data(), options.index_type, options.base,
                                       options.type));
    x_descr_.reset(created);
    y_descr_ = y.describe_vector();
}

void VectorCase::restore() {
    x.upload();
    y.upload();
    result_.host.set(0, kNan);
    result_.upload();
}

Values VectorCase::result() const {
    Values result = result_.host;
    if (!result_is_on_host_) {
        result.bytes = result_.device.download();
    }
    return result;
}

reference::WantedVectors VectorCase::wanted(const reference::VectorPair& old) const {
    switch (options.call) {
    case VectorCall::axpby:
        return reference::axpby(old, alpha.value(), beta.value(), options.type);
    case VectorCall::gather:
        return reference::gather(old);
    case VectorCall::gather_and_clear:
        return reference::gather_and_clear(old);
    case VectorCall::scatter:
        return reference::scatter(old);
    case VectorCall::rot:
        return reference::rot(old, alpha.value(), beta.value());
    default:
        return reference::unchanged(old);
    }
}

Error VectorCase::compare() const {
    const reference::VectorPair old{places, x.to_reference(0, false, false).by_rows,
                                    y.to_reference(0, false, false).by_rows};
    if (options.call == VectorCall::spvv) {
        const auto sum =
            reference::spvv(old, options.trans == rocsparse_operation_conjugate_transpose);
        if (const Number got = result().get(0); !sum.allows(got, compute_type)) {
            std::ostringstream text;
            text.precision(17);
            text << "the result is " << got << ", not " << sum.value();
            return text.str();
        }
    }
    const reference::WantedVectors after = wanted(old);
    return earliest_error({compare_column("x", x, after.x), compare_column("y", y, after.y)});
}

}  // namespace rukh::client
