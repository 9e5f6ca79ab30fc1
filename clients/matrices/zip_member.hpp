#pragma once

#include <zip.h>

#include <string>

#include "matrices/input_file.hpp"

namespace rukh::client {

/// The bytes of one file in a zip archive. Several members may be read side by side.
class ZipMember {
public:
    static bool exists(InputFile& archive, const std::string& name);

    ZipMember(InputFile& archive, std::string name);

    /// The bytes that are left, going by the archive's directory.
    uint64_t unread() const {
        return unread_;
    }

    /// Reads exactly `size` bytes, and checks the checksum with the last of the member.
    void read(void* destination, size_t size);

    /// Throws "archive: member: cause".
    [[noreturn]] void fail(std::string_view cause);

private:
    [[noreturn]] void throw_error(std::string_view cause);

    InputFile& archive_;
    std::string name_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_{nullptr, zip_fclose};
    uint64_t unread_ = 0;
};

}  // namespace rukh::client
