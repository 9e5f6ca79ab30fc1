#pragma once

#include <complex>
#include <vector>

#include "matrices/zip_member.hpp"

namespace rukh::client {

/// One NumPy array of an .npz file. Its elements are read once, in the order of the file.
class NpyArray {
public:
    /// Reads only the header, and refuses an array of another number of dimensions.
    NpyArray(InputFile& archive, const std::string& name, size_t dimensions);

    const std::vector<int64_t>& shape() const {
        return shape_;
    }
    int64_t size() const {
        return size_;
    }
    void require_shape(const std::vector<int64_t>& expected);

    /// The index of the next element along an axis.
    int64_t index(size_t axis) const;

    int64_t integer(std::string_view what, int64_t least, int64_t most);
    std::complex<double> number();
    std::string text();

    [[noreturn]] void fail(std::string_view cause);

private:
    std::string read_header();
    std::string_view header_value(std::string_view header, std::string_view key, char opening,
                                  char closing);
    void parse_dtype(std::string_view dtype);
    void parse_shape(std::string_view tuple);
    char* next_element();
    int64_t to_signed(const char* bytes) const;
    uint64_t to_unsigned(const char* bytes) const;
    double to_real(char* bytes, size_t size) const;

    ZipMember member_;
    std::string dtype_;
    char kind_ = 0;
    size_t element_bytes_ = 0;
    bool is_big_endian_ = false;
    bool is_column_major_ = false;
    std::vector<int64_t> shape_;
    int64_t size_ = 0;
    int64_t elements_read_ = 0;
    std::vector<char> buffer_;
    size_t position_ = 0;
};

}  // namespace rukh::client
