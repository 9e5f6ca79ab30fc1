#include "ops/graph.hpp"

namespace rukh {
namespace {

/// Where the left operand has all the features, an expanded right one broadcasts without a copy.
std::optional<Placed> readable_rhs(Steps& steps, const Combination& combination) {
    std::optional<Placed> rhs = combination.rhs;
    if (rhs && combination.lhs && combination.op != rukh_op_dot &&
        features_of(combination.lhs->tensor).matches(combination.features)) {
        Tensor& tensor = rhs->tensor;
        for (int axis = 1; axis < tensor.shape.rank; ++axis) {
            if (tensor.strides[axis] == 0 && tensor.shape.extents[axis] > 1) {
                tensor.shape.extents[axis] = 1;
            }
        }
    }
    return readable(steps, rhs);
}

PlacedMessage message_of(Steps& steps, const Combination& combination) {
    const auto lhs = readable(steps, combination.lhs);
    const auto rhs = readable_rhs(steps, combination);
    if (!lhs || !rhs) {
        return {Term::copy, lhs ? lhs : rhs};
    }
    return {combination.op == rukh_op_dot ? Term::mul : static_cast<Term>(combination.op), lhs,
            rhs};
}

/// Room for a value of each group and feature, in the type of the sums.
Tensor group_scratch(Steps& steps, int64_t groups, rocsparse_datatype type, const Shape& features) {
    return steps.scratch(sum_type_of(type), with_count(groups, features));
}

/// The derivative of the op in one operand, times the gradient that reaches the entry.
PlacedMessage derivative(rukh_op op, bool in_node, const PlacedMessage& parts) {
    PlacedMessage message = parts;
    const auto other = in_node ? parts.y : parts.x;
    message.x = message.y = std::nullopt;
    if (op == rukh_op_div) {
        message.term = in_node ? Term::div : Term::slope_in_divisor;
        message.x = in_node ? std::exchange(message.weight, std::nullopt) : parts.x;
        message.y = parts.y;
    } else if (op == rukh_op_sub && !in_node) {
        message.term = Term::minus_one;
    } else {
        // As x, the gradient lets a plain message take the faster kernels.
        message.term = op == rukh_op_mul ? Term::mul : Term::copy;
        message.x = std::exchange(message.weight, std::nullopt);
        message.y = op == rukh_op_mul ? other : std::nullopt;
    }
    return message;
}

void gradient_of_nodes(Steps& steps, const Graph& graph, const PlacedMessage& message,
                       const Shape& features, const Tensor& gradient) {
    if (features_of(gradient).matches(features)) {
        const Writable target(steps, gradient);
        reduce_groups(steps, graph.reversed(), reversed(message), rukh_reduce_sum, {target.tensor});
        return target.finish(steps);
    }
    const Tensor each = group_scratch(steps, graph.others(), gradient.type, features);
    reduce_groups(steps, graph.reversed(), reversed(message), rukh_reduce_sum, {each});
    steps.sum(each, nullptr, nullptr, with_features(gradient, features));
}

}  // namespace

void gsddmm(Steps& steps, const Graph& graph, const Combination& combination, const Tensor& out) {
    const PlacedMessage message = message_of(steps, combination);
    const Writable target(steps, out);
    map_entries(steps, graph, message, combination.features, target.tensor);
    target.finish(steps);
}

void gspmm(Steps& steps, const Graph& graph, const Combination& combination, rukh_reduce reduce,
           const FoldOutputs& outputs) {
    const PlacedMessage message = message_of(steps, combination);
    std::optional<Writable> targets[3];
    FoldOutputs placed{targets[0].emplace(steps, outputs.out).tensor};
    if (outputs.winning_others) {
        placed.winning_others = targets[1].emplace(steps, *outputs.winning_others).tensor;
    }
    if (outputs.winning_ids) {
        placed.winning_ids = targets[2].emplace(steps, *outputs.winning_ids).tensor;
    }
    reduce_groups(steps, graph, message, reduce, placed);
    for (const std::optional<Writable>& written : targets) {
        if (written) {
            written->finish(steps);
        }
    }
}

void gspmm_backward(Steps& steps, const Graph& graph, const Combination& combination,
                    rukh_reduce reduce, const GspmmGradients& gradients) {
    const rukh_op op = combination.op;
    PlacedMessage parts{.term = Term::one,
                        .x = readable(steps, combination.lhs),
                        .y = readable_rhs(steps, combination),
                        .weight = Placed{readable(steps, gradients.out), Side::group}};
    if (gradients.winning_ids) {
        parts.winners = Placed{readable(steps, *gradients.winning_ids), Side::group};
    }
    if (reduce == rukh_reduce_mean) {
        const Tensor degrees = group_scratch(steps, graph.groups(), gradients.out.type, {});
        reduce_groups(steps, graph, {Term::one}, rukh_reduce_sum, {degrees});
        parts.degree = Placed{degrees, Side::group};
    }
    if (gradients.node && op == rukh_op_copy_rhs) {
        steps.fill_with_zeros(*gradients.node);
    } else if (gradients.node) {
        gradient_of_nodes(steps, graph, derivative(op, true, parts), combination.features,
                          *gradients.node);
    }
    if (gradients.entry && op == rukh_op_copy_lhs) {
        steps.fill_with_zeros(*gradients.entry);
    } else if (gradients.entry) {
        const Writable target(steps, *gradients.entry);
        map_entries(steps, graph, derivative(op, false, parts), combination.features,
                    target.tensor);
        target.finish(steps);
    }
}

void edge_softmax(Steps& steps, const Graph& graph, const Tensor& scores, const Tensor& out) {
    const Writable target(steps, out);
    AttentionProblem problem{};
    problem.type = scores.type;
    problem.heads = graph.matrix.nnz > 0 ? features_of(scores).count() : 0;
    problem.bias = operand_of(Placed{readable(steps, scores), Side::entry});
    problem.softmax = operand_of(Placed{target.tensor, Side::entry});
    attention_step(steps, graph, problem);
    target.finish(steps);
}

void edge_softmax_backward(Steps& steps, const Graph& graph, const Tensor& out,
                           const Tensor& grad_out, const Tensor& grad_scores) {
    const Shape features = features_of(out);
    const Placed result{readable(steps, out), Side::entry};
    const Placed gradient{readable(steps, grad_out), Side::entry};
    const Tensor dots = group_scratch(steps, graph.groups(), out.type, features);
    const Writable target(steps, grad_scores);
    reduce_groups(steps, graph, {Term::mul, result, gradient}, rukh_reduce_sum, {dots});
    map_entries(steps, graph, {Term::sub, gradient, Placed{dots, Side::group}, result}, features,
                target.tensor);
    target.finish(steps);
}

}  // namespace rukh
