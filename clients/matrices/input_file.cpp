#include "matrices/input_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "matrices/memory_limit.hpp"

namespace rukh::client {

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(gzopen(path_.c_str(), "rb"), gzclose) {
    if (!file_) {
        throw_error(fmt::format("cannot open: {}", std::strerror(errno)));
    }
}

size_t InputFile::read(void* destination, size_t size) {
    const size_t count = gzfread(destination, 1, size, file_.get());
    int status = Z_OK;
    gzerror(file_.get(), &status);
    switch (status) {
    case Z_OK:
        return count;
    case Z_ERRNO:
        throw_error(fmt::format("cannot read: {}", std::strerror(errno)));
    case Z_BUF_ERROR:
        throw_error("the gzip data is truncated");
    default:
        throw_error("the gzip data is corrupt");
    }
}

void InputFile::check_promise(double least_file_bytes, double rows, double nnz, int64_t line) {
    std::error_code has_no_size;  // A pipe.
    const auto size = std::filesystem::file_size(path_, has_no_size);
    if (!has_no_size && least_file_bytes > size * (is_compressed() ? kBestDeflateRatio : 1)) {
        fail(fmt::format("the header promises more than a file of {} bytes can hold", size), line);
    }
    try {
        require_matrix_memory(rows, nnz);
    } catch (const std::length_error& error) {
        fail(error.what(), line);
    }
}

void InputFile::fail(std::string_view cause, int64_t line) {
    // Corrupt gzip data decodes to nonsense long before the checksum is reached. Reading on for a
    // moment finds that true cause.
    if (is_compressed()) {
        constexpr int kMaxPieces = 2048;
        std::vector<char> piece(16 << 10);
        int pieces = 0;
        while (pieces < kMaxPieces && read(piece.data(), piece.size()) > 0) {
            ++pieces;
        }
    }
    throw_error(cause, line);
}

void InputFile::throw_error(std::string_view cause, int64_t line) const {
    const std::string place = line > 0 ? fmt::format(":{}", line) : "";
    throw std::runtime_error(fmt::format("{}{}: {}", path_.string(), place, cause));
}

bool InputFile::is_compressed() const {
    return gzdirect(file_.get()) == 0;
}

}  // namespace rukh::client
