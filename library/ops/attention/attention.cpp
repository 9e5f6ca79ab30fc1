#include "ops/attention/attention.hpp"

#include "core/problems/attention.hpp"

namespace rukh {
namespace {

std::optional<Placed> placed(const std::optional<Tensor>& tensor, Side side) {
    return tensor ? std::optional(Placed{*tensor, side}) : std::nullopt;
}

AttentionInputs readable_inputs(Context& context, AttentionInputs inputs) {
    for (Tensor* tensor : {&inputs.q, &inputs.k, &inputs.v}) {
        *tensor = readable(context, *tensor);
    }
    if (inputs.weight) {
        inputs.weight = readable(context, *inputs.weight);
        inputs.weight->strides[0] = 0;  // So every group has it.
    }
    if (inputs.bias) {
        inputs.bias = readable(context, *inputs.bias);
    }
    return inputs;
}

/// The problem lacks its grouping and its outputs.
template <class Problem>
Problem problem_of(const AttentionInputs& inputs) {
    Problem problem{};
    problem.type = inputs.q.type;
    problem.is_additive = inputs.options.score == rukh_score_additive;
    problem.scale = inputs.options.scale;
    problem.negative_slope = inputs.options.negative_slope;
    problem.dropout = {inputs.options.dropout, inputs.options.seed};
    problem.heads = inputs.q.shape.extents[1];
    problem.head_dim_qk = inputs.q.shape.extents[2];
    problem.head_dim_v = inputs.v.shape.extents[2];
    problem.q = operand_of(Placed{inputs.q, Side::group});
    problem.k = operand_of(Placed{inputs.k, Side::other});
    problem.v = operand_of(Placed{inputs.v, Side::other});
    problem.weight = operand_of(placed(inputs.weight, Side::group));
    problem.bias = operand_of(placed(inputs.bias, Side::entry));
    return problem;
}

/// Sums the function over the features of each head, which are those of `like`, for each entry.
Address dots_of(Context& context, const Graph& graph, const PlacedEdgeFunction& function,
                const Tensor& like) {
    const Shape shape{3, {graph.matrix.nnz, like.shape.extents[1], 1}};
    const Tensor dots = take_tensor(context, accumulator_type_of(like.type), shape);
    map_entries(context, graph, function, features_of(like), dots);
    return dots.data;
}

Address score_dots_of(Context& context, const Graph& graph, const AttentionInputs& inputs) {
    PlacedEdgeFunction function{.op = rukh_op_mul, .y = Placed{inputs.k, Side::other}};
    if (inputs.options.score == rukh_score_additive) {
        function.x = placed(inputs.weight, Side::group);
        function.addend = Placed{inputs.q, Side::group};
        function.negative_slope = inputs.options.negative_slope;
        function.formula = Formula::times_leaky_relu;
    } else {
        function.x = Placed{inputs.q, Side::group};
    }
    return dots_of(context, graph, function, inputs.q);
}

/// Broadcasts one value of each entry and head along the head.
Placed of_heads(const Tensor& values) {
    return {values.with_unit_axis(0), Side::entry};
}

/// Its own frame keeps the problem off the stack during the SpMMs that follow, which need the most.
[[gnu::noinline]] void differentiate_softmax(Context& context, const Graph& graph,
                                             const AttentionInputs& inputs, const Placed& grad_out,
                                             const Tensor& dropped_softmax,
                                             const Tensor& grad_scores) {
    auto problem = problem_of<AttentionBackwardProblem>(inputs);
    problem.dO = operand_of(grad_out);
    problem.dropped_P = dropped_softmax.data;
    problem.dS = grad_scores.data;
    run_on_groups(context, graph, problem);
}

/// Sums the function over the entries of each group, or of each of the others.
void sum_into(Context& context, const Graph& graph, Side side, const PlacedEdgeFunction& function,
              const std::optional<Tensor>& gradient) {
    if (gradient) {
        const bool by_group = side == Side::group;
        const Writable target(context, *gradient);
        reduce_groups(context, by_group ? graph : graph.reversed(),
                      by_group ? function : reversed(function), rukh_reduce_sum, {target.tensor});
        target.finish(context);
    }
}

void gradients_of_dot(Context& context, const Graph& graph, const AttentionInputs& inputs,
                      const Tensor& grad_scores, const AttentionGradients& gradients) {
    sum_into(context, graph, Side::group,
             {rukh_op_mul, Placed{inputs.k, Side::other}, of_heads(grad_scores)}, gradients.q);
    sum_into(context, graph, Side::other,
             {rukh_op_mul, Placed{inputs.q, Side::group}, of_heads(grad_scores)}, gradients.k);
    if (gradients.weight) {
        fill_with_zeros(context, *gradients.weight);
    }
}

void gradients_of_additive(Context& context, const Graph& graph, const AttentionInputs& inputs,
                           const Tensor& grad_scores, const AttentionGradients& gradients) {
    PlacedEdgeFunction function{.op = rukh_op_mul,
                                .x = of_heads(grad_scores),
                                .y = Placed{inputs.k, Side::other},
                                .weight = placed(inputs.weight, Side::group),
                                .addend = Placed{inputs.q, Side::group},
                                .negative_slope = inputs.options.negative_slope,
                                .formula = Formula::times_leaky_relu_derivative};
    sum_into(context, graph, Side::group, function, gradients.q);
    sum_into(context, graph, Side::other, function, gradients.k);
    if (gradients.weight) {
        function.formula = Formula::times_leaky_relu;
        function.weight = std::nullopt;
        const Tensor each = take_tensor(context, grad_scores.type, inputs.q.shape);
        sum_into(context, graph, Side::group, function, each);
        sum_tensor(context, each, nullptr, nullptr, *gradients.weight);
    }
}

void differentiate_by_entries(Context& context, const Graph& graph, const AttentionInputs& inputs,
                              const Placed& grad_out, const AttentionGradients& gradients) {
    const rocsparse_datatype acc_type = accumulator_type_of(inputs.q.type);
    const Shape shape{2, {graph.matrix.nnz, inputs.q.shape.extents[1]}};
    const Tensor dropped_softmax = take_tensor(context, acc_type, shape);
    const Tensor grad_scores = take_tensor(context, acc_type, shape);
    if (shape.count() > 0) {
        differentiate_softmax(context, graph, inputs, grad_out, dropped_softmax, grad_scores);
    }
    sum_into(context, graph, Side::other, {rukh_op_mul, grad_out, of_heads(dropped_softmax)},
             gradients.v);
    if (gradients.bias) {
        // Unlike a dense copy, this one can round to 16 bits on every back end.
        const Writable target(context, *gradients.bias);
        map_entries(context, graph, {rukh_op_copy_lhs, Placed{grad_scores, Side::entry}},
                    features_of(grad_scores), target.tensor);
        target.finish(context);
    }
    if (inputs.options.scale != 1) {
        scale_tensor(context, Scalar::real(grad_scores.type, inputs.options.scale), grad_scores,
                     grad_scores);
    }
    if (inputs.options.score == rukh_score_additive) {
        gradients_of_additive(context, graph, inputs, grad_scores, gradients);
    } else {
        gradients_of_dot(context, graph, inputs, grad_scores, gradients);
    }
}

/// A gradient that may be missing, or its stand-in with contiguous features.
class WantedGradient {
public:
    WantedGradient(Context& context, const std::optional<Tensor>& gradient) {
        if (gradient) {
            target_.emplace(context, *gradient);
        }
    }

