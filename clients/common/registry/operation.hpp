// The registry of operations. The tests of what all operations have in common, the stress tests and
// the bench all read it. Each family lists its entries in its folder's NAME_operations.cpp.
#pragma once

#include <string_view>

#include "common/registry/draw.hpp"
#include "common/registry/huge_operands.hpp"
#include "common/registry/workload.hpp"

namespace rukh::client {

enum Trait : unsigned {
    kNeedsPreprocess = 1 << 0,  ///< The compute fails without it.
    kTrustsPlan = 1 << 1,       ///< After its preprocess, edited indices need a new one.
    kConstantBuffer = 1 << 2,   ///< Upstream's buffer has a constant size, so Rukh must not use it.
    kOptionalBuffer = 1 << 3,   ///< A caller may skip the size query and pass a null buffer.
    kWritesMatrix = 1 << 4,     ///< Its output is the values of its sparse operand.
    kAnyCaller = 1 << 5,        ///< The bench may create its descriptors anew for each call.
    kHasPeer = 1 << 6,          ///< The bench takes --compare peer.
    kHasVendorPeer = 1 << 7,    ///< The bench takes --compare vendor.
    kAllocates = 1 << 8         ///< It has no place for a plan, so each compute makes one.
};

/// A name that the bench's -f takes.
struct Function {
    const char* name;
    /// Many of upstream's names settle the format.
    std::optional<rocsparse_format> format{};
    bool has_typed_routine = false;  ///< The bench takes --caller typed.
};

/// What the small cases of all operations on tensors are to have in common.
struct SampleOptions {
    rocsparse_datatype type;
    int64_t side;  ///< Matrices have this many rows or columns, or one more.
    TensorLayout layout;
    rocsparse_format format;

    Matrix matrix() const;
    /// The type of a real part, for the operations that have no complex types.
    rocsparse_datatype real_type() const;
};

/// A small case whose tensors a test may move or overwrite.
struct Sample {
    std::string name;  ///< An entry gives only what follows the name of its operation.
    std::vector<TensorOperand*> inputs;
    std::vector<TensorOperand*> outputs;
    Problem problem;
};

inline std::vector<Sample> only(Sample sample) {
    std::vector<Sample> samples;
    samples.push_back(std::move(sample));
    return samples;
}

/// Asks for the size of the buffer, on operands that do not exist.
using SizeQuery = rocsparse_status (*)(rocsparse_handle, HugeOperands&, size_t*);

struct Operation {
    std::string_view name;
    unsigned traits = 0;

    /// Draws a small case, with random types, formats, layouts and widths.
    Problem (*draw)(Draw&) = nullptr;

    /// Says whether `draw` can use this descriptor, which other cases share. If this is null, the
    /// operation stays out of the stress tests.
    bool (*suits)(const Shared&) = nullptr;

    /// Only a call on descriptors has these.
    std::vector<SizeQuery> size_queries{};

    /// Only a call on tensors has these. There are none for a format that it does not take.
    std::vector<Sample> (*samples)(rocsparse_handle, const SampleOptions&) = nullptr;

    /// Builds the case that the bench's flags describe, for any of `functions`.
    Workload (*build)(rocsparse_handle, const CaseOptions&) = nullptr;
    std::vector<Function> functions{};

    bool has(Trait trait) const {
        return (traits & trait) != 0;
    }
};

using Operations = std::vector<Operation>;

const Operations& operations();

/// Throws if there is none.
const Operation& operation_named(std::string_view name);

/// The samples of all operations.
std::vector<Sample> samples(rocsparse_handle handle, rocsparse_datatype type, int64_t side,
                            const TensorLayout& layout, rocsparse_format format = kCsr);

}  // namespace rukh::client
