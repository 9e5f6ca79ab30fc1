#include "matrices/matrix_file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "tests/matrices/matrix_file_fixture.hpp"

namespace rukh::client {
namespace {

std::string mtx(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix " + kind + "\n" + body;
}

std::string real_mtx(const std::string& body) {
    return mtx("coordinate real general", body);
}

/// `integers` are the sizes, the offsets and the columns.
std::string rocalution(std::vector<int32_t> integers, const std::vector<double>& values) {
    integers.insert(integers.begin(), 10602);
    std::string bytes = "#rocALUTION binary csr file\n";
    bytes.append(reinterpret_cast<const char*>(integers.data()), integers.size() * sizeof(int32_t));
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
    return bytes;
}

long peak_kib() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

TEST_F(MatrixFile, SortsColumnsAndSumsDuplicates) {
    const Matrix matrix =
        read_matrix(write("a.mtx", real_mtx("3 4 5\n3 4 1\n1 2 2\n3 1 3\n3 4 4\n1 1 0\n")));
    EXPECT_EQ(matrix.rows, 3);
    EXPECT_EQ(matrix.cols, 4);
    EXPECT_EQ(entries_of(matrix), (Entries{{0, 0, 0}, {0, 1, 2}, {2, 0, 3}, {2, 3, 5}}));
}

TEST_F(MatrixFile, ExpandsSymmetry) {
    const std::vector<std::pair<std::string, Entries>> cases = {
        {mtx("coordinate pattern symmetric", "2 2 2\n2 1\n2 2\n"),
         {{0, 1, 1}, {1, 0, 1}, {1, 1, 1}}},
        {mtx("coordinate integer symmetric", "2 2 1\n1 2 7\n"), {{0, 1, 7}, {1, 0, 7}}},
        {mtx("coordinate real skew-symmetric", "2 2 1\n2 1 7\n"), {{0, 1, -7}, {1, 0, 7}}},
        {mtx("coordinate complex hermitian", "2 2 1\n2 1 0 3\n"), {{0, 1, -3i}, {1, 0, 3i}}},
        {mtx("coordinate complex symmetric", "2 2 1\n2 1 0 3\n"), {{0, 1, 3i}, {1, 0, 3i}}},
        {mtx("array real general", "2 2\n1\n2\n0\n4\n"), {{0, 0, 1}, {1, 0, 2}, {1, 1, 4}}},
        {mtx("array real symmetric", "2 2\n0\n2\n4\n"), {{0, 1, 2}, {1, 0, 2}, {1, 1, 4}}},
        {mtx("array real skew-symmetric", "2 2\n2\n"), {{0, 1, -2}, {1, 0, 2}}},
    };
    for (const auto& [content, expected] : cases) {
        EXPECT_EQ(read("a.mtx", content), expected) << content;
    }
}

TEST_F(MatrixFile, SymmetryMayMixTheTriangles) {
    const std::vector<std::pair<std::string, Entries>> cases = {
        {mtx("coordinate real symmetric", "3 3 2\n2 1 5\n1 3 7\n"),
         {{0, 1, 5}, {0, 2, 7}, {1, 0, 5}, {2, 0, 7}}},
        {mtx("coordinate real skew-symmetric", "3 3 3\n1 3 6\n2 1 5\n1 3 1\n"),
         {{0, 1, -5}, {0, 2, 7}, {1, 0, 5}, {2, 0, -7}}},
        {mtx("coordinate complex hermitian", "3 3 3\n2 1 0 5\n2 2 1 0\n1 3 0 7\n"),
         {{0, 1, -5i}, {0, 2, 7i}, {1, 0, 5i}, {1, 1, 1}, {2, 0, -7i}}},
    };
    for (const auto& [content, expected] : cases) {
        EXPECT_EQ(read("a.mtx", content), expected) << content;
    }
}

TEST_F(MatrixFile, MatrixMarketMayBeNamedMm) {
    const std::string content = real_mtx("2 2 1\n2 1 7\n");
    EXPECT_EQ(read("a.mm", content), (Entries{{1, 0, 7}}));
    EXPECT_EQ(entries_of(read_matrix(write_gzip("a.mm.gz", content))), (Entries{{1, 0, 7}}));
}

TEST_F(MatrixFile, ReadsEmptyMatrices) {
    EXPECT_EQ(read("a.mtx", real_mtx("0 0 0\n")), Entries{});
    EXPECT_EQ(read("a.mtx", mtx("array real general", "0 9223372036854775807\n")), Entries{});
    EXPECT_EQ(read("a.smtx", "2 2 0\n0 0 0\n"), Entries{});
    EXPECT_EQ(read("a.csr", rocalution({1, 1, 0, 0, 0}, {})), Entries{});
}

TEST_F(MatrixFile, ReadsFilesAsPeopleSaveThem) {
    const std::vector<std::string> spellings = {
        "%%MatrixMarket matrix coordinate real general\r\n2 2 2\r\n1 1 1.5\r\n2 1 -20\r\n",
        "%%MatrixMarket matrix coordinate real general\r2 2 2\r1 1 1.5\r2 1 -20\r",
        "\n%matrixmarket MATRIX Coordinate REAL General \n2 2 2\n1 1 1.5\n2 1 -20\n",
        "\xEF\xBB\xBF" + real_mtx("2 2 2\n1 1 1.5\n2 1 -20"),
        real_mtx("% caf\xE9\n\n 2\t2  2 \n\n\t1\t1\t1.5 % note\n% more\n2 1 -20\n\n% end"),
        real_mtx("+2 2 2\n+1 01 +.15D+01\n2 1 -2.d1\n"),
        real_mtx("2 2 3\n1 1 15E-1\n2 1 -20.\n2 1 1e-999\n"),
    };
    for (const std::string& content : spellings) {
        EXPECT_EQ(read("A.MTX", content), (Entries{{0, 0, 1.5}, {1, 0, -20}})) << content;
    }
}

TEST_F(MatrixFile, RefusesBadMatrixMarket) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", ":1: the file is empty"},
        {"\xFF\xFE%", ":1: the file is UTF-16"},
        {{'%', 0, '%', 0}, ":1: the file is UTF-16"},
        {{0, '%', 0, '%'}, ":1: the file is UTF-16"},
        {"2 2 1\n1 1 1\n", ":1: expected the banner"},
        {"\x01\x80", ":1: expected the banner %%MatrixMarket, found '\\x01\\x80'"},
        {"%%MatrixMarket vector array real general\n", ":1: the banner's object is 'vector'"},
        {mtx("coordinate real", "1 1 0\n"), ":1: the banner's symmetry is missing"},
        {mtx("array pattern general", "1 1\n"), ":1: an array cannot"},
        {real_mtx("% only this\n"), ":1: the file ends before the size line"},
        {real_mtx("2 2\n1 1 1\n"), ":2: the line ends before the entry count"},
        {real_mtx("2 -2 0\n"), ":2: the column count '-2' is outside"},
        {real_mtx("2 2 99999999999999999999\n"), ":2: the entry count '99999999999999999999' is"},
        {real_mtx("2 2 1\r\n\r\n0 1 1\r\n"), ":4: the row index '0' is outside 1 to 2"},
        {real_mtx("2 2 1\r1 3 1\r"), ":3: the column index '3' is outside 1 to 2"},
        {real_mtx("2 2 1\n1 1.5 1\n"), ":3: the column index '1.5' is not an integer"},
        {real_mtx("2 2 2\n1 1\n2 2 1\n"), ":3: the line ends before the value"},
        {real_mtx("2 2 1\n1 1 1,5\n"), ":3: the value '1,5' is not a number; write a decimal"},
        {real_mtx("2 2 1\n1 1 +-1\n"), ":3: the value '+-1' is not a number"},
        {real_mtx("2 2 1\n1 1 1e999\n"), ":3: the value '1e999' is too large"},
        {real_mtx("2 2 1\n1 1 " + std::string(5000, '7')), ":3: '7777"},
        {real_mtx("2 2 1\n1 1 1 2\n"), ":3: unexpected '2' after the value"},
        {real_mtx("2 2 2\n1 1 1\n"), ":3: the file ends after 1 of 2 entries"},
        {real_mtx("2 2 1\n1 1 1\n2 2 1\n"), ":4: more entries than the 1"},
        {real_mtx("2 2 0\n\x1A"),
         ":3: more entries than the 0 that the header declares: found '\\x1a'"},
        {mtx("coordinate pattern general", "2 2 1\n1 1 5\n"), ":3: unexpected '5'"},
        {mtx("coordinate real symmetric", "2 3 0\n"), ":2: a matrix with symmetry is square"},
        {mtx("coordinate real symmetric", "3 3 3\n3 2 1\n1 2 1\n2 3 1\n"),
         ": both (3, 2) and its mirror image (2, 3) are listed"},
        {mtx("coordinate real skew-symmetric", "2 2 1\n1 1 1\n"), ":3: the diagonal of a skew"},
        {mtx("coordinate complex hermitian", "2 2 1\n1 1 1 1\n"), ":3: the diagonal of a Herm"},
    };
    for (const auto& [content, message] : cases) {
        expect_refused(write("a.mtx", content), message);
    }
}

