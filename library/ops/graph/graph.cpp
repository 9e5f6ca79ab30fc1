#include "ops/graph/graph.hpp"

#include "core/operator_table.hpp"
#include "core/problems/attention.hpp"

namespace rukh {
namespace {

/// An expanded operand broadcasts without a copy, as long as another one has all the features.
std::optional<Placed> unexpanded(std::optional<Placed> operand) {
    for (int axis = 1; operand && axis < operand->tensor.shape.rank; ++axis) {
        Tensor& tensor = operand->tensor;
        if (tensor.strides[axis] == 0 && tensor.shape.extents[axis] > 1) {
            tensor.shape.extents[axis] = 1;
        }
    }
    return operand;
}

PlacedEdgeFunction edge_function_of(Context& context, const Combination& combination) {
    const bool is_dot = combination.op == rukh_op_dot;
    const auto lhs = readable(context, combination.lhs);
    const bool lhs_has_all =
        lhs && !is_dot && features_of(lhs->tensor).matches(combination.features);
    const auto rhs = readable(context, lhs_has_all ? unexpanded(combination.rhs) : combination.rhs);
    if (!lhs || !rhs) {
        return {rukh_op_copy_lhs, lhs ? lhs : rhs};
    }
    return {is_dot ? rukh_op_mul : combination.op, lhs, rhs};
}

/// Takes scratch for an accumulator of each group and feature.
Tensor group_scratch(Context& context, int64_t groups, rocsparse_datatype type,
                     const Shape& features) {
    return take_tensor(context, accumulator_type_of(type), with_count(groups, features));
}

/// Applies the chain rule to the forward function, whose weight is the incoming gradient.
PlacedEdgeFunction gradient_in(bool in_lhs, PlacedEdgeFunction function) {
    const OperatorFacts& facts = kOperators[function.op];
    const Partial partial = in_lhs ? facts.lhs : facts.rhs;
    const auto x = facts.backward_reads_lhs(in_lhs, !in_lhs) ? function.x : std::nullopt;
    const auto y = facts.backward_reads_rhs(in_lhs, !in_lhs) ? function.y : std::nullopt;
    if (partial.form == Partial::Form::formula) {
        function.formula = in_lhs ? Formula::lhs_partial : Formula::rhs_partial;
        // The kernels load two operands, so one that is read stands in for one that is not.
        function.x = x ? x : y;
        function.y = y ? y : x;
    } else if (partial.form == Partial::Form::constant) {
        function.x = function.y = std::nullopt;
        function.constant = partial.factor;
    } else {
        function.op = partial.op;
        function.x = std::exchange(function.weight, std::nullopt);
        function.y = in_lhs ? y : x;
    }
    return function;
}

void gradient_of_nodes(Context& context, const Graph& graph, const PlacedEdgeFunction& function,
                       const Shape& features, const Tensor& gradient) {
    if (features_of(gradient).matches(features)) {
        const Writable target(context, gradient);
        reduce_groups(context, graph.reversed(), reversed(function), rukh_reduce_sum,
                      {target.tensor});
        return target.finish(context);
    }
    const Tensor each = group_scratch(context, graph.others(), gradient.type, features);
    reduce_groups(context, graph.reversed(), reversed(function), rukh_reduce_sum, {each});
    sum_tensor(context, each, nullptr, nullptr, with_features(gradient, features));
}

/// With a gradient it is the backward pass, and the scores are the softmax.
void run_edge_softmax(Context& context, const Graph& graph, const Placed& scores,
                      const std::optional<Placed>& gradient, const Tensor& out) {
    const Writable target(context, out);
    EdgeSoftmaxProblem problem{};
    problem.type = scores.tensor.type;
    problem.heads = features_of(scores.tensor).count();
    problem.scores = operand_of(scores);
    problem.out = operand_of(Placed{target.tensor, Side::entry});
    problem.is_backward = gradient.has_value();
    problem.dP = operand_of(gradient);
    if (graph.matrix.nnz > 0 && problem.heads > 0) {
        run_on_groups(context, graph, problem);
    }
    target.finish(context);
}

}  // namespace

void gsddmm(Context& context, const Graph& graph, const Combination& combination,
            const Tensor& out) {
    const PlacedEdgeFunction function = edge_function_of(context, combination);
    const Writable target(context, out);
    map_entries(context, graph, function, combination.features, target.tensor);
    target.finish(context);
}

void gspmm(Context& context, const Graph& graph, const Combination& combination, rukh_reduce reduce,
           const ReduceOutputs& outputs) {
    const PlacedEdgeFunction function = edge_function_of(context, combination);
    std::optional<Writable> targets[3];
    ReduceOutputs placed{targets[0].emplace(context, outputs.out).tensor};
    if (outputs.argmax_others) {
        placed.argmax_others = targets[1].emplace(context, *outputs.argmax_others).tensor;
    }
    if (outputs.argmax_ids) {
        placed.argmax_ids = targets[2].emplace(context, *outputs.argmax_ids).tensor;
    }
    reduce_groups(context, graph, function, reduce, placed);
    for (const std::optional<Writable>& written : targets) {
        if (written) {
            written->finish(context);
        }
    }
}

void gspmm_backward(Context& context, const Graph& graph, const Combination& combination,
                    rukh_reduce reduce, const GspmmGradients& gradients) {
    const OperatorFacts& facts = kOperators[combination.op];
    PlacedEdgeFunction forward{.op = combination.op,
                               .x = readable(context, combination.lhs),
                               .y = readable(context, unexpanded(combination.rhs)),
                               .weight = Placed{readable(context, gradients.out), Side::group}};
    if (gradients.argmax_ids) {
        forward.argmax = Placed{readable(context, *gradients.argmax_ids), Side::group};
    }
    if (reduce == rukh_reduce_mean) {
        const Tensor degrees = group_scratch(context, graph.groups(), gradients.out.type, {});
        reduce_groups(context, graph, {rukh_op_copy_lhs}, rukh_reduce_sum, {degrees});
        forward.degree = Placed{degrees, Side::group};
    }
    if (gradients.node && !facts.reads_lhs()) {
        fill_with_zeros(context, *gradients.node);
    } else if (gradients.node) {
        gradient_of_nodes(context, graph, gradient_in(true, forward), combination.features,
                          *gradients.node);
    }
    if (gradients.entry && !facts.reads_rhs()) {
        fill_with_zeros(context, *gradients.entry);
    } else if (gradients.entry) {
        const Writable target(context, *gradients.entry);
        map_entries(context, graph, gradient_in(false, forward), combination.features,
                    target.tensor);
        target.finish(context);
    }
}

void edge_softmax(Context& context, const Graph& graph, const Tensor& scores, const Tensor& out) {
    run_edge_softmax(context, graph, {readable(context, scores), Side::entry}, std::nullopt, out);
}

void edge_softmax_backward(Context& context, const Graph& graph, const Tensor& out,
                           const Tensor& grad_out, const Tensor& grad_scores) {
    const Shape features = features_of(out);
    const Placed result{readable(context, out), Side::entry};
    const Placed gradient{readable(context, grad_out), Side::entry};
    if (context.select(EdgeSoftmaxProblem{}).has_backward) {
        return run_edge_softmax(context, graph, result, gradient, grad_scores);
    }
    const Tensor dots = group_scratch(context, graph.groups(), out.type, features);
    const Writable target(context, grad_scores);
    reduce_groups(context, graph, {rukh_op_mul, result, gradient}, rukh_reduce_sum, {dots});
    map_entries(context, graph, {rukh_op_sub, gradient, Placed{dots, Side::group}, result},
                features, target.tensor);
    target.finish(context);
}

}  // namespace rukh
