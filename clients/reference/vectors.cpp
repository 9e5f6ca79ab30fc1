#include "reference/vectors.hpp"

#include <cmath>

namespace rukh::reference {
namespace {

Expected combination(Number a, Number x, Number b, Number y) {
    Expected sum;
    sum.add_product(a, x);
    sum.add_product(b, y);
    return sum;
}

}  // namespace

WantedVectors unchanged(const VectorPair& old) {
    return {{old.x.begin(), old.x.end()}, {old.y.begin(), old.y.end()}};
}

WantedVectors gather(const VectorPair& old) {
    WantedVectors wanted = unchanged(old);
    for (size_t i = 0; i < old.x.size(); ++i) {
        wanted.x[i] = old.y[old.places[i]];
    }
    return wanted;
}

WantedVectors gather_and_clear(const VectorPair& old) {
    WantedVectors wanted = gather(old);
    for (const int64_t place : old.places) {
        wanted.y[place] = Number();
    }
    return wanted;
}

WantedVectors scatter(const VectorPair& old) {
    WantedVectors wanted = unchanged(old);
    for (size_t i = 0; i < old.x.size(); ++i) {
        wanted.y[old.places[i]] = old.x[i];
    }
    return wanted;
}

WantedVectors axpby(const VectorPair& old, Number alpha, Number beta, rocsparse_datatype type) {
    WantedVectors wanted = unchanged(old);
    for (size_t p = 0; p < old.y.size(); ++p) {
        Expected scaled;
        if (beta != 0.0) {
            scaled.add_product(beta, old.y[p]);
        }
        wanted.y[p] = scaled;
    }
    // The scaled y is stored before x is added, which in 16 bits is one more coarse rounding.
    const int lost_digits = facts_of(sum_type_of(type)).digits - facts_of(type).digits;
    for (size_t i = 0; i < old.x.size() && alpha != 0.0; ++i) {
        auto& sum = std::get<Expected>(wanted.y[old.places[i]]);
        if (lost_digits > 0) {
            sum.add_error(std::ldexp(std::abs(sum.value()), lost_digits));
        }
        sum.add_product(alpha, old.x[i]);
    }
    return wanted;
}

WantedVectors rot(const VectorPair& old, Number c, Number s) {
    WantedVectors wanted = unchanged(old);
    if (c == 1.0 && s == 0.0) {
        return wanted;
    }
    for (size_t i = 0; i < old.x.size(); ++i) {
        const int64_t p = old.places[i];
        wanted.x[i] = combination(c, old.x[i], s, old.y[p]);
        wanted.y[p] = combination(c, old.y[p], -s, old.x[i]);
    }
    return wanted;
}

Expected spvv(const VectorPair& vectors, bool conjugate) {
    Expected sum;
    for (size_t i = 0; i < vectors.x.size(); ++i) {
        const Number x = conjugate ? std::conj(vectors.x[i]) : vectors.x[i];
        sum.add_product(x, vectors.y[vectors.places[i]]);
    }
    return sum;
}

}  // namespace rukh::reference
