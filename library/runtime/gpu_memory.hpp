#pragma once

#include "core/memory/stream_memory.hpp"
#include "runtime/runtime.hpp"

namespace rukh {

/// For the runtime's current device. All its handles and plans share one, which has a pool and a
/// stream of its own.
std::shared_ptr<StreamMemory> open_gpu_memory(GpuRuntime& runtime);

}  // namespace rukh
