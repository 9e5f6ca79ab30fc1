#include "api/common/staging.hpp"

#include "api/common/operands.hpp"

namespace rukh {

int64_t linear_buffer_size(int64_t count, int64_t bytes_each) {
    constexpr int64_t kForSmallRegions = 8 << 10;
    return count > 0 ? checked_size("the buffer", count, bytes_each, kForSmallRegions) : 0;
}

Buffer spgemm_buffer(const SpgemmProblem& problem, void* temp_buffer) {
    constexpr int kBytesEach = 64;
    const bool has_product = problem.a.has_entries() && problem.b.has_entries();
    const int64_t count =
        has_product ? checked_size("the buffer", 1, problem.a.matrix.slots(), problem.c.true_rows())
                    : 0;
    return {Address(temp_buffer), linear_buffer_size(count, kBytesEach)};
}

Buffer Staging::buffer(const PlanStore* plans) const {
    return {.address = Address(temp_buffer),
            .is_queried = true,
            .requires_plans = plans != nullptr && plans->requires_plans};
}

void Staging::check_arguments() const {
    check(ARG(stage));
    check_arrays(stage == rukh_stage_buffer_size, ARG(buffer_size));
}

Scalar Staging::scalar(const _rocsparse_handle& handle, const void* value,
                       rocsparse_datatype output) const {
    const rocsparse_datatype type = accumulator_type_of(output);
    return stage == rukh_stage_compute ? rukh::scalar(handle, value, type) : Scalar::zero(type);
}

void check_buffer_pointers(const size_t* buffer_size, const void* temp_buffer) {
    if (buffer_size == nullptr && temp_buffer == nullptr) {
        fail(rocsparse_status_invalid_pointer, "buffer_size and temp_buffer are both null");
    }
}

}  // namespace rukh
