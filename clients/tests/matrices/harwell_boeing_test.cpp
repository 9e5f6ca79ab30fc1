#include "tests/matrices/matrix_file_fixture.hpp"

namespace rukh::client {
namespace {

using HarwellBoeing = MatrixFile;

std::string hb(const std::string& type_and_sizes, const std::string& formats,
               const std::string& body) {
    return "A title\n3 1 1 1\n" + type_and_sizes + "\n" + formats + "\n" + body;
}

/// A column of two values.
std::string column_of(const std::string& format, const std::string& values) {
    return hb("RRA 2 1 2 0", "(2I2) (2I2) " + format, " 1 3\n 1 2\n" + values);
}

TEST_F(HarwellBoeing, ReadsEveryType) {
    const std::string lower = " 1 2 2\n 2\n";
    const std::vector<std::tuple<std::string, std::string, Entries>> cases = {
        {"RUA", " 7.0\n", {{1, 0, 7}}},
        {"RSA", " 7.0\n", {{0, 1, 7}, {1, 0, 7}}},
        {"rza", " 7.0\n", {{0, 1, -7}, {1, 0, 7}}},
        {"CUA", " 1.0 3.0\n", {{1, 0, 1.0 + 3i}}},
        {"CSA", " 0.0 3.0\n", {{0, 1, 3i}, {1, 0, 3i}}},
        {"CHA", " 0.0 3.0\n", {{0, 1, -3i}, {1, 0, 3i}}},
        {"PSA", "", {{0, 1, 1}, {1, 0, 1}}},
        {"qua", "", {{1, 0, 1}}},
    };
    for (const auto& [type, values, expected] : cases) {
        const std::string content = hb(type + " 2 2 1 0", "(3I2) (3I2) (2F4.1)", lower + values);
        EXPECT_EQ(read("a." + type, content), expected) << type;
    }
    EXPECT_EQ(read("a.rb", hb("iua 2 2 1", "(3i2) (3i2) (3i3)", lower + "-12\n")),
              (Entries{{1, 0, -12}}));
    EXPECT_EQ(read("a.hb", hb("RUA 2 2 0 0", "(3I2) (3I2) (2F4.1)", " 1 1 1\n")), Entries{});
}

TEST_F(HarwellBoeing, ReadsTouchingFieldsOverSeveralLines) {
    const Matrix matrix =
        read_matrix(write("a.rra", hb("RRA 120 3 3 0", "(3I1)(2I3)(2E8.1)",
                                      "133\n4\n120  7\n100\n-1.0E+00-2.0E+00\n 3.0E+00\n")));
    EXPECT_EQ(matrix.rows, 120);
    EXPECT_EQ(matrix.cols, 3);
    EXPECT_EQ(entries_of(matrix), (Entries{{6, 0, -2}, {99, 2, 3}, {119, 0, -1}}));
}

TEST_F(HarwellBoeing, ReadsFortransNumbers) {
    const std::vector<std::tuple<std::string, std::string, double, double>> cases = {
        {"(2D9.2)", " 0.15D+01-0.20d+02", 1.5, -20},
        {"(1P,2E9.2)", " 1.50E+00-2.00E+01", 1.5, -20},
        {"(1P2F7.1)", "   15.0 -200.0", 1.5, -20},
        {"(-1P, 2F7.2)", "   0.15  -2.00", 1.5, -20},
        {"(2(1PE9.2))", " 1.50E 00-2.00E 01", 1.5, -20},
        {"(2(1X,ES9.2E2))", "  1.50E+00 -2.00E+01", 1.5, -20},
        {"(2E9.2)", " 1.50-100-2.00+100", 1.5e-100, -2e100},
        {"(2E25.16)", "1.5 -20.", 1.5, -20},
        {"(2E11.2)", "-1.50E-100-2.00E+100", -1.5e-100, -2e100},
        {"(2G12.2)", "     1.5        -20." + std::string(52, ' ') + "CARD0007", 1.5, -20},
    };
    for (const auto& [format, values, first, second] : cases) {
        EXPECT_EQ(read("a.hb", column_of(format, values)), (Entries{{0, 0, first}, {1, 0, second}}))
            << format;
    }
}

TEST_F(HarwellBoeing, SkipsRightHandSidesAndReadsFilesAsPeopleSaveThem) {
    const Entries expected = {{0, 0, 5}};
    const std::string with_right_hand_side =
        "% title\n5 1 1 1 2\nRUA 1 1 1 0\n(2I2) (2I2) (2F4.1) (2F4.1)\nFG 1 0\n 1 2\n 1\n 5.0\n"
        " 8.0\n 9.0\n";
    EXPECT_EQ(read("a.rua", with_right_hand_side), expected);
    EXPECT_EQ(entries_of(read_matrix(write_gzip("a.rua.gz", with_right_hand_side))), expected);
    EXPECT_EQ(read("a.rua",
                   "\xEF\xBB\xBF\r\n3 1 1 1 0\r\nRUA 1 1 1\r\n(2I1) (2I2) (2F4.1)\r\n12  \r\n\r\n "
                   "1\r\n 5.0"),
              expected);
}

TEST_F(HarwellBoeing, RefusesBadFiles) {
    const std::string formats = "(3I2) (3I2) (3F4.1)";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"A title\n", ":1: the file ends before the header's line counts"},
        {"A title\n3 1 x 1\n", ":2: the count of index lines 'x' is not an integer"},
        {hb("RXA 2 2 1 0", formats, ""), ":3: the type 'RXA' is not"},
        {hb("RSE 2 2 1 4", formats, ""), ":3: the type 'RSE' is of an elemental matrix"},
        {hb("RSA 2 3 1 0", formats, ""), ":3: a matrix with symmetry is square"},
        {hb("RUA 2 2 1000000 0", formats, ""), ":3: the header promises more than a file"},
        {hb("RUA 2 9000000000000000000 0 0", formats, ""), ":3: the header promises more"},
        {hb("RUA 100000000000000 1 0 0", formats, ""), ":3: a matrix of 100000000000000 rows"},
        {hb("RUA 2 2 1 0", "(3I2) (3I2)", ""), ":4: expected the format of the values"},
        {hb("PUA 2 2 1 0", "(3I2) (0I2)", ""), ":4: the format '(0I2)' does not repeat"},
        {hb("PUA 2 2 1 0", "(I2,2I3) (3I2)", ""), ":4: the format '(I2,2I3)' does not repeat"},
        {hb("PUA 2 2 1 0", formats, " 0 1 1\n"), ":5: the first column pointer is 0, not 1"},
        {hb("PUA 2 2 2 0", formats, " 1 3 2\n"), ":5: the column pointer '2' is outside 3 to 3"},
        {hb("PUA 2 2 2 0", formats, " 1 2 2\n"), ":5: the last column pointer is 2"},
        {hb("PUA 2 2 1 0", formats, " 1 2\n"), ":5: expected 3 numbers of 2 columns each"},
        {hb("PUA 2 2 1 0", formats, " 1 2 2\n 3\n"), ":6: the row index '3' is outside 1 to 2"},
        {hb("PUA 2 2 1 0", formats, " 1 2 2\n 1 2\n"), ":6: unexpected '2' after the line's last"},
        {hb("PUA 2 2 1 0", formats, " 1 2 2\n 1\n 5.0\n"), ":7: unexpected '5.0' after the matrix"},
        {hb("PSA 2 2 2 0", formats, " 1 2 3\n 2 1\n"), ": both (2, 1) and its mirror image"},
        {hb("RZA 2 2 1 0", formats, " 1 2 2\n 1\n 5.0\n"), ":7: the diagonal of a skew"},
        {column_of("(2F4.1)", ""), ":6: the file ends before the last value"},
        {column_of("(2F4.1)", " 1,5 2,5"), ":7: the value '1,5' is not a number"},
        {column_of("(2F4.1)", "  15  25"), ":7: the value '15' has no decimal point"},
    };
    for (const auto& [content, message] : cases) {
        expect_refused(write("a.hb", content), message);
    }
}

}  // namespace
}  // namespace rukh::client
