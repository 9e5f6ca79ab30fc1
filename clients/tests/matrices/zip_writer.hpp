#pragma once

#include <zlib.h>

#include <cstdint>
#include <map>
#include <string>

namespace rukh::client {

/// Names and contents.
using ZipMembers = std::map<std::string, std::string>;

enum class ZipMethod { store = 0, deflate = 8, bzip2 = 12 };

/// Little-endian fields of the given sizes.
inline std::string zip_fields(std::initializer_list<std::pair<uint64_t, int>> values_and_sizes) {
    std::string bytes;
    for (const auto& [value, size] : values_and_sizes) {
        bytes.append(reinterpret_cast<const char*>(&value), size);
    }
    return bytes;
}

/// zlib's stream, less its header of two bytes and its checksum of four.
inline std::string deflated(const std::string& content) {
    uLongf size = compressBound(content.size());
    std::string stream(size, ' ');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size,
             reinterpret_cast<const Bytef*>(content.data()), content.size());
    return stream.substr(2, size - 6);
}

/// Writes zip64 sizes, as NumPy does past 2 GiB. Each size is overstated by `exaggeration`.
inline std::string zip_archive(const ZipMembers& members, ZipMethod method = ZipMethod::store,
                               uint64_t exaggeration = 0) {
    std::string archive;
    std::string directory;
    for (const auto& [name, content] : members) {
        const std::string data = method == ZipMethod::deflate ? deflated(content) : content;
        const uLong crc = crc32(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
        // Version, flags, method, time, checksum, both sizes elsewhere, name and extra lengths.
        const std::string header = zip_fields({{45, 2},
                                               {0, 2},
                                               {static_cast<int>(method), 2},
                                               {0, 4},
                                               {crc, 4},
                                               {UINT64_MAX, 8},
                                               {name.size(), 2},
                                               {20, 2}});
        const std::string name_and_sizes =
            name +
            zip_fields({{1, 2}, {16, 2}, {content.size() + exaggeration, 8}, {data.size(), 8}});

        directory.append("PK\1\2").append(zip_fields({{45, 2}})).append(header);
        directory.append(zip_fields({{0, 2}, {0, 8}, {archive.size(), 4}})).append(name_and_sizes);
        archive.append("PK\3\4").append(header).append(name_and_sizes).append(data);
    }
    const std::string end = zip_fields({{0, 4},
                                        {members.size(), 2},
                                        {members.size(), 2},
                                        {directory.size(), 4},
                                        {archive.size(), 4},
                                        {0, 2}});
    return archive + directory + "PK\5\6" + end;
}

}  // namespace rukh::client
