// The arithmetic of the graph operations, written once for any number of lanes L: see OneLane.
// It has no guard and no namespace. Include it, after kernels/common/one_lane.hpp, inside the
// namespace of the kernels that use it, so that the CPU gets a copy for each instruction set.

/// Where a strip of features is in each operand.
struct Features {
    Offsets at;
    Offsets step;  ///< It is 1, or 0 along an axis that is broadcast.
};

template <class L>
RUKH_DEVICE typename L::V load_features(const GraphOperand& operand, const Edge& edge, int64_t at,
                                        int64_t step) {
    if (L::kCount > 1 && step == 0) {
        return L::all(OneLane<typename L::Acc>::load(operand, operand.at(edge) + at));
    }
    return L::load(operand, operand.at(edge) + at);
}

/// Visits an operator for its value, or for one of its partial derivatives.
template <class L>
struct ApplyFormula {
    Formula formula;
    const typename L::V& x;
    const typename L::V& y;

    template <class Operator>
    RUKH_DEVICE typename L::V operator()(Operator /*op*/) const {
        if constexpr (!L::kOperatorOnly && Operator::kFacts.lhs.form == Partial::Form::formula) {
            if (formula == Formula::lhs_partial) {
                return Operator::template lhs_partial<L>(x, y);
            }
        }
        if constexpr (!L::kOperatorOnly && Operator::kFacts.rhs.form == Partial::Form::formula) {
            if (formula == Formula::rhs_partial) {
                return Operator::template rhs_partial<L>(x, y);
            }
        }
        return Operator::template apply<L>(x, y);
    }
};

template <class L>
RUKH_DEVICE typename L::V apply_leaky_relu(const EdgeFunction& function, typename L::V x,
                                           typename L::V sum) {
    const auto positive = function.formula == Formula::times_leaky_relu ? x * sum : x;
    return L::if_at_least(L::all(0), sum, positive * L::all(function.negative_slope), positive);
}

/// It selects, since a product with 0 would turn the infinite value of another entry into NaN.
template <class L>
RUKH_DEVICE typename L::V only_at_argmax(const GraphOperand& argmax, const Edge& edge,
                                         int64_t feature, typename L::V value) {
    const int64_t at = argmax.at(edge) + feature;
    const bool wide = argmax.type == rukh_datatype_i64_r;
    typename L::Acc is_argmax[L::kCount];
    for (int j = 0; j < L::kCount; ++j) {
        const int64_t id = wide ? pointer<const int64_t>(argmax.data)[at + j]
                                : pointer<const int32_t>(argmax.data)[at + j];
        is_argmax[j] = id == edge.id ? 1 : 0;
    }
    return L::if_at_least(L::from(is_argmax), L::all(1), value, L::all(0));
}

/// A GPU's lane takes several edges at once, for which it overloads load_features() and
/// only_at_argmax().
template <class L, class Edges>
RUKH_DEVICE typename L::V evaluate(const EdgeFunction& function, const Edges& edge,
                                   const Features& features) {
    const auto [at, step] = features;
    typename L::V value = L::kOperatorOnly || function.x.data
                              ? load_features<L>(function.x, edge, at.x, step.x)
                              : L::all(function.constant);
    if (!L::kOperatorOnly && function.addend.data) {
        value = apply_leaky_relu<L>(function, value,
                                    load_features<L>(function.y, edge, at.y, step.y) +
                                        load_features<L>(function.addend, edge, at.out, 1));
    } else if (function.y.data) {
        const typename L::V y = load_features<L>(function.y, edge, at.y, step.y);
        value = operators::visit(function.op, ApplyFormula<L>{function.formula, value, y});
    }
    if constexpr (!L::kOperatorOnly) {
        if (function.weight.data) {
            value = value * load_features<L>(function.weight, edge, at.out, 1);
        }
        if (function.degree.data) {
            value = value / load_features<L>(function.degree, edge, 0, 0);
        }
        if (function.argmax.data) {
            value = only_at_argmax<L>(function.argmax, edge, at.out, value);
        }
    }
    return value;
}

/// Sums the function over axes that have `terms` positions.
template <class L>
RUKH_DEVICE typename L::V evaluate_summed(const EdgeFunction& function, const Axes& summed,
                                          int64_t terms, const Edge& edge,
                                          const Features& features) {
    if (L::kOperatorOnly || terms == 1) {
        return evaluate<L>(function, edge, features);
    }
    typename L::V sum = L::all(0);
    for (int64_t i = 0; i < terms; ++i) {
        sum = sum + evaluate<L>(function, edge, {features.at + summed.offsets(i), features.step});
    }
    return sum;
}
