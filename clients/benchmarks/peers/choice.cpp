// Which peer each operation is compared with, and the peers that are made of Rukh's own calls.
#include "benchmarks/peers/peer.hpp"
#include "common/attention/attention_case.hpp"
#include "common/graph/graph_case.hpp"
#include "common/sddmm/sddmm_case.hpp"
#include "common/spmm/addmm_cases.hpp"
#include "common/spmm/spmm_case.hpp"

namespace rukh::bench {
namespace {

using client::AddmmBackwardCase;
using client::AddmmOperands;
using client::check;
using client::GraphCall;
using client::GraphCase;
using client::TensorOperand;
using Call = std::function<void()>;

/// Multiplies a dense matrix of A's shape, with the same layouts. A column-major C is
/// the row-major op(B)^T op(A)^T.
Peer dense_peer(const client::SpmmCase& spmm, const Options& options) {
    const auto flipped = [](bool flips) {
        return flips ? rocsparse_operation_transpose : rocsparse_operation_none;
    };
    const bool by_columns = spmm.c.layout.order == rocsparse_order_column;
    const bool b_by_columns = spmm.b.layout.order == rocsparse_order_column;
    const int batches = spmm.c.layout.batches;
    client::MatmulOptions dense{
        .type = options.type,
        .x_shape = {spmm.a.rows, spmm.a.cols},
        .y_shape = client::batched(batches, b_by_columns ? client::Shape{spmm.b.cols, spmm.b.rows}
                                                         : client::Shape{spmm.b.rows, spmm.b.cols}),
        .trans_x = flipped((options.op_a != rocsparse_operation_none) != by_columns),
        .trans_y =
            flipped((options.op_b != rocsparse_operation_none) != (b_by_columns != by_columns)),
        .alpha = options.alpha,
        .beta = options.beta};
    if (by_columns) {
        std::swap(dense.x_shape, dense.y_shape);
        std::swap(dense.trans_x, dense.trans_y);
    }
    require_dense_memory(1.0 * spmm.a.rows * spmm.a.cols, 0, options);
    const auto matmul = std::make_shared<client::MatmulCase>(spmm.handle, dense);
    const Peer gemm = cblas_peer(*matmul, options.threads);
    return gemm.call ? Peer{gemm.name,
                            [matmul, gemm] {
                                gemm.call();
                            }}
                     : Peer{};
}

/// The beta of a product that overwrites its output, in any type.
constexpr client::Number kZero;

rocsparse_operation adjoint_in(rocsparse_datatype type) {
    return reference::facts_of(type).complex ? rocsparse_operation_conjugate_transpose
                                             : rocsparse_operation_transpose;
}

/// out = alpha * op(x) @ in, preprocessed.
Call spmm_call(const AddmmOperands& problem, rocsparse_operation op, const TensorOperand& in,
               const TensorOperand& out) {
    const rocsparse_datatype sum_type = reference::sum_type_of(problem.options.type);
    const auto run = [&, op, sum_type](rocsparse_spmm_stage stage, size_t* size, void* scratch) {
        check(rocsparse_spmm(problem.handle, op, rocsparse_operation_none, problem.alpha.pointer(),
                             problem.x.descr.get(), in.descr.get(), &kZero, out.descr.get(),
                             sum_type, rocsparse_spmm_alg_default, stage, size, scratch));
    };
    size_t size = 0;
    run(rocsparse_spmm_stage_buffer_size, &size, nullptr);
    const auto buffer = std::make_shared<client::Buffer>(size);
    run(rocsparse_spmm_stage_preprocess, &size, buffer->data());
    return [=]() mutable {
        run(rocsparse_spmm_stage_compute, &size, buffer->data());
    };
}

/// grad_x = alpha * grad_out @ y^H.
Call sddmm_call(const AddmmBackwardCase& backward) {
    const rocsparse_datatype sum_type = reference::sum_type_of(backward.options.type);
    const auto run = [&backward, sum_type](auto stage, auto last) {
        check(stage(backward.handle, rocsparse_operation_none, adjoint_in(backward.options.type),
                    backward.alpha.pointer(), backward.grad_out.descr.get(), backward.y.descr.get(),
                    &kZero, backward.grad_x.get(), sum_type, rocsparse_sddmm_alg_default, last));
    };
    size_t size = 0;
    run(rocsparse_sddmm_buffer_size, &size);
    const auto buffer = std::make_shared<client::Buffer>(size);
    run(rocsparse_sddmm_preprocess, buffer->data());
    return [=] {
        run(rocsparse_sddmm, buffer->data());
    };
}

/// grad_input = beta * grad_out.
Call scale_call(const AddmmBackwardCase& backward) {
    const rocsparse_datatype type = backward.options.type;
    const auto beta = std::make_shared<TensorOperand>(type, client::Shape{});
    beta->fill(client::Values(type, 1, backward.beta.value()));
    return [&backward, beta] {
        check(rukh_elementwise(backward.handle, rukh_op_mul, backward.grad_out.descr.get(),
                               beta->descr.get(), backward.grad_input.descr.get(), nullptr));
    };
}

/// None if a gradient is summed over what its operand was broadcast along, which no part does.
Peer parts_peer(const AddmmBackwardCase& backward) {
    const client::AddmmOptions& options = backward.options;
    if (options.input_shape || options.y_batches != options.batches ||
        options.x.batches != reference::count_of(options.batches)) {
        return {};
    }
    const auto call =
        [sddmm = sddmm_call(backward),
         spmm = spmm_call(backward, adjoint_in(options.type), backward.grad_out, backward.grad_y),
         scale = scale_call(backward)] {
            sddmm();
            spmm();
            scale();
        };
    // The scale reads NaN if both scalars are 0, and its beta has only the precision of the
    // tensors.
    const client::Number beta = backward.beta.value();
    return {"parts", call, options.alpha != 0.0 && reference::rounded(options.type, beta) == beta};
}

template <class Case>
Peer preprocessed(const char* name, const std::shared_ptr<Case>& product) {
    product->allocate_buffer();
    product->preprocess();
    return {name, [product] {
                product->compute();
            }};
}

/// Gives the SDDMM or SpMM that the call amounts to, if any, on operands of the same shapes and
/// layouts.
Peer product_peer(const GraphCase& problem, const Options& options) {
    const client::Matrix& matrix = load_matrix(options.source, options.m, options.k).matrix;
    const client::DenseLayout dense{.type = options.type};
    const client::SparseLayout sparse = layout_of_a(options);
    const bool is_gsddmm = problem.options.call == GraphCall::gsddmm;
    if (options.heads == 1 && is_gsddmm && options.op == rukh_op_dot && options.scalar == 0) {
        client::SddmmOptions sddmm;
        sddmm.k = options.n;
        sddmm.a = sddmm.b = dense;
        sddmm.c = sparse;
        return preprocessed("sddmm",
                            std::make_shared<client::SddmmCase>(problem.handle, matrix, sddmm));
    }
    if (options.heads == 1 && !is_gsddmm && options.op == rukh_op_mul &&
        options.reduce == rukh_reduce_sum && options.scalar != 0) {
        client::SpmmOptions spmm;
        spmm.n = options.n;
        spmm.op_a = options.op_a;
        spmm.a = sparse;
        spmm.b = spmm.c = dense;
        return preprocessed("spmm",
                            std::make_shared<client::SpmmCase>(problem.handle, matrix, spmm));
    }
    return {};
}

/// In 16 bits the separate calls round the scores and the shares, so their result is not checked.
Peer parts_peer(const client::AttentionCase& problem, const Options& options) {
    if (options.score != rukh_score_dot) {
        return {};
    }
    const bool has_no_options = options.alpha == 1 && options.bias == 0 && options.dropout == 0;
    return {"parts", problem.separate_calls(),
            has_no_options && reference::sum_type_of(options.type) == options.type};
}

}  // namespace

Peer choose_peer(const client::StagedCase& problem, double bytes, const Options& options) {
    if (const auto* spmm = dynamic_cast<const client::SpmmCase*>(&problem)) {
        return dense_peer(*spmm, options);
    }
    if (const auto* matmul = dynamic_cast<const client::MatmulCase*>(&problem)) {
        return cblas_peer(*matmul, options.threads);
    }
    if (const auto* addmm = dynamic_cast<const client::AddmmCase*>(&problem)) {
        return {"spmm", spmm_call(*addmm, rocsparse_operation_none, addmm->y, addmm->out)};
    }
    if (const auto* backward = dynamic_cast<const AddmmBackwardCase*>(&problem)) {
        return parts_peer(*backward);
    }
    if (const auto* graph = dynamic_cast<const GraphCase*>(&problem)) {
        return product_peer(*graph, options);
    }
    if (const auto* attention = dynamic_cast<const client::AttentionCase*>(&problem)) {
        return parts_peer(*attention, options);
    }
    if (const auto* solve = dynamic_cast<const client::SolveCase*>(&problem)) {
        return sequential_solve_peer(*solve);
    }
    if (const auto* banded = dynamic_cast<const client::BandedCase*>(&problem)) {
        return lapack_peer(*banded);
    }
    // Any other operation is limited by memory.
    return copy_peer(problem.handle, bytes, options.threads);
}

}  // namespace rukh::bench
