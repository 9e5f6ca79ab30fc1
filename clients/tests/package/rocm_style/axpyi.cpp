// y += alpha * x, as it is written for HIP's compiler: <cmath> is not included, the complex numbers
// have operators, and rocSPARSE's header comes first.
#include <rocsparse/rocsparse.h>

#include <hip/hip_runtime_api.h>

#include <iostream>

namespace {

void check(int status) {
    if (status != 0) {
        std::cerr << "A call failed with status " << status << '\n';
        std::exit(EXIT_FAILURE);
    }
}

template <class T>
T* to_device(const T& host) {
    T* device = nullptr;
    check(hipMalloc(&device, sizeof host));
    check(hipMemcpy(device, &host, sizeof host, hipMemcpyHostToDevice));
    return device;
}

}  // namespace

int main() {
    const rocsparse_float_complex x(1, 2);
    const rocsparse_double_complex alpha = x;
    rocsparse_double_complex y = std::sqrt(4.0) * abs(-0.5);
    rocsparse_double_complex* d_y = to_device(y);

    rocsparse_handle handle = nullptr;
    check(rocsparse_create_handle(&handle));
    check(rocsparse_zaxpyi(handle, 1, &alpha, to_device(x * alpha), to_device(0), d_y,
                           rocsparse_index_base_zero));
    check(hipMemcpy(&y, d_y, sizeof y, hipMemcpyDeviceToHost));
    std::cout << y << '\n';  // (-10,-2)
    return rocsparse_destroy_handle(handle);
}