    GraphOperand on(Side side) const {
        return target_ ? operand_of(Placed{target_->tensor, side}) : GraphOperand{};
    }

    void finish(Context& context) const {
        if (target_) {
            target_->finish(context);
        }
    }

private:
    std::optional<Writable> target_;
};

void walk_rows(Context& context, const Graph& graph, AttentionBackwardProblem problem,
               const AttentionGradients& gradients) {
    const WantedGradient dq(context, gradients.q);
    problem.step = BackwardStep::by_rows;
    problem.dq = dq.on(Side::group);
    if (graph.groups() > 0 && problem.heads > 0) {
        run_on_groups(context, graph, problem);
    }
    dq.finish(context);
}

/// `of_weight` receives each column's part of the weight's gradient.
void walk_columns(Context& context, const Graph& graph, AttentionBackwardProblem problem,
                  const AttentionGradients& gradients, const std::optional<Tensor>& of_weight) {
    const WantedGradient dk(context, gradients.k);
    const WantedGradient dv(context, gradients.v);
    const WantedGradient dbias(context, gradients.bias);
    problem.step = BackwardStep::by_columns;
    problem.dk = dk.on(Side::other);
    problem.dv = dv.on(Side::other);
    problem.dbias = dbias.on(Side::entry);
    problem.dweight = operand_of(placed(of_weight, Side::other));
    if (graph.others() > 0 && problem.heads > 0) {
        run_on_groups(context, graph.reversed(), problem);
    }
    for (const WantedGradient* gradient : {&dk, &dv, &dbias}) {
        gradient->finish(context);
    }
}

/// This and is_fused() keep their problems off the stack of the other way, which needs the most.
[[gnu::noinline]] void differentiate_by_nodes(Context& context, const Graph& graph,
                                              const AttentionInputs& inputs, const Placed& grad_out,
                                              const AttentionGradients& gradients) {
    auto problem = context.select(problem_of<AttentionBackwardProblem>(inputs));
    if (problem.needs_dots) {
        problem.score_dots = score_dots_of(context, graph, inputs);
        problem.dO_v_dots = dots_of(
            context, graph, {rukh_op_mul, grad_out, Placed{inputs.v, Side::other}}, inputs.v);
    }
    const rocsparse_datatype acc_type = accumulator_type_of(problem.type);
    const Shape of_rows{3, {graph.groups(), problem.heads, AttentionBackwardProblem::kStatistics}};
    problem.dO = operand_of(grad_out);
    problem.statistics = take_tensor(context, acc_type, of_rows).data;
    walk_rows(context, graph, problem, gradients);
    std::optional<Tensor> of_weight;
    if (gradients.weight && problem.is_additive) {
        of_weight = take_tensor(context, acc_type, inputs.k.shape);
    }
    if (gradients.k || gradients.v || gradients.bias || of_weight) {
        walk_columns(context, graph, problem, gradients, of_weight);
    }
    if (of_weight) {
        sum_tensor(context, *of_weight, nullptr, nullptr, *gradients.weight);
    } else if (gradients.weight) {
        fill_with_zeros(context, *gradients.weight);
    }
}

[[gnu::noinline]] bool is_fused(const Context& context, const AttentionInputs& inputs) {
    return context.select(problem_of<AttentionBackwardProblem>(inputs)).is_fused;
}

}  // namespace

void attention(Context& context, const Graph& graph, const AttentionInputs& given,
               const Tensor& out, const std::optional<Tensor>& logsumexp) {
    const Writable result(context, out);
    std::optional<Writable> logarithms;
    const AttentionInputs inputs = readable_inputs(context, given);
    auto problem = context.select(problem_of<AttentionProblem>(inputs));
    if (problem.needs_dots) {
        problem.score_dots = score_dots_of(context, graph, inputs);
    }
    problem.out = operand_of(Placed{result.tensor, Side::group});
    if (logsumexp) {
        problem.logsumexp =
            operand_of(Placed{logarithms.emplace(context, *logsumexp).tensor, Side::group});
    }
    if (graph.groups() > 0 && problem.heads > 0) {
        run_on_groups(context, graph, problem);
    }
    result.finish(context);
    if (logarithms) {
        logarithms->finish(context);
    }
}

// The softmax is taken again. exp(z - logsumexp) would be far off where logsumexp is large or has
// 16 bits: under a mask of -1e9, each entry of a group would get the weight 1.
void attention_backward(Context& context, const Graph& graph, const AttentionInputs& given,
                        const AttentionGradients& gradients) {
    const AttentionInputs inputs = readable_inputs(context, given);
    const Placed grad_out{readable(context, gradients.out), Side::group};
    if (is_fused(context, inputs)) {
        differentiate_by_nodes(context, graph, inputs, grad_out, gradients);
    } else {
        differentiate_by_entries(context, graph, inputs, grad_out, gradients);
    }
}

}  // namespace rukh
