#include "matrices/zip_member.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace rukh::client {
namespace {

constexpr std::string_view kCorruptZip = "the zip data is corrupt";

std::unique_ptr<zip_t, void (*)(zip_t*)> open_zip(InputFile& archive) {
    if (!std::filesystem::is_regular_file(archive.path())) {
        archive.fail(
            "cannot read: a zip archive must be a regular file, not a pipe or a directory");
    }
    int error = 0;
    zip_t* zip = zip_open(archive.path().c_str(), ZIP_RDONLY, &error);
    if (zip == nullptr) {
        archive.fail(error == ZIP_ER_INCONS ? kCorruptZip
                                            : "the file is not a zip archive, or is truncated");
    }
    return {zip, zip_discard};
}

}  // namespace

bool ZipMember::exists(InputFile& archive, const std::string& name) {
    return zip_name_locate(open_zip(archive).get(), name.c_str(), 0) >= 0;
}

ZipMember::ZipMember(InputFile& archive, std::string name)
    : archive_(archive), name_(std::move(name)), zip_(open_zip(archive)) {
    zip_stat_t info{};
    if (zip_stat(zip_.get(), name_.c_str(), 0, &info) != 0) {
        archive.fail(fmt::format("the archive has no {}", name_));
    }
    const bool is_deflated = info.comp_method == ZIP_CM_DEFLATE;
    if (info.encryption_method != ZIP_EM_NONE ||
        (!is_deflated && info.comp_method != ZIP_CM_STORE)) {
        throw_error("it is encrypted, or compressed by another method than deflate");
    }
    unread_ = info.size;
    archive.check_promise(unread_ / (is_deflated ? kBestDeflateRatio : 1), 0, 0);
    file_.reset(zip_fopen_index(zip_.get(), info.index, 0));
    if (!file_) {
        throw_error(kCorruptZip);
    }
}

void ZipMember::read(void* destination, size_t size) {
    if (size > unread_) {
        throw_error("it ends too early");
    }
    if (size == 0) {
        return;
    }
    if (zip_fread(file_.get(), destination, size) != static_cast<int64_t>(size)) {
        throw_error(kCorruptZip);
    }
    unread_ -= size;
    // libzip compares the checksum when a read finds the end.
    if (char beyond = 0; unread_ == 0 && zip_fread(file_.get(), &beyond, 1) != 0) {
        throw_error(kCorruptZip);
    }
}

void ZipMember::fail(std::string_view cause) {
    // As with gzip, reading on for a moment may find that the true cause is damage.
    constexpr int kMaxPieces = 2048;
    std::vector<char> piece(16 << 10);
    for (int pieces = 0; pieces < kMaxPieces && unread_ > 0; ++pieces) {
        read(piece.data(), std::min<uint64_t>(piece.size(), unread_));
    }
    throw_error(cause);
}

void ZipMember::throw_error(std::string_view cause) {
    archive_.fail(fmt::format("{}: {}", name_, cause));
}

}  // namespace rukh::client
