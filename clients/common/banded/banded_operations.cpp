// The registry's entries for tridiagonal and pentadiagonal systems.
#include "common/banded/banded_case.hpp"
#include "common/registry/operation.hpp"

namespace rukh::client {
namespace {

template <BandedCall kCall>
Problem draw_banded(Draw& draw) {
    BandedOptions options{.call = kCall,
                          .type = draw.type(kTypedTypes),
                          .m = 2 + draw.side() * draw.random.pick<int64_t>({1, 1, 7}),
                          .systems = draw.side(),
                          .alg = static_cast<int>(draw.random.between(0, 1)),
                          .padding = draw.random.between(0, 2)};
    options.kind = options.pivots() ? BandKind::exchanged : BandKind::dominant;
    return std::make_unique<BandedCase>(draw.handle, options);
}

/// The flops are those of an elimination without exchanges.
template <BandedCall kCall>
Workload build_banded(rocsparse_handle handle, const CaseOptions& options) {
    constexpr int kDefaultBatches = 128;
    constexpr bool kHasFive = kCall == BandedCall::gpsv;
    BandedOptions banded{.call = kCall,
                         .type = options.type,
                         .m = options.m,
                         .alg = kHasFive ? 0 : static_cast<int>(options.gtsv_interleaved_alg)};
    const bool shares = banded.shares_matrix();
    banded.systems = shares ? options.n : options.batch_count.value_or(kDefaultBatches);
    if (std::max(banded.m, banded.systems) > INT32_MAX) {
        throw std::invalid_argument(options.function + " takes sizes of 32 bits");
    }
    const double unknowns = elements_of({banded.m, banded.systems});
    const double in_matrices = (kHasFive ? 5 : 3) * (shares ? banded.m : unknowns);
    require_dense_memory(unknowns + in_matrices, 16.0 * banded.m, options);
    return {.columns = {{"M", banded.m}, {shares ? "N" : "batch_count", banded.systems}},
            .flops = (kHasFive ? 19 : 8) * unknowns,
            .bytes = (2 * unknowns + in_matrices) * reference::facts_of(options.type).size,
            .is_in_place = true,
            .problem = std::make_unique<BandedCase>(handle, banded)};
}

template <BandedCall kCall>
Operation banded_operation(const char* name, unsigned traits) {
    return {.name = name,
            .traits = traits | kConstantBuffer,
            .draw = draw_banded<kCall>,
            .build = build_banded<kCall>,
            .functions = {{name}}};
}

}  // namespace

Operations banded_operations() {
    using enum BandedCall;
    return {banded_operation<gtsv>("gtsv", kHasPeer),
            banded_operation<no_pivot>("gtsv_no_pivot", kHasPeer),
            banded_operation<strided_batch>("gtsv_no_pivot_strided_batch", kHasPeer),
            banded_operation<interleaved_batch>("gtsv_interleaved_batch", 0),
            banded_operation<gpsv>("gpsv_interleaved_batch", 0)};
}

}  // namespace rukh::client
