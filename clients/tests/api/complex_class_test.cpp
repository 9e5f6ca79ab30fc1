// The complex class that rocsparse.h offers with the stand-in or under __HIPCC__.
#include <gtest/gtest.h>
#include <rocsparse/rocsparse.h>

#include <complex>
#include <limits>
#include <random>
#include <sstream>
#include <type_traits>

namespace {

template <class Z>
struct ComplexClass : testing::Test {
    using Real = typename Z::value_type;
    using Exact = std::complex<long double>;

    static_assert(std::is_same_v<Z, rocsparse_complex_num<Real>>);
    static_assert(sizeof(Z) == 2 * sizeof(Real) && alignof(Z) == alignof(Real));
    static_assert(std::is_trivial_v<Z> && std::is_standard_layout_v<Z>);

    /// In units of eps / 2, Smith's quotient is off by 7.5 at most, and the other results by less.
    static void expect_near(Z z, Exact wanted) {
        EXPECT_LE(std::abs(Exact(z.x, z.y) - wanted),
                  4 * std::numeric_limits<Real>::epsilon() * std::abs(wanted));
    }
};

using Types = testing::Types<rocsparse_float_complex, rocsparse_double_complex>;
TYPED_TEST_SUITE(ComplexClass, Types);

TYPED_TEST(ComplexClass, OperatorsAgreeWithTheStandardLibrary) {
    std::mt19937 random(1);
    std::uniform_real_distribution<typename TestFixture::Real> part(-4, 4);
    for (int i = 0; i < 1000 && !this->HasFailure(); ++i) {
        const TypeParam p = {part(random), part(random)};
        const TypeParam q = {part(random), part(random)};
        const typename TestFixture::Exact a(p.x, p.y);
        const typename TestFixture::Exact b(q.x, q.y);
        this->expect_near(p + q, a + b);
        this->expect_near(+p - q, a - b);
        this->expect_near(p * q, a * b);
        this->expect_near(p / q, a / b);
        this->expect_near(-p, -a);
        this->expect_near(1 / p, 1.0L / a);
        this->expect_near(p * 2.0, a * 2.0L);
    }
}

TYPED_TEST(ComplexClass, ConstructsAssignsAndCompares) {
    TypeParam z = 1;
    EXPECT_TRUE(z == 1 && z != TypeParam(1, 1) && z != 2);
    EXPECT_EQ(z += TypeParam(2, 4), TypeParam(3, 4));
    EXPECT_EQ(z *= z, TypeParam(-7, 24));
    EXPECT_EQ(z /= TypeParam(0, 2), TypeParam(12, 3.5));
    EXPECT_EQ(z -= 12, TypeParam(0, 3.5));
    EXPECT_TRUE(z && !TypeParam{});
}

TYPED_TEST(ComplexClass, ConvertsAndPrints) {
    using Standard = std::complex<typename TestFixture::Real>;
    const TypeParam z = Standard(1.5, -2);
    EXPECT_EQ(static_cast<Standard>(z), Standard(z.real(), z.imag()));
    EXPECT_EQ(TypeParam(rocsparse_float_complex(rocsparse_double_complex(z))), z);
    std::ostringstream out;
    out << z;
    EXPECT_EQ(out.str(), "(1.5,-2)");
}

TYPED_TEST(ComplexClass, HasTheStandardFunctions) {
    const TypeParam z(3, 4);
    EXPECT_EQ(std::real(z), 3);
    EXPECT_EQ(std::imag(z), 4);
    EXPECT_EQ(std::conj(z), TypeParam(3, -4));
    EXPECT_EQ(std::fma(z, TypeParam(5, 6), TypeParam(1, 2)), TypeParam(-8, 40));
    this->expect_near(std::abs(z), 5);
}

TYPED_TEST(ComplexClass, SquaresOfThePartsMayOverflow) {
    const auto large = std::numeric_limits<typename TestFixture::Real>::max() / 8;
    this->expect_near(std::abs(TypeParam(large, -large)), std::sqrt(2.0L) * large);
    this->expect_near(TypeParam(large, large) / TypeParam(large, -large), {0, 1});
    this->expect_near(TypeParam(large, large) / TypeParam(1, large), {1, -1});
}

TEST(ComplexClass, SinglePrecisionWidensAndMixes) {
    static_assert(!std::is_convertible_v<rocsparse_double_complex, rocsparse_float_complex>);
    const rocsparse_float_complex narrow(1, 2);
    const rocsparse_double_complex wide = narrow;
    static_assert(std::is_same_v<decltype(narrow * wide), rocsparse_double_complex>);
    static_assert(std::is_same_v<decltype(narrow * 2.0), rocsparse_float_complex>);
    EXPECT_EQ(narrow * wide, rocsparse_double_complex(-3, 4));
    EXPECT_EQ(wide / narrow, rocsparse_double_complex(1, 0));
    EXPECT_TRUE(narrow == wide);
}

}  // namespace
