// The arithmetic of the dense operations, on every back end.
#pragma once

#include "core/operator_table.hpp"
#include "core/problems/dense.hpp"
#include "kernels/common/complex_math.hpp"
#include "kernels/common/one_lane.hpp"

namespace rukh {

/// Signed division of unsigned words: it truncates, wraps, and gives 0 for a zero divisor. It is
/// done in Wide, which may be double for numbers of up to 52 bits; unlike integers, those
/// vectorise.
template <class Wide, class Word>
RUKH_DEVICE Word divide_integers(Word a, Word b) {
    using Signed = std::make_signed_t<Word>;
    // For 0 and -1 the answer is a * b. Arithmetic in place of a choice keeps the loop straight.
    const Word is_special = b + 1 <= 1 ? 1 : 0;
    const auto divisor = static_cast<Signed>(b + is_special * (1 - b));
    const auto quotient =
        static_cast<Signed>(static_cast<Wide>(static_cast<Signed>(a)) / static_cast<Wide>(divisor));
    return static_cast<Word>(quotient) * (1 + is_special * (b - 1));
}

/// Returns whether a divisor was 0.
template <class Word>
RUKH_DEVICE bool divide_each(const Word* x, const Word* y, int count, Word* __restrict out) {
    Word zeros = 0;
    uint64_t high_bits = 0;
    for (int i = 0; i < count; ++i) {
        constexpr uint64_t kHalfRange = uint64_t{1} << 51;
        zeros += y[i] == 0 ? 1 : 0;
        high_bits |= sizeof(Word) > 4 ? ((x[i] + kHalfRange) | (y[i] + kHalfRange)) >> 52 : 0;
    }
    if (high_bits == 0) {
        for (int i = 0; i < count; ++i) {
            out[i] = divide_integers<double>(x[i], y[i]);
        }
    } else {
        for (int i = 0; i < count; ++i) {
            out[i] = divide_integers<int64_t>(x[i], y[i]);
        }
    }
    return zeros > 0;
}

template <class Operator, class Acc>
RUKH_DEVICE void apply_each(const Acc* x, const Acc* y, int count, Acc* __restrict out) {
    for (int i = 0; i < count; ++i) {
        out[i] = Operator::template apply<OneLane<Acc>>(x[i], y[i]);
    }
}

/// Visits an operator to apply it to some elements.
template <class Acc>
struct ApplyEach {
    const Acc* x;
    const Acc* y;
    int count;
    Acc* out;

    /// Returns whether an integer was divided by zero.
    template <class Operator>
    RUKH_DEVICE bool operator()(Operator /*op*/) const {
        if constexpr (std::is_same_v<Operator, operators::Div> && std::is_integral_v<Acc>) {
            return divide_each(x, y, count, out);
        } else {
            if constexpr (Operator::kFacts.is_elementwise) {
                apply_each<Operator>(x, y, count, out);
            }
            return false;
        }
    }
};

/// Maps some elements, and returns whether an integer was divided by zero.
template <class Acc>
RUKH_DEVICE bool map_each(const MapProblem& problem, Acc factor, const Acc* x, const Acc* y,
                          int count, Acc* __restrict out) {
    if (problem.reads_y()) {
        return operators::visit(problem.op, ApplyEach<Acc>{x, y, count, out});
    }
    if (problem.scales) {
        for (int i = 0; i < count; ++i) {
            out[i] = factor * x[i];
        }
    } else {
        const bool conjugate = problem.conjugate;
        for (int i = 0; i < count; ++i) {
            out[i] = conjugate_if(conjugate, x[i]);
        }
    }
    return false;
}

/// It is 1 for a problem that has none.
template <class Acc, class Problem>
RUKH_DEVICE Acc factor_of(const Problem& problem) {
    return problem.has_factor ? read<Acc>(problem.factor) : from_integer<Acc>(1);
}

/// A partial sum is stored without the factor.
template <class Acc>
RUKH_DEVICE Acc scaled_sum(const SumProblem& problem, Acc factor, Acc sum) {
    return problem.has_factor && problem.parts == 1 ? factor * sum : sum;
}

}  // namespace rukh
