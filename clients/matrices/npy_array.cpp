#include "matrices/npy_array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "matrices/text_reader.hpp"

namespace rukh::client {
namespace {

// NumPy's long double is the C type of whichever machine reads it.
static_assert(sizeof(long double) == 16 && std::endian::native == std::endian::little);

constexpr std::array<std::string_view, 18> kDtypes = {"b1",  "i1", "i2",  "i4",  "i8", "u1",
                                                      "u2",  "u4", "u8",  "f2",  "f4", "f8",
                                                      "f16", "c8", "c16", "c32", "S3", "U3"};

template <class Real>
double real_at(const char* bytes) {
    Real value;
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<double>(value);
}

double half_at(const char* bytes) {
    uint16_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    const double sign = (bits >> 15) != 0 ? -1 : 1;
    if (exponent == 31) {
        return sign * (fraction == 0 ? INFINITY : NAN);
    }
    return sign *
           (exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25));
}

std::string shape_text(const std::vector<int64_t>& shape) {
    std::string text;
    for (const int64_t length : shape) {
        text += fmt::format("{}{}", text.empty() ? "" : ", ", length);
    }
    return text;
}

}  // namespace

NpyArray::NpyArray(InputFile& archive, const std::string& name, size_t dimensions)
    : member_(archive, name + ".npy") {
    const std::string header = read_header();
    parse_dtype(header_value(header, "descr", '\'', '\''));
    parse_shape(header_value(header, "shape", '(', ')'));
    is_column_major_ = header.find("'fortran_order': True") != std::string::npos;
    if (shape_.size() != dimensions) {
        fail(fmt::format("it has {} dimensions, not {}", shape_.size(), dimensions));
    }

    double size = 1;
    for (const int64_t length : shape_) {
        size *= length;
    }
    if (size * element_bytes_ != static_cast<double>(member_.unread())) {
        fail(fmt::format("its header promises {:.15g} bytes, but it has {}", size * element_bytes_,
                         member_.unread()));
    }
    size_ = static_cast<int64_t>(size);
}

std::string NpyArray::read_header() {
    std::string start(8, ' ');
    member_.read(start.data(), start.size());
    const char version = start[6];
    if (!start.starts_with("\x93NUMPY") || version < 1 || version > 3) {
        fail("it is not a NumPy array of version 1, 2 or 3");
    }
    uint32_t length = 0;
    member_.read(&length, version == 1 ? 2 : 4);
    if (length > UINT16_MAX) {
        fail(fmt::format("its header of {} bytes is too long", length));
    }
    std::string header(length, ' ');
    member_.read(header.data(), length);
    return header;
}

/// The header is a Python dictionary: {'descr': '<f8', 'fortran_order': False, 'shape': (3,), }.
std::string_view NpyArray::header_value(std::string_view header, std::string_view key, char opening,
                                        char closing) {
    const std::string lead = fmt::format("'{}': {}", key, opening);
    if (const size_t start = header.find(lead); start != std::string_view::npos) {
        header.remove_prefix(start + lead.size());
        if (const size_t end = header.find(closing); end != std::string_view::npos) {
            return header.substr(0, end);
        }
    }
    fail(fmt::format("its header has no plain '{}'", key));
}

void NpyArray::parse_dtype(std::string_view dtype) {
    dtype_ = dtype;
    is_big_endian_ = dtype.starts_with('>');
    if (dtype.find_first_of("<>|=") == 0) {
        dtype.remove_prefix(1);
    }
    if (std::find(kDtypes.begin(), kDtypes.end(), dtype) == kDtypes.end()) {
        fail(fmt::format("the dtype {} is not read", quote(dtype_)));
    }
    kind_ = dtype.front();
    element_bytes_ = std::stoul(std::string(dtype.substr(1))) * (kind_ == 'U' ? 4 : 1);
}

