#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#include <fstream>
#include <tuple>

#include "matrices/matrix_file.hpp"

namespace rukh::client {

namespace fs = std::filesystem;
using namespace std::complex_literals;
using Complex = std::complex<double>;
using Entries = std::vector<std::tuple<int64_t, int64_t, Complex>>;

inline Entries entries_of(const Matrix& matrix) {
    Entries entries;
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t p = matrix.offsets[row]; p < matrix.offsets[row + 1]; ++p) {
            entries.emplace_back(row, matrix.columns[p], matrix.values[p]);
        }
    }
    return entries;
}

/// Expects a message that starts with the path and goes on with `rest`.
inline void expect_refused(const fs::path& path, const std::string& rest) {
    const std::string expected = path.string() + rest;
    try {
        read_matrix(path);
        ADD_FAILURE() << "accepted; expected " << expected;
    } catch (const std::runtime_error& error) {
        EXPECT_EQ(std::string(error.what()).substr(0, expected.size()), expected);
    }
}

/// The readers keep to the limit of `ulimit -m`, which Linux does not enforce.
class ScopedMemoryLimit {
public:
    explicit ScopedMemoryLimit(rlim_t bytes) {
        EXPECT_EQ(getrlimit(RLIMIT_RSS, &usual_), 0);
        const rlimit small{bytes, usual_.rlim_max};
        EXPECT_EQ(setrlimit(RLIMIT_RSS, &small), 0);
    }

    ~ScopedMemoryLimit() {
        setrlimit(RLIMIT_RSS, &usual_);
    }

private:
    rlimit usual_{};
};

class MatrixFile : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directories(folder);
    }

    void TearDown() override {
        fs::remove_all(folder);
    }

    fs::path write(const std::string& name, const std::string& content) const {
        std::ofstream(folder / name, std::ios::binary) << content;
        return folder / name;
    }

    fs::path write_gzip(const std::string& name, const std::string& content) const {
        gzFile file = gzopen((folder / name).c_str(), "wb");
        gzfwrite(content.data(), 1, content.size(), file);
        gzclose(file);
        return folder / name;
    }

    Entries read(const std::string& name, const std::string& content) const {
        return entries_of(read_matrix(write(name, content)));
    }

    const fs::path folder = fs::path(testing::TempDir()) / ("rukh-" + std::to_string(getpid()));
};

}  // namespace rukh::client
