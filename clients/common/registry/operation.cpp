#include "common/registry/operation.hpp"

#include <iterator>
#include <stdexcept>

#include "matrices/generators.hpp"

namespace rukh::client {

// NOLINTBEGIN(readability-redundant-declaration): a unity file may have defined them already.
Operations sddmm_operations();
Operations spmm_operations();
Operations addmm_operations();
Operations dense_operations();
Operations graph_operations();
Operations attention_operations();
Operations convert_operations();
Operations rewrite_operations();
Operations check_operations();
Operations vector_operations();
Operations spgemm_operations();
Operations solve_operations();
Operations banded_operations();
Operations iterative_operations();
// NOLINTEND(readability-redundant-declaration)

const Operations& operations() {
    static const Operations all = [] {
        Operations joined;
        for (const auto family :
             {sddmm_operations, spmm_operations, addmm_operations, dense_operations,
              graph_operations, attention_operations, convert_operations, rewrite_operations,
              check_operations, vector_operations, spgemm_operations, solve_operations,
              banded_operations, iterative_operations}) {
            std::ranges::move(family(), std::back_inserter(joined));
        }
        return joined;
    }();
    return all;
}

const Operation& operation_named(std::string_view name) {
    const auto found = std::ranges::find(operations(), name, &Operation::name);
    if (found == operations().end()) {
        throw std::invalid_argument("no operation is named " + std::string(name));
    }
    return *found;
}

Matrix SampleOptions::matrix() const {
    return random_matrix(side, side + 1, side * side, 1);
}

rocsparse_datatype SampleOptions::real_type() const {
    return type == kC32 ? kF32 : (type == kC64 ? kF64 : type);
}

std::vector<Sample> samples(rocsparse_handle handle, rocsparse_datatype type, int64_t side,
                            const TensorLayout& layout, rocsparse_format format) {
    std::vector<Sample> all;
    for (const Operation& operation : operations()) {
        if (operation.samples == nullptr) {
            continue;
        }
        for (Sample& sample : operation.samples(handle, {type, side, layout, format})) {
            sample.name.insert(0, operation.name);
            all.push_back(std::move(sample));
        }
    }
    return all;
}

}  // namespace rukh::client
