#pragma once

#include <zlib.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

namespace rukh::client {

/// No gzip or zip data grows by more than this factor.
constexpr double kBestDeflateRatio = 1032;

/// The bytes of a file, decompressed if it is gzip. Every error names the file.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);

    const std::filesystem::path& path() const {
        return path_;
    }

    /// Returns how many bytes were read: fewer than `size` only at the end of the file.
    size_t read(void* destination, size_t size);

    /// Refuses a header whose matrix cannot fit in this file or in memory.
    void check_promise(double least_file_bytes, double rows, double nnz, int64_t line = 0);

    /// Throws "path:line: cause", or "path: cause" for line 0.
    [[noreturn]] void fail(std::string_view cause, int64_t line = 0);

private:
    [[noreturn]] void throw_error(std::string_view cause, int64_t line = 0) const;
    bool is_compressed() const;

    std::filesystem::path path_;
    std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
};

}  // namespace rukh::client
