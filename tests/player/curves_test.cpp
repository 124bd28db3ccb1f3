#include <gmock/gmock.h>

#include <cmath>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;

TEST(Curve, TakesEffectAtItsFirstKeyAndHoldsItsLast) {
  Playing run(Player(Body({{.name = "x", .rest = 7}})));
  run.play(score_of({curve_of("x", {{100_ms, 1}, {300_ms, 3}}), Signals{{{900_ms, "later"}}}}));
  EXPECT_EQ(run.at(99_ms, "x"), 7);
  EXPECT_EQ(run.at(100_ms, "x"), 1);
  EXPECT_FLOAT_EQ(run.at(150_ms, "x"), 1.5F);
  EXPECT_EQ(run.at(5000_ms, "x"), 3);
}

TEST(Curve, StepsEasesAndHolds) {
  Playing run(
      score_of({Curve{{"x"},
                      {{0_ms, {0}, {Easing::Shape::step}},
                       {100_ms, {10}, easing_named("cubic-out").value()},
                       {200_ms, {18}, {}, 60_ms},
                       {300_ms, {22}, {.shape = Easing::Shape::bezier, .handles = {0.25, 0.1, 0.25, 1}}},
                       {400_ms, {23}}}}}));
  EXPECT_EQ(run.at(99'999_us, "x"), 0);
  EXPECT_FLOAT_EQ(run.at(150_ms, "x"), 17);
  EXPECT_EQ(run.at(260_ms, "x"), 18);
  EXPECT_FLOAT_EQ(run.at(280_ms, "x"), 20);
  EXPECT_NEAR(run.at(350_ms, "x"), 22.8024, 1e-4);
}

TEST(Curve, SortsItsKeysAndJumpsWhereTwoShareATime) {
  Playing run(score_of({curve_of("x", {{200_ms, 0}, {100_ms, 1}, {100_ms, 5}, {0_ms, 0}})}));
  EXPECT_FLOAT_EQ(run.at(50_ms, "x"), 0.5F);
  EXPECT_EQ(run.at(100_ms, "x"), 5);
}

TEST(Curve, KeepsThePreviousValueForNan) {
  Playing run(score_of({Curve{{"x", "y"}, {{0_ms, {2, NAN}}, {100_ms, {NAN, 4}}, {200_ms, {4, 8}}}}}));
  run.to(50_ms);
  EXPECT_THAT(run.channels(), ElementsAre(2, 0));
  run.to(150_ms);
  EXPECT_THAT(run.channels(), ElementsAre(testing::FloatEq(3), testing::FloatEq(6)));
}

TEST(Curve, FindsKeysThatAreCrowdedIntoOneInstant) {
  Curve curve = curve_of("x", {{3'600'000_ms, 0}});
  for (int i = 0; i < 500; ++i) curve.items.push_back({Time{i}, {static_cast<double>(i)}});
  Playing run(score_of({curve}));
  for (int i = 0; i < 500; ++i) ASSERT_EQ(run.at(Time{i}, "x"), i);
}

TEST(Binding, ClampsKeysAndListsWhatTheBodyLacks) {
  const Body body({{.name = "x", .min = 0, .max = 1}});
  const Score score = score_of({Curve{{"tail", "x"}, {{0_ms, {0, -5}}, {100_ms, {0, 1e300}}}}});
  EXPECT_EQ(Binding(clip_of(score), body).missing_channels()[0], "tail");
  Playing run((Player(body)));
  run.play(score);
  EXPECT_FLOAT_EQ(run.at(25_ms, "x"), 0.25F);
}

TEST(Binding, PutsEachChannelInItsPlaceHoweverTheyAreScattered) {
  std::vector<Channel> channels(100);
  for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = {.name = std::to_string(i), .rest = -1};
  const Body body(channels);
  for (const int stride : {1, 2, 3, 17, 45}) {
    Curve curve{{}, {{0_ms}, {100_ms}}};
    std::vector<float> expected(100, -1);
    for (int i = 99; i > 5; i -= stride) {
      curve.channels.push_back(std::to_string(i));
      curve.items[0].values.push_back(i);
      curve.items[1].values.push_back(0);
      expected[i] = static_cast<float>(i);
    }
    on_each_simd_target([&](std::string_view) {
      Playing run((Player(body)));
      run.play(score_of({curve}));
      run.to(0_ms);
      EXPECT_EQ(run.channels(), expected) << "stride " << stride;
    });
  }
}

TEST(Tracks, MuteAndSoloChooseWhatPlays) {
  Score score =
      score_of({curve_of("a", {{0_ms, 1}}), curve_of("b", {{0_ms, 1}}), curve_of("c", {{0_ms, 1}})});
  const auto played = [&] {
    Playing run(Player(Body({{"a"}, {"b"}, {"c"}})));
    run.play(score);
    run.to(0_ms);
    return run.channels();
  };
  auto& tracks = score.timelines[0].tracks;
  tracks[0].mute = true;
  EXPECT_THAT(played(), ElementsAre(0, 1, 1));
  tracks[0].solo = tracks[1].solo = true;
  EXPECT_THAT(played(), ElementsAre(0, 1, 0));
}

}  // namespace
}  // namespace troupe