TEST_F(MatrixFile, RefusesHeadersThatPromiseTooMuch) {
    const std::string beyond_file = ": the header promises more than a file of";
    const std::string many_entries = real_mtx("9 9 1000000\n1 1 1\n");
    const std::string many_cells = mtx("array real general", "4294967296 4294967296\n1\n");
    expect_refused(write("a.mtx", many_entries), ":2" + beyond_file);
    expect_refused(write_gzip("a.mtx.gz", many_entries), ":2" + beyond_file);
    expect_refused(write("a.mtx", many_cells), ":2" + beyond_file);
    expect_refused(write("a.smtx", "9223372036854775807, 1, 1\n0 1\n"), ":1" + beyond_file);
    expect_refused(write("a.csr", rocalution({INT32_MAX, 1, INT32_MAX}, {})), beyond_file);
    expect_refused(write("a.mtx", real_mtx("100000000000000 1 1\n1 1 1\n")),
                   ":2: a matrix of 100000000000000 rows and 1 entries needs");
}

TEST_F(MatrixFile, RefusesAMatrixBeyondTheJobsMemory) {
    const fs::path path = write("a.mtx", real_mtx("100000 1 0\n"));
    EXPECT_EQ(read_matrix(path).rows, 100000);
    const ScopedMemoryLimit limit(1 << 20);
    expect_refused(path, ":2: a matrix of 100000 rows and 0 entries needs");
}

