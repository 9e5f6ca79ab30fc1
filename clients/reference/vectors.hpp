// A sparse vector x, whose elements lie at `places`, and a dense one, y.
#pragma once

#include "reference/base/tensor.hpp"

namespace rukh::reference {

struct VectorPair {
    std::vector<int64_t> places;
    std::vector<Number> x;
    std::vector<Number> y;
};

/// What both vectors hold after a call.
struct WantedVectors {
    std::vector<Wanted> x;
    std::vector<Wanted> y;
};

WantedVectors unchanged(const VectorPair& old);
WantedVectors gather(const VectorPair& old);
WantedVectors gather_and_clear(const VectorPair& old);
WantedVectors scatter(const VectorPair& old);
WantedVectors axpby(const VectorPair& old, Number alpha, Number beta, rocsparse_datatype type);
WantedVectors rot(const VectorPair& old, Number c, Number s);

Expected spvv(const VectorPair& vectors, bool conjugate);

}  // namespace rukh::reference
