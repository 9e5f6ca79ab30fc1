#include <array>
#include <stdexcept>

#include "benchmarks/peers/peer.hpp"

namespace rukh::bench {
namespace {

const char* gtsv_symbol(rocsparse_datatype type) {
    switch (type) {
    case rocsparse_datatype_f32_r:
        return "sgtsv_";
    case rocsparse_datatype_f64_r:
        return "dgtsv_";
    case rocsparse_datatype_f32_c:
        return "cgtsv_";
    default:
        return "zgtsv_";
    }
}

}  // namespace

Peer lapack_peer(const client::BandedCase& problem) {
    const client::BandedOptions& options = problem.options;
    if (!is_on_cpu(problem.handle) || options.is_interleaved() || options.systems == 0) {
        return {};
    }
    using Gtsv = void(const int*, const int*, void*, void*, void*, void*, const int*, int*);
    auto* gtsv = reinterpret_cast<Gtsv*>(blas_symbol(gtsv_symbol(options.type)));
    const auto copies = std::make_shared<std::array<std::vector<std::byte>, 3>>();
    const auto prepare = [&problem, copies] {
        for (size_t i = 0; i < copies->size(); ++i) {
            (*copies)[i] = problem.diagonals[i].host.bytes;
        }
    };
    const auto call = [&problem, &options, copies, gtsv] {
        const size_t size = reference::facts_of(options.type).size;
        const int rows = options.m;
        const int columns = options.shares_matrix() ? options.systems : 1;
        const int ld = problem.x.ld;
        auto& [below, on, above] = *copies;
        for (int64_t system = 0; system < options.systems; system += columns) {
            const size_t first = system * ld * size;
            int info = 0;
            // LAPACK's lower diagonal starts in the second row.
            gtsv(&rows, &columns, &below[first + size], &on[first], &above[first],
                 problem.x.first_element() + first, &ld, &info);
            if (info != 0) {
                throw std::runtime_error("--compare peer: LAPACK refused the system");
            }
        }
    };
    return {.name = "lapack", .call = call, .gives_result = true, .prepare = prepare};
}

}  // namespace rukh::bench