// A pipe has no size to hold against its header, and gzip data only a loose bound.
TEST_F(MatrixFile, BrokenPromisesCostLittleMemory) {
    const std::string header = rocalution({1 << 25, 1, 0}, {});
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    ASSERT_EQ(::write(ends[1], header.data(), header.size()), std::ssize(header));
    close(ends[1]);
    fs::create_symlink("/dev/fd/" + std::to_string(ends[0]), folder / "a.csr");

    // Linux starts the peak again from the present size.
    std::ofstream("/proc/self/clear_refs") << 5;
    const long before = peak_kib();
    expect_refused(folder / "a.csr", ": the file ends inside the row offsets");
    expect_refused(write_gzip("a.mtx.gz", real_mtx("9 9 1\n")), ":2: the file ends after 0 of 1");
    EXPECT_LT(peak_kib() - before, 16 << 10);
    close(ends[0]);
}

TEST_F(MatrixFile, ReadsGzipAndNoticesDamage) {
    constexpr int count = 20000;  // Several buffers' worth.
    std::string content = real_mtx("1 20000 20000\n");
    Entries expected;
    for (int column = 0; column < count; ++column) {
        content += "1 " + std::to_string(column + 1) + " " + std::to_string(-column) + "\r\n";
        expected.emplace_back(0, column, -column);
    }
    const fs::path path = write_gzip("a.mtx.gz", content);
    EXPECT_EQ(entries_of(read_matrix(path)), expected);

    const auto size = fs::file_size(path);
    for (const auto kept : {size - 1, size / 2}) {
        fs::resize_file(path, kept);
        expect_refused(path, ": the gzip data is truncated");
    }
    write_gzip("a.mtx.gz", content);
    std::fstream(path).seekp(size / 8) << "damage";
    expect_refused(path, ": the gzip data is corrupt");
}

