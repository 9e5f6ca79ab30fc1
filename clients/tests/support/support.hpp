// What the library's tests share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/registry/random.hpp"
#include "common/scoped_variable.hpp"

namespace rukh::client {

using Bytes = std::vector<std::byte>;
using Numbers = std::vector<Number>;

inline constexpr auto kSuccess = rocsparse_status_success;
inline constexpr auto kInvalidHandle = rocsparse_status_invalid_handle;
inline constexpr auto kInvalidPointer = rocsparse_status_invalid_pointer;
inline constexpr auto kInvalidSize = rocsparse_status_invalid_size;
inline constexpr auto kInvalidValue = rocsparse_status_invalid_value;
inline constexpr auto kNotImplemented = rocsparse_status_not_implemented;

/// As `number` counts up, each of the choices comes with each format.
template <class T>
std::pair<T, rocsparse_format> with_each_format(const std::vector<T>& choices, uint64_t number) {
    const size_t format = number % kFormats.size();
    return {choices[(format + number / kFormats.size()) % choices.size()], kFormats[format]};
}

/// The call gave `wanted`, and the library's reason contains `words`.
testing::AssertionResult refused(rocsparse_status status, rocsparse_status wanted,
                                 const std::string& words);

Numbers numbers_of(const Values& values);

template <class T>
Buffer buffer_of(const std::vector<T>& values) {
    return Buffer(std::as_bytes(std::span(values)));
}

/// A matrix whose rows have these columns, in this order, with the values 1, 2, 3...
Matrix matrix_of(int64_t cols, const std::vector<std::vector<int64_t>>& rows);
Matrix with_values(Matrix matrix, const Numbers& values);

/// One of the shapes that trouble kernels: empty rows, hubs, repeats, a single row or column.
Matrix awkward_matrix(Random& random, int64_t max_entries);
/// The same, allowing for the zeros that fill the layout's blocks.
Matrix awkward_matrix(Random& random, int64_t max_values, const SparseLayout& layout);

/// Draws the count of threads and the pointer mode.
void randomise(rocsparse_handle handle, Random& random);

/// One of the ways in which the selected back end can run: an instruction set of the CPU, or simt's
/// lanes and order. A GPU has one.
struct Variant {
    std::string name;
    int64_t instruction_set = 0;
    const char* simt_lanes = "";
    const char* simt_order = "";
};

std::vector<Variant> variants();

inline std::ostream& operator<<(std::ostream& out, const Variant& variant) {
    return out << variant.name;
}

/// Puts a variant in force for a scope. Handles must be made after it.
class ScopedVariant {
public:
    explicit ScopedVariant(const Variant& variant);
    ~ScopedVariant();

private:
    ScopedVariable lanes_;
    ScopedVariable order_;
};

/// Runs a test on each variant that this machine has.
class OnEachVariant : public testing::TestWithParam<Variant> {
public:
    static std::string name(const testing::TestParamInfo<Variant>& info) {
        return info.param.name;
    }

protected:
    /// How many of `rounds` to run. simt is slow, so its variants share them.
    int share_of(int rounds) const;

    /// For rounds that differ by design: whether this one is in the variant's share.
    bool takes(int round) const;

    /// Makes the variants draw different problems.
    static uint64_t first_seed();

    const ScopedVariant variant{GetParam()};
    Handle handle;
};

/// The same for the CPU's own kernels. It skips the test on any other back end.
class OnTheCpu : public OnEachVariant {
protected:
    void SetUp() override {
        if (handle.backend() != rukh_backend_cpu) {
            GTEST_SKIP() << "only the CPU has these kernels";
        }
    }
};

/// Runs a test for each format, on a handle with a stream of its own.
class OnAStream : public testing::TestWithParam<rocsparse_format> {
protected:
    void SetUp() override;

    /// Whether a copy on the stream already finds in the buffer what all queued work leaves there.
    /// Under strict simt, work on any other stream has not run by then.
    bool is_written_on_stream(const Buffer& buffer) const;

    Stream stream;
    Handle handle;
};

/// Whether the selected back end has memory that the host cannot touch, and work that outlasts its
/// calls: a card, or strict simt.
bool has_device_memory();

/// Of the selected GPU, and otherwise 1. Tests of large problems grow with it.
int multiprocessors();

/// Captured work, ready to run.
class Graph {
public:
    Graph(hipStream_t stream, const std::function<void()>& work);

    /// Launches it, and waits.
    void run() const;

private:
    hipStream_t stream_;
    Owned<hipGraphExec_t, hipGraphExecDestroy> executable_;
};

/// A huge array of the back end, of which a test sets and reads only a little.
class HugeArray {
public:
    explicit HugeArray(size_t size);

    /// Null if a card does not have the memory.
    float* data() const {
        return data_.get();
    }

    void set(int64_t index, float value) const;
    float get(int64_t index) const;

private:
    bool on_gpu_;
    std::shared_ptr<float> data_;
};

}  // namespace rukh::client
