#include "compat/hipblas/blas_handle.hpp"

#include <cmath>
#include <cstring>

#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "backends/selection.hpp"
#include "ops/common/counts.hpp"

namespace rukh {
namespace {

/// Two vectors that both run backwards pair the same elements as if both ran forwards.
std::pair<Tensor, Tensor> vectors_of(rocsparse_datatype type, int n, const void* x, int64_t incx,
                                     const void* y, int64_t incy, bool writes_y) {
    check_arrays(n > 0, ARG(x), ARG(y));
    if (n > 1 && (incx * incy < 0 || (writes_y && incy == 0))) {
        fail(rocsparse_status_not_implemented, "incx is ", incx, " and incy is ", incy);
    }
    const Shape shape{1, {std::max(n, 0)}};
    return {{Address(x), type, shape, {std::abs(incx)}},
            {Address(y), type, shape, {std::abs(incy)}}};
}

Tensor matrix_of(rocsparse_datatype type, Named<const void*> matrix, Named<int> op, int m, int n,
                 Named<int64_t> ld) {
    check(named(op.name, rocsparse_operation(op.value)));
    const bool is_untransposed = op.value == rocsparse_operation_none;
    check_at_least(rocsparse_status_invalid_size, ld, std::max(is_untransposed ? m : n, 1));
    return {Address(matrix.value),
            type,
            {2, {m, n}},
            {is_untransposed ? 1 : ld.value, is_untransposed ? ld.value : 1}};
}

}  // namespace

BlasHandle::BlasHandle() : handle(open_backend(default_backend())) {}

void BlasHandle::axpy(rocsparse_datatype type, int n, const void* alpha, const void* x, int incx,
                      void* y, int incy) {
    check_arrays(n > 0, ARG(alpha));
    const auto vectors = vectors_of(type, n, x, incx, y, incy, true);
    compute(handle, {}, [&](Context& context) {
        const auto& [from, to] = vectors;
        const Tensor term = take_tensor(context, type, from.shape);
        scale_tensor(context, scalar(handle, alpha, type), from, term);
        combine_tensors(context, rukh_op_add, to, term, to, {});
    });
}

void BlasHandle::copy(rocsparse_datatype type, int n, const void* x, int incx, void* y, int incy) {
    const auto vectors = vectors_of(type, n, x, incx, y, incy, true);
    compute(handle, {},
            [&](Context& context) { copy_tensor(context, vectors.first, vectors.second); });
}

void BlasHandle::dot(rocsparse_datatype type, int n, const void* x, int incx, const void* y,
                     int incy, void* result) {
    check(ARG(result));
    const auto vectors = vectors_of(type, n, x, incx, y, incy, false);
    compute_result(handle, result, describe(type).size, [&](Context& context) {
        const Tensor sum = take_tensor(context, type, {});
        sum_tensor(context, vectors.first, &vectors.second, nullptr, sum);
        return sum.data;
    });
}

double BlasHandle::sum_of_squares(const Tensor& x, double factor) {
    float narrow = 0;
    double wide = 0;
    const int size = describe(x.type).size;
    void* result = size == sizeof wide ? static_cast<void*>(&wide) : &narrow;
    compute_result(handle, result, size, [&](Context& context) {
        const Tensor sum = take_tensor(context, x.type, {});
        const Tensor terms = factor == 1 ? x : take_tensor(context, x.type, x.shape);
        if (factor != 1) {
            scale_tensor(context, Scalar::real(x.type, factor), x, terms);
        }
        sum_tensor(context, terms, &terms, nullptr, sum);
        return sum.data;
    });
    handle.memory->synchronize(handle.queue.stream);
    return wide + narrow;
}

// A sum near either end of the type's range is taken again, of elements scaled by a power of 2.
void BlasHandle::nrm2(rocsparse_datatype type, int n, const void* x, int incx, void* result) {
    check(ARG(result));
    const Tensor vector = vectors_of(type, incx > 0 ? n : 0, x, incx, x, incx, false).first;
    check_may_wait(handle);
    const bool is_single = type == rocsparse_datatype_f32_r;
    const double large = is_single ? 0x1p90 : 0x1p600;
    double factor = 1;
    double squares = sum_of_squares(vector, factor);
    if (std::isinf(squares) || squares < (is_single ? 0x1p-70 : 0x1p-900)) {
        factor = std::isinf(squares) ? 1 / large : large;
        squares = sum_of_squares(vector, factor);
    }
    const Scalar norm = Scalar::real(type, std::sqrt(squares) / factor);
    copy_and_wait(handle, Address(result), Address(norm.host), describe(type).size);
}

void BlasHandle::scal(rocsparse_datatype type, int n, const void* alpha, void* x, int incx) {
    if (n > 0 && incx > 0) {
        check(ARG(alpha));
        const Tensor vector = vectors_of(type, n, x, incx, x, incx, true).first;
        compute(handle, {}, [&](Context& context) {
            scale_tensor(context, scalar(handle, alpha, type), vector, vector);
        });
    }
}

void BlasHandle::geam(rocsparse_datatype type, int transA, int transB, int m, int n,
                      const void* alpha, const void* A, int lda, const void* beta, const void* B,
                      int ldb, void* C, int ldc) {
    check(ARG(m), ARG(n));
    const Tensor a = matrix_of(type, ARG(A), ARG(transA), m, n, ARG(lda));
    const Tensor b = matrix_of(type, ARG(B), ARG(transB), m, n, ARG(ldb));
    const Tensor c = matrix_of(type, ARG(C), {"", rocsparse_operation_none}, m, n, ARG(ldc));
    if (m == 0 || n == 0) {
        return;
    }
    check(ARG(alpha), ARG(beta), ARG(C));
    const Scalar of_a = scalar(handle, alpha, type);
    const Scalar of_b = scalar(handle, beta, type);
    check_arrays(!is_known_zero(of_a), ARG(A));
    check_arrays(!is_known_zero(of_b), ARG(B));
    if ((A == C && !a.is_same_view(c)) || (B == C && !b.is_same_view(c))) {
        fail(rocsparse_status_invalid_value, "C is also an input that is transposed, or has ",
             "another leading dimension");
    }
    compute(handle, {}, [&](Context& context) {
        if (is_known_zero(of_b)) {
            return scale_tensor(context, of_a, a, c);
        }
        const Tensor term = take_tensor(context, type, {2, {n, m}}).transposed();
        scale_tensor(context, of_b, b, term);
        scale_tensor(context, of_a, a, c);
        combine_tensors(context, rukh_op_add, c, term, c, {});
    });
}

}  // namespace rukh
