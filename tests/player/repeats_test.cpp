#include <gmock/gmock.h>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;

const std::vector<Effect> effects = {steady("A", 100_ms), steady("B", 100_ms), steady("long", 700_ms)};

Score a_then_b(std::vector<Repeat> repeats) {
  return score_of({Launches{{{0_ms, "A"}, {600_ms, "B"}}}}, std::move(repeats), effects);
}

TEST(Repeat, ACountOfOnePlaysTheSpanTwice) {
  EXPECT_THAT(Playing(a_then_b({{0_ms, 500_ms, 1}})).to(9000_ms),
              ElementsAre("0 launch A", "500 launch A", "1100 launch B", "1200 end main"));
}

TEST(Repeat, OfTwoWithOneStartTheShorterIsInside) {
  EXPECT_THAT(Playing(a_then_b({{0_ms, 500_ms, 1}, {0_ms, 1000_ms, 1}})).to(9000_ms),
              ElementsAre("0 launch A", "500 launch A", "1100 launch B", "1500 launch A", "2000 launch A",
                          "2600 launch B", "3000 end main"));
}

TEST(Repeat, AnItemAtItsEndIsOutside) {
  EXPECT_THAT(Playing(a_then_b({{100_ms, 600_ms, 1}})).to(1100_ms),
              ElementsAre("0 launch A", "1100 launch B"));
}

TEST(Repeat, ATailOutlivesTheEndAndIsFeltTwice) {
  Playing run(score_of({Launches{{{100_ms, "long"}}}}, {{0_ms, 500_ms, 1}}, effects));
  EXPECT_EQ(run.at(550_ms, "level"), 1);
  EXPECT_EQ(run.at(700_ms, "level"), 2);
  EXPECT_EQ(run.at(1299_ms, "level"), 1);
}

TEST(Repeat, ALaunchThatStartsBeforeItPlaysOnce) {
  Playing run(score_of({Launches{{{0_ms, "long"}}}}, {{500_ms, 1000_ms, 1}}, effects));
  EXPECT_EQ(run.at(600_ms, "level"), 1);
  EXPECT_EQ(run.at(1100_ms, "level"), 0);
}

TEST(Repeat, MediaDoesNotRepeat) {
  EXPECT_THAT(Playing(score_of({Media{"song.wav", 100_ms}}, {{0_ms, 500_ms, 2}})).to(9000_ms),
              ElementsAre("100 media song.wav", "1500 end main"));
}

TEST(Repeat, CurvesAndMarkersFollowTheCursor) {
  Score score = score_of({curve_of("x", {{0_ms, 0}, {1000_ms, 1000}})}, {{200_ms, 400_ms, 2}});
  score.timelines[0].markers = {{300_ms, "beat"}};
  Playing run(score);
  EXPECT_THAT(run.to(650_ms), ElementsAre("300 marker beat", "500 marker beat"));
  EXPECT_FLOAT_EQ(run.at(650_ms, "x"), 250);
  EXPECT_EQ(clip_of(score).cursor_at(900_ms), 500_ms);
}

TEST(StartOffset, CountsRepeatsOnlyIfAsked) {
  const Score score = a_then_b({{0_ms, 500_ms, 1}});
  EXPECT_THAT(Playing(score, {.start = 550_ms}).to(600_ms), ElementsAre("550 launch B"));
  EXPECT_THAT(Playing(score, {.start = 550_ms, .start_includes_repeats = false}).to(100_ms),
              ElementsAre("50 launch B"));
}

TEST(StartOffset, JoinsLaunchesAndMediaThatAreUnderWay) {
  Playing run(score_of({Launches{{{0_ms, "long"}}}, Media{"song.wav", 100_ms}}, {}, effects),
              {.start = 300_ms});
  EXPECT_THAT(run.to(0_ms), ElementsAre("0 media song.wav"));
  EXPECT_EQ(run.frame.events()[0].offset, 200_ms);
  EXPECT_EQ(run.at(0_ms, "level"), 1);
}

TEST(Repeat, FourLevelsOf254AreSoughtWithoutUnrolling) {
  const Score score =
      score_of({curve_of("x", {{0_ms, 0}, {400_ms, 400}}), Launches{{{20_ms, "long"}}}},
               {{0_ms, 100_ms, 254}, {0_ms, 200_ms, 254}, {0_ms, 300_ms, 254}, {0_ms, 400_ms, 254}}, effects);
  const Time third_level = (((100_ms * 255) + 100_ms) * 255 + 100_ms) * 255;
  ASSERT_EQ(clip_of(score).duration(), (third_level + 100_ms) * 255 + 320_ms);

  Performing run(score);
  run.actor.seek((third_level + 100_ms) * 254 + 100_ms * 200 + 10_ms);
  EXPECT_FLOAT_EQ(run.at(0_ms, "x"), 10);
  EXPECT_EQ(run.at(0_ms, "level"), 7);
  EXPECT_THAT(run.to(150_ms), ElementsAre("10 launch long", "110 launch long"));
}

}  // namespace
}  // namespace troupe
