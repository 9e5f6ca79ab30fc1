// Gives any bytes to each reader of matrix files, which must return a sound matrix or name a cause.
#include <sys/mman.h>
#include <sys/resource.h>
#include <zlib.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>

#include "matrices/matrix_file.hpp"
#include "tests/fuzz/require.hpp"
#include "tests/matrices/zip_writer.hpp"

namespace rukh::fuzz {
namespace {

using client::Matrix;
using Reader = Matrix (*)(const std::filesystem::path&);

class MemoryFile {
public:
    /// zlib's mode "wT" writes the bytes as they are.
    void write(std::string_view bytes, const char* mode) const {
        gzFile file = gzopen(path.c_str(), mode);
        require(file != nullptr, "the file opens");
        gzfwrite(bytes.data(), 1, bytes.size(), file);
        require(gzclose(file) == Z_OK, "the file is written");
    }

    const std::string path = "/proc/self/fd/" + std::to_string(memfd_create("matrix", 0));
};

void check_sound(const Matrix& matrix) {
    const auto& offsets = matrix.offsets;
    require(matrix.rows >= 0 && matrix.cols >= 0, "no size is negative");
    require(std::ssize(offsets) == matrix.rows + 1, "each row has an offset");
    require(std::ssize(matrix.values) == matrix.nnz(), "each entry has a value");
    require(offsets.front() == 0 && offsets.back() == matrix.nnz(), "the offsets span the entries");
    require(std::is_sorted(offsets.begin(), offsets.end()), "the offsets ascend");
    for (int64_t row = 0; row < matrix.rows; ++row) {
        int64_t previous = -1;
        for (int64_t p = offsets[row]; p < offsets[row + 1]; ++p) {
            const int64_t column = matrix.columns[p];
            require(previous < column && column < matrix.cols, "the columns ascend, in range");
            previous = column;
        }
    }
}

void check_message(const std::string& message, const std::string& path) {
    const auto is_printable = [](unsigned char c) {
        return std::isprint(c) != 0;
    };
    require(message.starts_with(path + ":"), "the message names the file", message.c_str());
    require(std::all_of(message.begin(), message.end(), is_printable),
            "the message is one printable line", message.c_str());
}

/// Any other exception than a refusal ends the run.
std::optional<Matrix> try_to_read(Reader read, const MemoryFile& file) {
    try {
        Matrix matrix = read(file.path);
        check_sound(matrix);
        return matrix;
    } catch (const std::runtime_error& error) {
        check_message(error.what(), file.path);
        return std::nullopt;
    }
}

/// Values are compared by their bits, since they may be NaN.
bool are_same(const Matrix& a, const Matrix& b) {
    if (a.cols != b.cols || a.offsets != b.offsets || a.columns != b.columns) {
        return false;
    }
    const size_t bytes = a.values.size() * sizeof a.values[0];
    return bytes == 0 || std::memcmp(a.values.data(), b.values.data(), bytes) == 0;
}

/// Takes "@@NAME@@CONTENT" for each member.
client::ZipMembers split_into_members(std::string_view bytes) {
    const auto take_part = [&bytes] {
        bytes.remove_prefix(std::min<size_t>(2, bytes.size()));
        const std::string part(bytes.substr(0, bytes.find("@@")));
        bytes.remove_prefix(part.size());
        return part;
    };
    client::ZipMembers members;
    while (!bytes.empty()) {
        const std::string name = take_part();
        members[name] = take_part();
    }
    return members;
}

// A changed archive seldom passes its checksums, so arrays may also come loose and be zipped here.
void check_npz(std::string_view bytes) {
    static const MemoryFile file;
    if (bytes.starts_with("@@")) {
        file.write(client::zip_archive(split_into_members(bytes)), "wT");
    } else {
        file.write(bytes, "wT");
    }
    try_to_read(client::read_npz, file);
}

void check_readers(std::string_view bytes) {
    static const MemoryFile plain;
    static const MemoryFile gzipped;
    const bool is_gzip = bytes.starts_with("\x1F\x8B");
    plain.write(bytes, "wT");
    for (const Reader read :
         {client::read_matrix_market, client::read_smtx, client::read_rocalution,
          client::read_harwell_boeing, client::read_edge_list}) {
        const std::optional<Matrix> matrix = try_to_read(read, plain);
        // Compressing is slow, so it is spared most of the files that were refused.
        if (!is_gzip && (matrix || bytes.size() % 8 == 0)) {
            gzipped.write(bytes, "w1");
            const std::optional<Matrix> again = try_to_read(read, gzipped);
            require(matrix ? again && are_same(*matrix, *again) : !again, "gzip changes nothing");
        }
    }
}

}  // namespace
}  // namespace rukh::fuzz

// The readers refuse a matrix beyond this limit, which Linux does not enforce. So no file may cause
// a large allocation, and libFuzzer reports any.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const rlimit resident{1 << 18, 1 << 18};
    rukh::fuzz::require(setrlimit(RLIMIT_RSS, &resident) == 0, "the limit is set");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    rukh::fuzz::check_readers(bytes);
    rukh::fuzz::check_npz(bytes);
    return 0;
}
