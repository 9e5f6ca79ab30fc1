// The arithmetic of the edge softmax and of its gradient, on the entries that a warp holds at once.
//
// Each pass loads its entries in stripes, and has a Total of a row with none() and merge(). A row
// that does not fit in a window is read twice, by add_to() and by finish(total).
#pragma once

#include "kernels/gpu/attention/online_sums.hpp"
#include "kernels/gpu/attention/row_window.hpp"
#include "kernels/gpu/base/joins.hpp"

namespace rukh::gpu {

/// A lane's stripe of the entries from `first` on, for one head. None lies at or after `end`.
template <class Acc, int kRun>
class ScoreStripe {
public:
    RUKH_DEVICE ScoreStripe(const EdgeSoftmaxProblem& problem, Slots slots, int64_t head,
                            int64_t first, int64_t end)
        : head_(head) {
        const int64_t own = first + slots.own();
        const int left = head < problem.heads ? smaller(end - own, kRun * slots.count()) : 0;
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            has_[j] = j * slots.count() < left;
            ids_[j] = has_[j] ? id_of_entry(problem.index, own + j * slots.count()) : 0;
        }
    }

    RUKH_DEVICE void load(const GraphOperand& operand, Acc if_missing, Acc (&values)[kRun]) const {
        if (has_16_bits(operand)) {
            uint16_t bits[kRun];
            load_as(operand, uint16_t{0}, bits);
            const bool is_f16 = operand.type == rocsparse_datatype_f16_r;
            RUKH_UNROLL
            for (int j = 0; j < kRun; ++j) {
                const float value =
                    is_f16 ? widen(bit_cast<Half>(bits[j])) : widen(bit_cast<Bfloat16>(bits[j]));
                values[j] = has_[j] ? value : if_missing;
            }
        } else {
            load_as(operand, if_missing, values);
        }
    }

    RUKH_DEVICE void store(const GraphOperand& operand, const Acc (&values)[kRun]) const {
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            if (has_[j]) {
                store_sum(operand.data, operand.type, at(operand, j), values[j]);
            }
        }
    }

private:
    RUKH_DEVICE static bool has_16_bits(const GraphOperand& operand) {
        return std::is_same_v<Acc, float> && operand.type != rocsparse_datatype_f32_r;
    }

    /// It converts nothing, so all loads are under way before the warp waits for one.
    template <class T>
    RUKH_DEVICE void load_as(const GraphOperand& operand, T if_missing, T (&values)[kRun]) const {
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values[j] = has_[j] ? pointer<const T>(operand.data)[at(operand, j)] : if_missing;
        }
    }

    RUKH_DEVICE int64_t at(const GraphOperand& operand, int j) const {
        return ids_[j] * operand.by_entry + head_;
    }

    int64_t head_;
    bool has_[kRun];
    int64_t ids_[kRun];
};

/// P = exp(S - m) / l.
template <class Acc, int kRun>
struct SoftmaxEntries {
    using Total = SoftmaxState<Acc>;

    Acc values[kRun];  ///< They are S at first, and P at last.

    RUKH_DEVICE SoftmaxEntries(const EdgeSoftmaxProblem& problem,
                               const ScoreStripe<Acc, kRun>& stripe) {
        constexpr Acc kMasked = -std::numeric_limits<Acc>::infinity();
        stripe.load(problem.scores, kMasked, values);
    }

    RUKH_DEVICE void add_to(Total& total) const {
        total.raise_to(maximum_of(total.m, values));
        RUKH_UNROLL
        for (const Acc S : values) {
            total.add(S);
        }
    }

    RUKH_DEVICE void finish(const Total& total) {
        const Acc inverse = total.normalised(1);
        RUKH_UNROLL
        for (Acc& value : values) {
            value = std::exp(value - total.m) * inverse;
        }
    }

    RUKH_DEVICE void finish(const RowWindow<Acc, kRun>& window) {
        Acc totals[kRun];
        window.stripes_to_runs(values);
        window.find_totals(values, Total::none().m, Max{}, totals);
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values[j] = std::exp(values[j] - totals[j]);
        }
        window.find_totals(values, 0, Plus{}, totals);
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values[j] = totals[j] == 0 ? 0 : values[j] / totals[j];
        }
        window.runs_to_stripes(values);
    }
};

/// dS = P (dP - D), where D is the sum of P dP over the row.
template <class Acc, int kRun>
struct GradientEntries {
    struct Total {
        Acc D;

        RUKH_DEVICE static Total none() {
            return {0};
        }

        RUKH_DEVICE void merge(const Total& other) {
            D += other.D;
        }
    };

    Acc values[kRun];  ///< They are P at first, and dS at last.
    Acc dP[kRun];

    RUKH_DEVICE GradientEntries(const EdgeSoftmaxProblem& problem,
                                const ScoreStripe<Acc, kRun>& stripe) {
        stripe.load(problem.scores, 0, values);
        stripe.load(problem.dP, 0, dP);
    }

    RUKH_DEVICE void add_to(Total& total) const {
        Acc sum = 0;
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            sum += values[j] * dP[j];
        }
        total.D += sum;
    }

    RUKH_DEVICE void finish(const Total& total) {
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values[j] *= dP[j] - total.D;
        }
    }

    RUKH_DEVICE void finish(const RowWindow<Acc, kRun>& window) {
        Acc products[kRun];
        Acc D[kRun];
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            products[j] = values[j] * dP[j];
        }
        window.stripes_to_runs(products);
        window.find_totals(products, 0, Plus{}, D);
        window.runs_to_stripes(D);
        RUKH_UNROLL
        for (int j = 0; j < kRun; ++j) {
            values[j] *= dP[j] - D[j];
        }
    }
};

}  // namespace rukh::gpu
