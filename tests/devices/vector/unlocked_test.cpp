#include "devices/vector/unlocked.hpp"

#include <gmock/gmock.h>

#include "devices/follow.hpp"
#include "home.hpp"
#include "robot_web.hpp"
#include "staging.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Unlocked : public testing::Test {
 protected:
  static Score nod(const std::string& name = "nod", Time length = 330_ms) {
    return {{}, {timeline_of(name, {Moves{Motor::head, {{0_ms, length, 20}}}})}};
  }

  Result<void> play(const Staging& staging) {
    return devices::vector::unlocked_kind.open("127.0.0.1:" + web.ports(), staging.programme, report)
        .and_then(
            [&](auto&& device) { return devices::follow(*device, staging.programme, clock, {}, report); });
  }

  Home home;
  SimulatedClock clock{opening_time, robot::tick};
  RobotWeb web{clock.reader()};
  Report report;
};

TEST_F(Unlocked, ARealClipIsUploadedWithEveryValueKept) {
  CORPUS_OR_SKIP(file, "robot/data/animations/anim_greeting_goodbye/anim_greeting_goodbye_01.json");
  const Staging staging(must(read_score(read_bytes(file), report)).score);
  must(play(staging));
  EXPECT_THAT(web.state().played, ElementsAre("0 ms: anim_greeting_goodbye_01_preview 1"));
  const Score sent =
      must(read_score(web.state().files.at("assets/animations/troupe_preview_1.json"), report)).score;
  EXPECT_TRUE(sent.timelines[0].tracks == staging.score.timelines[0].tracks);
}

TEST_F(Unlocked, TheClipAndItsSoundStartTogether) {
  RobotSdk sdk({}, clock.reader());
  home.set_up(sdk.port());
  Staging staging(nod());
  staging.add_sound(0_ms, 330_ms);
  clock.before_waiting = [&] {
    if (clock.now() >= Time{})
      sdk.wait_until([](const RobotState& state) { return state.sound_start.has_value(); });
  };
  must(play(staging));
  EXPECT_THAT(web.state().played, ElementsAre("0 ms: nod_preview 1 false"));
  const RobotState state = sdk.state();
  EXPECT_EQ(state.sound_start, Time{});
  EXPECT_THAT(state.story, ElementsAre("granted", "sound played", "stopped", "released"));
  EXPECT_THAT(state.faults, IsEmpty());
  EXPECT_THAT(state.pictures, IsEmpty());
}

TEST_F(Unlocked, WithNoSdkItPlaysButSaysThatTheSoundIsSilent) {
  Staging staging(nod("a b&c+é/d"));
  staging.add_sound(0_ms, 330_ms);
  must(play(staging));
  EXPECT_THAT(web.state().played, ElementsAre("0 ms: a_20b_26c_2B_C3_A9_2Fd_preview 1 false"));
  EXPECT_THAT(text_of(report), HasSubstr("own sound is silent"));
}

TEST_F(Unlocked, EachLoopIsStartedOnTimeAndAnInterruptionAborts) {
  clock.stop = 800_ms;
  must(play(Staging(nod(), for_ever)));
  EXPECT_THAT(web.state().played, ElementsAre("0 ms: nod_preview 1 false", "330 ms: nod_preview 1 false",
                                              "660 ms: nod_preview 1 false", "abort"));
}

TEST_F(Unlocked, AClipWithTooManyKeysIsPlayedInParts) {
  Moves shaking{Motor::head};
  for (int i = 0; i < 1100; ++i) shaking.items.push_back({33_ms * i, 33_ms, i % 2 == 0 ? 5.0 : -5.0});
  must(play(Staging(score_of({shaking}))));
  // A part takes 999 keys, which leaves room for one that closes it.
  EXPECT_THAT(web.state().played,
              ElementsAre("0 ms: main_preview 1 false", "32967 ms: main_2_preview 1 false"));
  EXPECT_THAT(text_of(report), HasSubstr("split into 2"));
}

TEST_F(Unlocked, AClipOfOverAMinuteGoesRoundTheEngine) {
  must(play(Staging(nod("long", 61'000_ms))));
  EXPECT_THAT(web.state().played, ElementsAre("0 ms: long_preview 1 directly"));
}

TEST_F(Unlocked, WhatCannotBePlayedIsExplained) {
  Staging part(nod());
  part.programme.source.reset();
  EXPECT_THAT(error_of(play(part)), HasSubstr("--on vector"));

  web.change([](RobotWeb::State& state) { state.is_read_only = true; });
  EXPECT_THAT(error_of(play(Staging(nod()))),
              AllOf(HasSubstr("read-only"), HasSubstr("mount -o rw,remount /")));
  EXPECT_THAT(web.state().played, IsEmpty());
}

}  // namespace
}  // namespace troupe::test
