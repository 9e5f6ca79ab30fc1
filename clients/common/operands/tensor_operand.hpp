// A tensor of any type and layout: a copy on the host, one in the back end's memory, a descriptor.
// Whatever lies between its elements is NaN, so that reading it shows in the result.
#pragma once

#include <functional>
#include <string>

#include "common/operands/operands.hpp"
#include "reference/base/tensor.hpp"

namespace rukh::client {

using reference::Shape;

/// How elements lie in memory; by default contiguous and row-major. Axes are counted from the last,
/// which is 0, so that one layout serves every rank.
struct TensorLayout {
    /// The innermost axes, from the inside out. {1} makes matrices column-major.
    std::vector<size_t> order{};
    int64_t step = 1;  ///< The stride of the innermost axis.
    /// Added to the strides of the other axes, from the inside out.
    std::vector<int64_t> padding{};
    unsigned repeated = 0;  ///< Inputs only: bit a gives axis a the stride 0.
    int64_t offset = 0;     ///< Elements from an aligned address to the first one.
};

Shape strides_of(const Shape& shape, const TensorLayout& layout);

/// As in `[2, 3]`.
std::string to_string(const Shape& shape);

/// The first wrong value, in words.
using Error = std::optional<std::string>;

/// Compares an output with the reference, element by element.
class Verdict {
public:
    /// `before` is what `device` held before the call.
    Verdict(std::string name, const Values& before, const Buffer& device);

    void expect(int64_t position, const reference::Wanted& wanted);

    /// Also finds writes to places of which nothing was expected.
    Error error() const;

private:
    std::string name_;
    const Values& before_;
    Values actual_;
    Error error_;
};

class TensorOperand {
public:
    /// Without a seed, all is NaN. Otherwise floats are random as in DenseOperand, and integers
    /// have every magnitude but 0.
    TensorOperand(rocsparse_datatype type, const Shape& shape, const TensorLayout& layout = {},
                  std::optional<uint64_t> seed = {});

    /// Sets the elements in row-major order to the values of `cycle`, over and over, and uploads.
    void fill(const Values& cycle);
    void upload();
    Values download() const;

    /// A new descriptor on the same memory.
    DenseDescr describe() const;
    std::byte* first_element() const;

    /// Compares each element i in the back end's memory with wanted(i).
    Error find_error(const std::string& name,
                     const std::function<reference::Wanted(int64_t)>& wanted) const;

    int64_t count() const {
        return reference::count_of(host.shape);
    }

    reference::Tensor host;
    Buffer device;
    DenseDescr descr;

private:
    void set_elements(const Values& cycle);
};

}  // namespace rukh::client
