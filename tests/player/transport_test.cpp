#include <gmock/gmock.h>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using State = LayerStatus::State;
using testing::ElementsAre;
using testing::IsEmpty;

/// "x" is the position in milliseconds.
Score ruler(std::vector<Signal> signals = {}) {
  return score_of({curve_of("x", {{0_ms, 0}, {1000_ms, 1000}}), Signals{std::move(signals)}});
}

TEST(Transport, PausesAndResumes) {
  Playing run(ruler({{300_ms, "a"}}));
  run.to(200_ms);
  run.actor.pause();
  EXPECT_FLOAT_EQ(run.at(5000_ms, "x"), 200);
  EXPECT_EQ(run.actor.status().state, State::paused);
  run.actor.resume();
  EXPECT_THAT(run.to(5200_ms), ElementsAre("5100 event a"));
}

TEST(Transport, ChangesRateWithoutAJump) {
  Playing run(ruler({{300_ms, "a"}}), {.rate = 2});
  EXPECT_FLOAT_EQ(run.at(100_ms, "x"), 200);
  run.actor.set_rate(0.25);
  EXPECT_THAT(run.to(900_ms), ElementsAre("500 event a"));
  EXPECT_EQ(run.actor.status().position, 400_ms);
}

TEST(Transport, SeeksEitherWayAndSkipsTheEventsBetween) {
  Playing run(ruler({{300_ms, "skipped", true}, {600_ms, "landed on"}}));
  run.actor.seek(600_ms);
  EXPECT_THAT(run.to(2000_ms), ElementsAre("0 event landed on", "400 end main"));
  EXPECT_EQ(run.actor.status().state, State::ended);
  run.actor.seek(100_ms);
  EXPECT_FLOAT_EQ(run.at(2050_ms, "x"), 150);
}

TEST(Transport, LoopsWithTheEventsAtBothEnds) {
  Playing run(ruler({{0_ms, "first"}, {1000_ms, "last"}}), {.loops = 2});
  EXPECT_THAT(run.to(1250_ms), ElementsAre("0 event first", "1000 event last", "1000 event first"));
  EXPECT_FLOAT_EQ(run.at(1250_ms, "x"), 250);
  EXPECT_EQ(run.actor.status().loop, 1);
  EXPECT_THAT(run.to(9000_ms), ElementsAre("2000 event last", "2000 end main"));
}

TEST(Transport, PassesAnyNumberOfQuietLoopsAtOnce) {
  Playing run(score_of({curve_of("x", {{0_us, 0}, {4_us, 4}})}), {.loops = for_ever});
  EXPECT_FLOAT_EQ(run.at(4'000'000'000'000'001_us, "x"), 1);
}

TEST(Transport, AClipWithNoLengthPlaysOnceEvenForEver) {
  EXPECT_THAT(Playing(score_of({Signals{{{0_ms, "a"}}}}), {.loops = for_ever}).to(10_ms),
              ElementsAre("0 event a", "0 end main"));
}

TEST(Transport, HoldsTheLastFrameUnlessToldNotTo) {
  EXPECT_EQ(Playing(ruler()).at(2000_ms, "x"), 1000);
  Playing run(ruler(), {.hold = false});
  EXPECT_EQ(run.at(2000_ms, "x"), 0);
  EXPECT_EQ(run.actor.status().state, State::empty);
}

TEST(Transport, TheClockNeverRunsBackwards) {
  Playing run(ruler({{100_ms, "a"}}));
  run.to(200_ms);
  EXPECT_THAT(run.to(50_ms), IsEmpty());
  EXPECT_THAT(run.to(200_ms), IsEmpty());
}

TEST(Wait, HoldsEverythingAfterItUntilReleased) {
  Playing run(ruler({{300_ms, "before"}, {300_ms, "tap", true}, {300_ms, "after"}, {400_ms, "later"}}));
  EXPECT_THAT(run.to(2000_ms), ElementsAre("300 event before", "300 wait tap"));
  EXPECT_FLOAT_EQ(run.at(2000_ms, "x"), 300);
  EXPECT_TRUE(run.actor.status().is_waiting_for("tap"));
  EXPECT_FALSE(run.actor.release("other"));
  EXPECT_TRUE(run.actor.release("tap"));
  EXPECT_THAT(run.to(2100_ms), ElementsAre("2000 event after", "2100 event later"));
}

TEST(Wait, CancellingStopsTheLayer) {
  Playing run(ruler({{300_ms, "tap", true}, {400_ms, "later"}}));
  run.to(500_ms);
  EXPECT_TRUE(run.actor.cancel("tap"));
  EXPECT_THAT(run.to(2000_ms), IsEmpty());
  EXPECT_EQ(run.actor.status().state, State::empty);
}

TEST(Wait, ReleasingAPausedLayerLeavesItPaused) {
  Playing run(ruler({{300_ms, "tap", true}}));
  run.to(500_ms);
  run.actor.pause();
  run.actor.release("tap");
  EXPECT_FLOAT_EQ(run.at(900_ms, "x"), 300);
}

TEST(Play, RefusesAnotherBodyOrAMissingLayer) {
  Playing run(ruler());
  const Clip clip = clip_of(ruler());
  EXPECT_THAT(error_of(run.actor.play(Binding(clip, Body({{"other"}})))), testing::HasSubstr("another body"));
  EXPECT_THAT(error_of(run.actor.play(Binding(clip, run.actor.body()), {.layer = 8})),
              testing::HasSubstr("no layer 8"));
  EXPECT_FLOAT_EQ(run.at(10_ms, "x"), 10);
}

}  // namespace
}  // namespace troupe