void NpyArray::parse_shape(std::string_view tuple) {
    std::string spaced(tuple);
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    std::erase(spaced, 'L');  // Python 2 writes (3L, 4L).
    std::vector<std::string_view> words;
    split_at_blanks(spaced, words);
    for (const std::string_view word : words) {
        int64_t length = -1;
        const char* end = std::from_chars(word.data(), word.data() + word.size(), length).ptr;
        if (length < 0 || end != word.data() + word.size()) {
            fail(fmt::format("the shape {} is not a list of sizes", quote(tuple)));
        }
        shape_.push_back(length);
    }
}

void NpyArray::require_shape(const std::vector<int64_t>& expected) {
    if (shape_ != expected) {
        fail(fmt::format("its shape is ({}), but the other arrays need ({})", shape_text(shape_),
                         shape_text(expected)));
    }
}

int64_t NpyArray::index(size_t axis) const {
    int64_t stride = 1;
    for (size_t other = 0; other < shape_.size(); ++other) {
        if (is_column_major_ ? other < axis : other > axis) {
            stride *= shape_[other];
        }
    }
    return elements_read_ / stride % shape_[axis];
}

char* NpyArray::next_element() {
    if (position_ == buffer_.size()) {
        constexpr uint64_t kElementsPerPiece = 4096;
        buffer_.resize(std::min<uint64_t>(member_.unread(), kElementsPerPiece * element_bytes_));
        member_.read(buffer_.data(), buffer_.size());
        position_ = 0;
    }
    char* element = &buffer_.at(position_);
    position_ += element_bytes_;
    ++elements_read_;
    return element;
}

uint64_t NpyArray::to_unsigned(const char* bytes) const {
    uint64_t value = 0;
    for (size_t i = 0; i < element_bytes_; ++i) {
        const unsigned char byte = bytes[is_big_endian_ ? i : element_bytes_ - 1 - i];
        value = value << 8 | byte;
    }
    return value;
}

int64_t NpyArray::to_signed(const char* bytes) const {
    const size_t spare_bits = 64 - 8 * element_bytes_;
    return static_cast<int64_t>(to_unsigned(bytes) << spare_bits) >> spare_bits;
}

double NpyArray::to_real(char* bytes, size_t size) const {
    if (is_big_endian_) {
        std::reverse(bytes, bytes + size);
    }
    switch (size) {
    case 2:
        return half_at(bytes);
    case sizeof(float):
        return real_at<float>(bytes);
    case sizeof(double):
        return real_at<double>(bytes);
    default:
        return real_at<long double>(bytes);
    }
}

int64_t NpyArray::integer(std::string_view what, int64_t least, int64_t most) {
    if (kind_ != 'i' && kind_ != 'u') {
        fail(fmt::format("the dtype {} is not an integer", quote(dtype_)));
    }
    const char* bytes = next_element();
    const int64_t value =
        kind_ == 'i' ? to_signed(bytes) : std::min<uint64_t>(to_unsigned(bytes), INT64_MAX);
    if (value < least || value > most) {
        fail(fmt::format("the {} {} at position {} is outside {} to {}", what, value,
                         elements_read_ - 1, least, most));
    }
    return value;
}

std::complex<double> NpyArray::number() {
    char* bytes = next_element();
    const size_t part = element_bytes_ / 2;
    switch (kind_) {
    case 'b':
    case 'u':
        return static_cast<double>(to_unsigned(bytes));
    case 'i':
        return static_cast<double>(to_signed(bytes));
    case 'f':
        return to_real(bytes, element_bytes_);
    case 'c':
        return {to_real(bytes, part), to_real(bytes + part, part)};
    default:
        fail(fmt::format("the dtype {} is not a number", quote(dtype_)));
    }
}

std::string NpyArray::text() {
    std::string text(next_element(), element_bytes_);
    std::erase(text, '\0');  // Turns UTF-32 into ASCII.
    return text;
}

void NpyArray::fail(std::string_view cause) {
    member_.fail(cause);
}

}  // namespace rukh::client
