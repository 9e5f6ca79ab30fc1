// A handle's memory and stream, for layers that see only the public API.
#include <bit>

#include "api/common/arguments.hpp"
#include "ops/common/execution.hpp"
#include "ops/common/plans.hpp"
#include "rukh/rukh-memory.h"

using namespace rukh;

namespace {

/// A graph may share the memory with its caller.
using SharedMemory = std::shared_ptr<const Plan>;

void keep_until_done(const _rocsparse_handle& handle, const SharedMemory& memory) {
    use_plan(handle, memory, [] {});
}

}  // namespace

rocsparse_status rukh_create_block(rocsparse_handle handle, size_t size, rukh_block* block,
                                   void** pointer) {
    return on_handle(__func__, handle, traced(size, block, pointer), [&] {
        check(ARG(block), ARG(pointer));
        check_may_wait(*handle);
        auto memory = std::make_shared<Plan>();
        // An empty block still has an address, since some calls refuse a null buffer.
        const Address address = memory->allocate(*handle, std::clamp<size_t>(size, 1, INT64_MAX));
        *block = reinterpret_cast<rukh_block>(new SharedMemory(std::move(memory)));
        *pointer = std::bit_cast<void*>(address);
    });
}

rocsparse_status rukh_keep_block(rocsparse_handle handle, rukh_block block) {
    return on_handle(__func__, handle, traced(block), [&] {
        check(ARG(block));
        keep_until_done(*handle, *reinterpret_cast<SharedMemory*>(block));
    });
}

rocsparse_status rukh_destroy_block(rocsparse_handle handle, rukh_block block) {
    const std::unique_ptr<SharedMemory> owned(reinterpret_cast<SharedMemory*>(block));
    if (handle == nullptr) {
        return rocsparse_status_success;
    }
    return on_handle(__func__, handle, traced(block), [&] {
        if (owned) {
            keep_until_done(*handle, *owned);
        }
    });
}

rocsparse_status rukh_memcpy(rocsparse_handle handle, void* to, const void* from, size_t size) {
    return on_handle(__func__, handle, traced(to, from, size), [&] {
        check_arrays(size > 0, ARG(to), ARG(from));
        if (size > 0) {
            handle->memory->copy(Address(to), Address(from), size, handle->queue.stream);
        }
    });
}

rocsparse_status rukh_synchronize(rocsparse_handle handle) {
    return on_handle(__func__, handle, {}, [&] {
        check_may_wait(*handle);
        handle->memory->synchronize(handle->queue.stream);
    });
}
