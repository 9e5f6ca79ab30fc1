// The binary operators, written apart from the library's. The tests and the bench take their lists
// and names from here.
#pragma once

#include <vector>

#include "reference/base/tensor.hpp"
#include "rukh/rukh-types.h"

namespace rukh::reference {

/// The derivative of an operator in one operand.
struct Derivative {
    /// It is null if the operator does not read that operand.
    long double (*at)(long double a, long double b) = nullptr;
    bool reads_lhs = false;
    bool reads_rhs = false;
};

struct Operator {
    const char* name = nullptr;
    /// A double has over twice the digits of any narrower type, so rounding twice does no harm.
    double (*of_reals)(double a, double b) = nullptr;
    Derivative in_lhs{};
    Derivative in_rhs{};
    /// Only the operators of rukh_elementwise() have these two. Integers wrap.
    uint64_t (*of_integers)(uint64_t a, uint64_t b) = nullptr;
    Wanted (*of_complex)(Number a, Number b) = nullptr;

    bool reads_lhs() const {
        return in_lhs.at != nullptr;
    }

    bool reads_rhs() const {
        return in_rhs.at != nullptr;
    }

    /// Whether a backward pass reads the left operand, to find these gradients.
    bool backward_reads_lhs(bool of_lhs, bool of_rhs) const {
        return (of_lhs && in_lhs.reads_lhs) || (of_rhs && in_rhs.reads_lhs);
    }

    bool backward_reads_rhs(bool of_lhs, bool of_rhs) const {
        return (of_lhs && in_lhs.reads_rhs) || (of_rhs && in_rhs.reads_rhs);
    }
};

/// The name is null for a number that is no enumerator.
Operator operator_of(rukh_op op);

/// rukh_gsddmm() takes them all.
std::vector<rukh_op> all_operators();
std::vector<rukh_op> gspmm_operators();
std::vector<rukh_op> elementwise_operators();

}  // namespace rukh::reference
