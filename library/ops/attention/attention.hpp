// Sparse attention. The tensors have the axes that rukh-attention.h lists, and any strides. The
// weight and its gradient have a first axis of extent 1 as well.
#pragma once

#include "ops/graph/graph_steps.hpp"

namespace rukh {

struct AttentionInputs {
    rukh_attention_options options;
    Tensor q;
    Tensor k;
    Tensor v;
    std::optional<Tensor> weight;
    std::optional<Tensor> bias;
};

void attention(Context& context, const Graph& graph, const AttentionInputs& given,
               const Tensor& out, const std::optional<Tensor>& logsumexp);

struct AttentionGradients {
    Tensor out;
    std::optional<Tensor> q{};
    std::optional<Tensor> k{};
    std::optional<Tensor> v{};
    std::optional<Tensor> weight{};
    std::optional<Tensor> bias{};
};

void attention_backward(Context& context, const Graph& graph, const AttentionInputs& given,
                        const AttentionGradients& gradients);

}  // namespace rukh
