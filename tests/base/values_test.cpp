#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "support/support.hpp"
#include "troupe/base/easing.hpp"
#include "troupe/base/random.hpp"

namespace troupe {
namespace {

TEST(Time, RoundsToAMicrosecondAndPrintsExactly) {
  EXPECT_EQ(Time::from_ms(0.0015), 2_us);
  EXPECT_EQ(Time::from_ms(1e30), std::nullopt);
  EXPECT_EQ(Time::from_ms(NAN), std::nullopt);
  EXPECT_EQ(to_string(100_ms), "100 ms");
  EXPECT_EQ(to_string(Time{-50}), "-0.05 ms");
  EXPECT_EQ(to_string(Time::endless()), "endless");
}

TEST(Diagnostic, IsOneLineWhateverItQuotes) {
  EXPECT_EQ(to_string({Severity::warning, "a.json", "line 2", "bad \x1b[2J\nname", "fix it"}),
            "a.json: line 2: warning: bad \\x1b[2J\\x0aname; fix it");
}

TEST(Maths, AgreesWithTheCLibrary) {
  for (int i = -2000; i <= 2000; ++i) {
    const double x = i * 0.01237;
    EXPECT_NEAR(maths::sin(x), std::sin(x), 1e-15);
    EXPECT_NEAR(maths::cos(x * 1e5), std::cos(x * 1e5), 1e-14);
    EXPECT_NEAR(maths::atan2(std::sin(x), std::cos(x)), std::atan2(std::sin(x), std::cos(x)), 2e-15);
    EXPECT_NEAR(maths::asin(i / 2000.0), std::asin(i / 2000.0), 2e-15);
    EXPECT_NEAR(maths::exp2(x) / std::exp2(x), 1, 1e-15);
  }
}

TEST(Random, DependsOnlyOnTheSeedAndKeys) {
  EXPECT_EQ(Random(1).at(2).at(3).bits(), Random(1).at(2).at(3).bits());
  EXPECT_NE(Random(1).at(2).at(3).bits(), Random(1).at(3).at(2).bits());
  EXPECT_NE(Random(1).at(2).bits(), Random(2).at(1).bits());
}

TEST(Random, CoversARangeEvenlyWithBothEnds) {
  std::array<int, 5> counts{};
  for (int i = 0; i < 10'000; ++i) ++counts.at(Random(7).at(i).integer(-2, 2) + 2);
  EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(1850), testing::Lt(2150))));
}

TEST(Easing, EveryNamedCurveRunsFromZeroToOneWithoutAJump) {
  for (const std::string shape :
       {"quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"}) {
    for (const char* end : {"-in", "-out", "-in-out"}) {
      const Easing easing = easing_named(shape + end).value();
      EXPECT_EQ(name_of(easing), shape + end);
      EXPECT_EQ(ease(easing, 0), 0);
      EXPECT_EQ(ease(easing, 1), 1);
      for (int i = 0; i < 10'000; ++i)
        ASSERT_NEAR(ease(easing, i / 1e4), ease(easing, (i + 1) / 1e4), 0.02) << shape << end;
    }
  }
}

TEST(Easing, HasTheUsualValues) {
  EXPECT_DOUBLE_EQ(ease(easing_named("CubicOut").value(), 0.5), 0.875);
  EXPECT_DOUBLE_EQ(ease(easing_named("quad_in_out").value(), 0.25), 0.125);
  EXPECT_NEAR(ease(easing_named("back-in").value(), 0.42), -0.1, 1e-3);
  EXPECT_NEAR(ease(easing_named("bounce-out").value(), 1.5 / 2.75), 0.75, 1e-12);
  EXPECT_EQ(ease({Easing::Shape::step}, 0.999), 0);
  EXPECT_EQ(easing_named("cubic"), std::nullopt);
}

TEST(Easing, BezierMatchesCss) {
  EXPECT_NEAR(ease({.shape = Easing::Shape::bezier, .handles = {0.25, 0.1, 0.25, 1}}, 0.5), 0.8024034, 1e-6);
  EXPECT_NEAR(ease({.shape = Easing::Shape::bezier, .handles = {1, 0, 0, 1}}, 0.5), 0.5, 1e-4);
  EXPECT_NEAR(ease({.shape = Easing::Shape::bezier, .handles = {0, 0, 1, 1}}, 0.001), 0.001, 1e-9);
}

TEST(Text, WidensAFloatToItsShortestDecimal) {
  EXPECT_EQ(widen(0.1F), 0.1);
  EXPECT_EQ(widen(-1.25e-8F), -1.25e-8);
  EXPECT_EQ(static_cast<float>(widen(7.038531e-26F)), 7.038531e-26F);
}

TEST(Text, SuggestsOnlyCloseSpellings) {
  const std::array<std::string_view, 3> words = {"duration_ms", "time_ms", "x"};
  EXPECT_EQ(closest("durtaion_ms", words), "duration_ms");
  EXPECT_EQ(closest("colour", words), std::nullopt);
  EXPECT_EQ(closest("y", words), std::nullopt);
}

}  // namespace
}  // namespace troupe