TEST_F(MatrixFile, RefusesWhatIsNotAMatrixFile) {
    fs::create_directory(folder / "folder.mtx");
    expect_refused(folder / "folder.mtx", ": cannot read: Is a directory");
    expect_refused(folder, ": cannot read: Is a directory");
    expect_refused(folder / "missing.mtx", ": cannot open: No such file");
    expect_refused(write("a.dat", real_mtx("0 0 0\n")), ": unknown format");
}

TEST_F(MatrixFile, ReadsSmtx) {
    const Entries expected = {{0, 0, 1}, {0, 3, 1}, {2, 1, 1}};
    EXPECT_EQ(read("a.smtx", "3, 4, 3\n0 2 2 3 \n3 0 1 \n"), expected);
    EXPECT_EQ(read("a.smtx", "% comment\r\n3 4 3\r\n0\t2\r\n2 3 0\r\n3 1"), expected);
}

TEST_F(MatrixFile, RefusesBadSmtx) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"2, 2\n0 1 2\n0 1\n", ":1: the line ends before the entry count"},
        {"2, 2, 2\n1 2 2\n0 1\n", ":2: the first row offset is 1, not 0"},
        {"3, 2, 2\n0 2 1 2\n0 1\n", ":2: the row offset '1' is outside 2 to 2"},
        {"2, 2, 2\n0 1 1\n0 1\n", ":2: the last row offset is 1"},
        {"2, 2, 2\n0 1 2\n0 2\n", ":3: the column index '2' is outside 0 to 1"},
        {"2, 2, 2\n0 1 2\n0\n", ":3: the file ends before the last column index"},
        {"2, 2, 2\n0 1 2\n0 1\n0.5 0.5\n", ":4: unexpected '0.5'"},
    };
    for (const auto& [content, message] : cases) {
        expect_refused(write("a.smtx", content), message);
    }
}

TEST_F(MatrixFile, ReadsRealAndComplexRocalution) {
    const std::vector<int32_t> pattern = {2, 3, 2, 0, 0, 2, 2, 0};
    EXPECT_EQ(read("a.csr", rocalution(pattern, {5, 6})), (Entries{{1, 0, 6}, {1, 2, 5}}));
    EXPECT_EQ(read("a.csr", rocalution(pattern, {5, 6, 7, 8})),
              (Entries{{1, 0, 7.0 + 8i}, {1, 2, 5.0 + 6i}}));
}

TEST_F(MatrixFile, ReadsRocalutionOfManyPieces) {
    constexpr int count = 40000;
    std::vector<int32_t> integers = {1, count, count, 0, count};
    Entries expected;
    for (int column = 0; column < count; ++column) {
        integers.push_back(column);
        expected.emplace_back(0, column, 2);
    }
    EXPECT_EQ(read("a.csr", rocalution(integers, std::vector<double>(count, 2))), expected);
}

TEST_F(MatrixFile, RefusesBadRocalution) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {real_mtx("0 0 0\n"), ": the first line is not"},
        {rocalution({2, 2}, {}), ": the file ends inside the header"},
        {rocalution({2, -2, 0}, {}), ": negative size"},
        {rocalution({2, 2, 2, 0, 1}, {}), ": the file ends inside the row offsets"},
        {rocalution({2, 2, 2, 1, 2, 3, 1, 2}, {1, 1}), ": the row offsets run from 1 to 3"},
        {rocalution({2, 2, 2, 0, 3, 2, 0, 1}, {1, 1}), ": row offset 2 is below"},
        {rocalution({2, 2, 2, 0, 1, 2, 0, 2}, {1, 1}), ": the column index 2 of entry 1"},
        {rocalution({2, 2, 2, 0, 1, 2, -1, 0}, {1, 1}), ": the column index -1 of entry 0"},
        {rocalution({2, 2, 2, 0, 1, 2, 0, 1}, {1, 1, 1}), ": the values take 24 bytes"},
        {rocalution({1, 1, 1, 0, 1, 0}, {1, 1, 1}), ": unexpected data after the values"},
    };
    for (const auto& [content, message] : cases) {
        expect_refused(write("a.csr", content), message);
    }
}

