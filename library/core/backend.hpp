#pragma once

#include <memory>
#include <vector>

#include "core/kernel.hpp"
#include "core/memory/stream_memory.hpp"
#include "core/memory/workspace.hpp"

namespace rukh {

// What every supported card allows.
inline constexpr int kMaxBlockThreads = 1024;
inline constexpr int kMaxBlocksInY = 65535;
inline constexpr int kMaxSharedBytes = 48 << 10;

/// A loaded BLAS, with whatever state it needs for one handle. The kernel "gemm" calls it.
class Blas {
public:
    Blas() = default;
    Blas(const Blas&) = delete;
    virtual ~Blas() = default;

    /// With sums of 32 bits.
    virtual bool takes_16_bits() const {
        return true;
    }

    /// Whether an alpha of 0 in the back end's memory keeps NaN in a and b out of c.
    virtual bool honours_zero_alpha() const {
        return true;
    }

    virtual int64_t workspace_size() const {
        return 0;
    }

    /// In bytes, of each matrix.
    virtual int alignment(rocsparse_datatype /*type*/) const {
        return 1;
    }

    virtual void multiply(const Queue& queue, const GemmProblem& problem, Address workspace) = 0;
};

/// What a back end offers. Each has one constant instance.
struct Backend {
    rukh_backend id;
    /// Whether it is a GPU back end, and has a device here.
    bool (*has_gpu)();
    /// Refuses with the reason if there is none.
    DeviceShape (*current_device)();
    const Kernels& kernels;
    /// How it wants the rows of a triangle grouped.
    LevelSetRules (*level_set_rules)(const Queue&, ProblemClass, bool has_constant_values);
    std::shared_ptr<StreamMemory> (*open_memory)(const DeviceShape&);
    /// Refuses with the reason if the library cannot be loaded.
    std::unique_ptr<Blas> (*open_blas)();
    /// These two are null if it has no tuning table.
    std::vector<const Setting*> (*settings)() = nullptr;
    TuningTable (*parse_tuning)(std::string_view source, std::string_view text,
                                std::string_view architecture) = nullptr;
    bool counts_kernels = false;
};

}  // namespace rukh
