// The oracle itself: it must know the 16-bit formats, and must not accept wrong results.
#include <cstring>

#include "reference/base/tensor.hpp"
#include "tests/support/support.hpp"

namespace rukh::client {
namespace {

uint16_t bits_of(rocsparse_datatype type, double value) {
    uint16_t bits = 0;
    std::memcpy(&bits, reference::Values(type, 1, value).bytes.data(), sizeof bits);
    return bits;
}

TEST(Reference, EncodesSixteenBitFloats) {
    EXPECT_EQ(bits_of(kF16, -2), 0xc000);
    EXPECT_EQ(bits_of(kF16, 65504), 0x7bff);
    EXPECT_EQ(bits_of(kF16, 65520), 0x7c00);
    EXPECT_EQ(bits_of(kF16, 0x1p-24), 0x0001);
    EXPECT_EQ(bits_of(kF16, 0), 0x0000);
    EXPECT_EQ(bits_of(kBf16, 1), 0x3f80);
    EXPECT_EQ(reference::rounded(kF16, 2049), 2048.0);
    EXPECT_EQ(reference::rounded(kBf16, 259), 260.0);
}

TEST(Reference, AllowsRoundingAndNothingMore) {
    reference::Expected sum;
    sum.add_product(1, 2);
    sum.add_product(3, 4);
    EXPECT_TRUE(sum.allows(14 + 0x1p-20, kF32));
    EXPECT_FALSE(sum.allows(14 + 0x1p-17, kF32));
    EXPECT_FALSE(sum.allows(14 + 0x1p-20, kF64));
    EXPECT_FALSE(sum.allows(14 + 0x1p-7, kF16));
    EXPECT_FALSE(sum.allows({14, 0.001}, kC32));
    EXPECT_FALSE(sum.allows(NAN, kF32));
    EXPECT_FALSE(sum.allows(INFINITY, kF16));
    sum.add_product(INFINITY, 1);
    EXPECT_TRUE(sum.allows(INFINITY, kF32));
    EXPECT_FALSE(sum.allows(-INFINITY, kF32));
    EXPECT_FALSE(sum.allows(65536, kF32));
}

TEST(Reference, IntegerSumsWrapAndAreExact) {
    reference::Expected sum;
    sum.add_product(-128, -128);
    sum.scale(1 << 17);
    sum.add_product(5, 1);
    EXPECT_TRUE(sum.allows(INT32_MIN + 5.0, kInt32));
    EXPECT_FALSE(sum.allows(INT32_MIN + 4.0, kInt32));
    EXPECT_EQ(reference::rounded(kInt8, 130), -126.0);
}

TEST(Reference, ExactResultsAllowNoNeighbour) {
    Values integers(rukh_datatype_i64_r, 1, 0);
    integers.set_integer(0, INT64_MAX - 1);
    EXPECT_TRUE(reference::allows(INT64_MAX - 1, integers, 0));
    EXPECT_FALSE(reference::allows(INT64_MAX, integers, 0));
    EXPECT_TRUE(reference::allows(Number(2049), Values(kF16, 1, 2048), 0));
    EXPECT_FALSE(reference::allows(Number(2049), Values(kF16, 1, 2050), 0));
    EXPECT_FALSE(reference::allows(Number(-0.0), Values(kF32, 1, 0), 0));
    EXPECT_FALSE(reference::allows(Number(1), Values(kF32, 1, kNan), 0));
}

}  // namespace
}  // namespace rukh::client
