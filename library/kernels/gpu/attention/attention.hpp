#pragma once

#include "core/backend.hpp"

namespace rukh::gpu {

void select_attention(const Queue& queue, AttentionProblem& problem);
int64_t attention_workspace_size(const Queue& queue, const AttentionProblem& problem);
void attention(const Queue& queue, const AttentionProblem& problem, Address buffer);

void select_attention_backward(const Queue& queue, AttentionBackwardProblem& problem);
int64_t attention_backward_workspace_size(const Queue& queue,
                                          const AttentionBackwardProblem& problem);
void attention_backward(const Queue& queue, const AttentionBackwardProblem& problem,
                        Address buffer);

void select_edge_softmax(const Queue& queue, EdgeSoftmaxProblem& problem);
int64_t edge_softmax_workspace_size(const Queue& queue, const EdgeSoftmaxProblem& problem);
void edge_softmax(const Queue& queue, const EdgeSoftmaxProblem& given, Address buffer);

}  // namespace rukh::gpu
