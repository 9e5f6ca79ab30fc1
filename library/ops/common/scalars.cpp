#include "ops/common/scalars.hpp"

#include <cstring>

namespace rukh {
namespace {

Complex<double> number_at(const void* place, rocsparse_datatype type) {
    return visit_float(type, [&]<class T>() {
        T number;
        std::memcpy(&number, place, sizeof number);
        return convert<Complex<double>>(static_cast<AccumulatorOf<T>>(number));
    });
}

SparseView one_value_at(Address place, rocsparse_datatype type) {
    SparseView view = SparseView::coo(1, 1, 1, {}, {});
    view.values = place;
    view.type = type;
    return view;
}

}  // namespace

Scalar converted(Context& context, const Scalar& scalar, rocsparse_datatype type) {
    if (scalar.type == type) {
        return scalar;
    }
    Scalar result = Scalar::zero(accumulator_type_of(type));
    if (scalar.device) {
        const Address place = context.workspace.take(1, describe(result.type).size);
        context.run(CopyMatrixProblem{one_value_at(scalar.device, scalar.type),
                                      one_value_at(place, result.type)});
        // A rehearsal has no workspace, and must not take the scalar for a 0 on the host.
        result.device = context.runs() ? place : scalar.device;
        return result;
    }
    const Complex<double> number = number_at(scalar.host, scalar.type);
    set_real_item(result.host, result.type, 0, number.re);
    if (is_complex_type(type)) {
        set_real_item(result.host, result.type, 1, number.im);
    }
    return result;
}

double real_part_at(const void* number, rocsparse_datatype type) {
    return number_at(number, type).re;
}

void set_real_item(void* array, rocsparse_datatype type, int64_t i, double value) {
    const Scalar item = Scalar::real(real_type_of(type), value);
    const int size = describe(item.type).size;
    std::memcpy(static_cast<char*>(array) + i * size, item.host, size);
}

}  // namespace rukh