class SharedMatrixFile : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(samples) || !fs::exists(matrices)) {
            GTEST_SKIP() << "no sample matrices in " << RUKH_SHARED_DIR;
        }
    }

    const fs::path samples = fs::path(RUKH_SHARED_DIR) / "matrix-market";
    const fs::path matrices = fs::path(RUKH_SHARED_DIR) / "matrices";
};

TEST_F(SharedMatrixFile, ValidFilesGiveScipysSums) {
    struct Sample {
        std::string name;
        std::array<int64_t, 3> rows_cols_nnz;
        Complex sum;
        Complex sum_weighted_by_row;
    };
    const std::vector<Sample> cases = {
        {"nist_ex1", {5, 5, 8}, 33.335, 103.325},
        {"nist_ex1_freeformat", {5, 5, 8}, 33.335, 103.325},
        {"nist_ex1_more_freeformat", {5, 5, 8}, 33.335, 103.325},
        {"windows_lineendings_nist_ex1_more_freeformat", {5, 5, 8}, 33.335, 103.325},
        {"row_3by4", {3, 4, 4}, 10, 10},
        {"eye3_pattern", {3, 3, 3}, 3, 6},
        {"coordinate_symmetric_row", {3, 3, 5}, 90, 230},
        {"coordinate_pattern_symmetric_row", {3, 3, 4}, 4, 9},
        {"coordinate_skew_symmetric_row", {3, 3, 4}, 0, 40},
        {"coordinate_hermitian_row", {3, 3, 5}, 90, 230.0 + 4i},
        {"coordinate_symmetric_row_general_dup", {3, 3, 5}, 120, 320},
        {"coordinate_hermitian_row_general_zero", {3, 3, 5}, 90, 230.0 + 4i},
        {"2col_array", {3, 2, 6}, 96, 196},
        {"array_symmetric", {3, 3, 9}, 204, 432},
        {"array_skew-symmetric", {3, 3, 6}, 0, 132},
        {"array_hermitian", {3, 3, 9}, 204, 432.0 + 4i},
    };
    for (const Sample& sample : cases) {
        SCOPED_TRACE(sample.name);
        const Matrix matrix = read_matrix(samples / (sample.name + ".mtx"));
        Complex sum;
        Complex weighted;
        for (const auto& [row, column, value] : entries_of(matrix)) {
            sum += value;
            weighted += (row + 1.0) * value;
        }
        EXPECT_EQ((std::array{matrix.rows, matrix.cols, matrix.nnz()}), sample.rows_cols_nnz);
        EXPECT_LT(std::abs(sum - sample.sum), 1e-10);
        EXPECT_LT(std::abs(weighted - sample.sum_weighted_by_row), 1e-10);
    }
}

TEST_F(SharedMatrixFile, InvalidFilesNameLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"bad_banner", ":1: expected the banner"},
        {"bad_field", ":1: the banner's field is '____'"},
        {"bad_value", ":3: the value 'not_a_double' is not a number"},
        {"dimensions_out_of_range_1", ":3: the row count '-3' is outside"},
        {"indices_out_of_range_1", ":5: the row index '5000' is outside 1 to 7"},
        {"indices_out_of_range_4", ":6: the column index '0' is outside 1 to 7"},
        {"matrix_coord_too_long", ":7: more entries than the 3"},
        {"truncated_header_1", ":1: the file ends before the size line"},
        {"truncated_line_1", ":5: the file ends before the value"},
    };
    for (const auto& [name, message] : cases) {
        expect_refused(samples / ("invalid_" + name + ".mtx"), message);
    }
}

TEST_F(SharedMatrixFile, PublishedMatricesHaveTheirSizes) {
    EXPECT_EQ(read_matrix(matrices / "citeseer.mtx.gz").nnz(), 9228);
    EXPECT_EQ(read_matrix(matrices / "mhd1280a.mtx.gz").nnz(), 47906);
    EXPECT_EQ(entries_of(read_matrix(matrices / "dlmc-transformer-mag70-attn-q.smtx")),
              entries_of(read_matrix(matrices / "dlmc-transformer-mag70-attn-q.mtx.gz")));
}

}  // namespace
}  // namespace rukh::client
