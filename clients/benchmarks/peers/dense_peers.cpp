#include <dlfcn.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "benchmarks/peers/peer.hpp"

namespace rukh::bench {
namespace {

int team_of(int threads) {
    return threads > 0 ? threads : omp_get_max_threads();
}

void copy_in_shares(std::byte* to, const std::byte* from, size_t size, int team) {
#pragma omp parallel for num_threads(team)
    for (int share = 0; share < team; ++share) {
        const size_t first = size * share / team;
        std::memcpy(to + first, from + first, size * (share + 1) / team - first);
    }
}

int cblas_operation(rocsparse_operation operation) {
    constexpr int kNoTrans = 111;  // The other two follow it in the same order.
    return kNoTrans + (operation - rocsparse_operation_none);
}

/// The operands are contiguous matrices, or batches of them. Complex scalars go by address.
template <class Scalar>
Peer gemm_peer(const char* symbol, const client::MatmulCase& matmul, Scalar alpha, Scalar beta,
               int threads) {
    using Gemm = void(int, int, int, int, int, int, Scalar, const void*, int, const void*, int,
                      Scalar, void*, int);
    constexpr int kRowMajor = 101;
    auto* gemm = reinterpret_cast<Gemm*>(blas_symbol(symbol));
    const client::MatmulOptions& options = matmul.options;
    const client::Shape& shape = matmul.out.host.shape;
    const int64_t batches = shape.size() > 2 ? shape[0] : 1;
    const int m = shape.end()[-2];
    const int n = shape.back();
    const int k = options.x_shape.end()[options.trans_x == rocsparse_operation_none ? -1 : -2];
    const int64_t size = reference::facts_of(options.type).size;
    const auto matrix = [size](const client::TensorOperand& operand, int64_t batch) {
        const client::Shape& strides = operand.host.strides;
        return operand.first_element() + (strides.size() > 2 ? batch * strides[0] * size : 0);
    };
    const auto ld = [](const client::TensorOperand& operand) {
        return static_cast<int>(operand.host.strides.end()[-2]);
    };
    const auto call = [=, &matmul] {
        const int usual = omp_get_max_threads();
        omp_set_num_threads(team_of(threads));
        for (int64_t batch = 0; batch < batches; ++batch) {
            gemm(kRowMajor, cblas_operation(matmul.options.trans_x),
                 cblas_operation(matmul.options.trans_y), m, n, k, alpha, matrix(matmul.x, batch),
                 ld(matmul.x), matrix(matmul.y, batch), ld(matmul.y), beta,
                 matrix(matmul.out, batch), ld(matmul.out));
        }
        omp_set_num_threads(usual);
    };
    // With alpha = 0 the inputs are NaN, which not every BLAS leaves unread.
    return {"cblas", call, options.alpha != 0.0};
}

}  // namespace

bool is_on_cpu(rocsparse_handle handle) {
    rukh_backend backend{};
    client::check(rukh_get_backend(handle, &backend));
    return backend == rukh_backend_cpu;
}

// The file stays loaded, as it does in the library.
void* blas_symbol(const char* name) {
    const char* named = std::getenv("RUKH_BLAS");
    void* file = dlopen(named != nullptr && *named != '\0' ? named : RUKH_BLAS, RTLD_NOW);
    void* symbol = file != nullptr ? dlsym(file, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error(std::string("--compare peer: ") + dlerror());
    }
    return symbol;
}

Peer copy_peer(rocsparse_handle handle, double bytes, int threads) {
    const auto size = static_cast<size_t>(bytes / 2);
    if (size == 0) {
        return {};
    }
    const auto from = std::make_shared<client::Buffer>(size);
    const auto to = std::make_shared<client::Buffer>(size);
    // Pages that were never written are all one page of zeros, which stays in the cache.
    from->upload(std::vector(size, std::byte{0x5a}));
    if (is_on_cpu(handle)) {
        return {"copy", [=, team = team_of(threads)] {
                    copy_in_shares(to->data(), from->data(), size, team);
                }};
    }
    const auto copy = [=, stream = client::stream_of(handle)] {
        client::check(
            hipMemcpyAsync(to->data(), from->data(), size, hipMemcpyDeviceToDevice, stream));
    };
    return {"copy", copy};
}

Peer cblas_peer(const client::MatmulCase& matmul, int threads) {
    if (!is_on_cpu(matmul.handle) || matmul.x.count() == 0 || matmul.y.count() == 0) {
        return {};
    }
    const double alpha = matmul.alpha.value().real();
    const double beta = matmul.beta.value().real();
    switch (matmul.options.type) {
    case rocsparse_datatype_f32_r:
        return gemm_peer<float>("cblas_sgemm", matmul, alpha, beta, threads);
    case rocsparse_datatype_f64_r:
        return gemm_peer("cblas_dgemm", matmul, alpha, beta, threads);
    case rocsparse_datatype_f32_c:
        return gemm_peer("cblas_cgemm", matmul, matmul.alpha.pointer(), matmul.beta.pointer(),
                         threads);
    case rocsparse_datatype_f64_c:
        return gemm_peer("cblas_zgemm", matmul, matmul.alpha.pointer(), matmul.beta.pointer(),
                         threads);
    default:
        return {};
    }
}

}  // namespace rukh::bench
