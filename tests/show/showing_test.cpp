#include "show/showing.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "examples.hpp"
#include "show/presence.hpp"
#include "support/playing.hpp"
#include "support/scores.hpp"

namespace troupe::show {
namespace {

using test::must;
using testing::HasSubstr;

constexpr Time start = 1'800'000'000'000_ms;
constexpr Time month = 86'400'000_ms * 30;
constexpr const char* person = "examples/world/avatars/Ada.glb";

Showing showing_of(const std::string& example, const std::string& character, const Timing& timing) {
  const Act act = must(Act::open(test::packed_example(example), ""));
  return must(Showing::of(act.clip, test::actor_of(character).actor.character, timing));
}

std::vector<std::uint32_t> bits_at(Showing& showing, Time world) {
  const std::span<const float> channels = showing.at(world).channels();
  std::vector<std::uint32_t> bits(channels.size());
  std::memcpy(bits.data(), channels.data(), channels.size_bytes());
  return bits;
}

float channel_at(Appearance& appearance, Time world, std::string_view name) {
  return appearance.at(world).channels()[appearance.body().find(name).value()];
}

/// The most that a channel changes within a millisecond of a time.
float leap_at(Showing& showing, Time world) {
  const std::span<const float> frame = showing.at(world - 1_us).channels();
  const std::vector<float> before(frame.begin(), frame.end());
  const std::span<const float> after = showing.at(world).channels();
  float most = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool is_heading = showing.body().channels()[i].name == "floor.heading";
    most = std::max(
        most, std::abs(is_heading ? std::remainder(after[i] - before[i], 360.F) : after[i] - before[i]));
  }
  return most;
}

/// "blink" rises from 0 to 1 in that time.
Showing ramp(Time length, const Timing& timing) {
  const Clip clip = test::clip_of(test::score_of({test::curve_of("blink", {{0_ms, 0}, {length, 1}})}));
  return must(Showing::of(clip, test::actor_of("puppet").actor.character, timing));
}

struct Casting {
  const char* example;
  const char* character;
  bool loop;
  double rate;
};

constexpr std::array<Casting, 8> castings{{{"greeting", "head", true, 1},
                                           {"greeting", "puppet", false, 1},
                                           {"greeting", "vector", true, 0.37},
                                           {"world/scores/dance", person, true, 1},
                                           {"world/scores/wave", person, false, 3},
                                           {"dance", "vector", true, 1},
                                           {"curious", "vector", false, 1},
                                           {"peekaboo", "vector", true, 2.5}}};

TEST(Showing, ALateViewerHasTheSameBitsAsOneWhoWatchedAtAnyFrameRate) {
  for (const Casting& casting : castings) {
    const Showing unwatched =
        showing_of(casting.example, casting.character, {start, casting.rate, 7, casting.loop});
    for (const Time from : {start - 35'000_ms, start + month}) {
      Showing watched = unwatched;
      for (Time world = from; world < from + 100'000_ms; world += 337_ms) {
        for (Time frame = world - 300_ms; frame < world; frame += 16'667_us) watched.at(frame);
        Showing late = unwatched;
        ASSERT_EQ(bits_at(late, world), bits_at(watched, world))
            << casting.example << " at " << to_string(world - start);
      }
    }
  }
}

TEST(Showing, AClockThatIsSetBackGivesTheEarlierFrameAgain) {
  Showing showing = showing_of("greeting", "head", {start, 1, 7, true});
  const auto first = bits_at(showing, start + 23'000_ms);
  for (const Time later : {100_ms, 2000_ms, month}) {
    EXPECT_NE(bits_at(showing, start + 23'000_ms + later), first);
    EXPECT_EQ(bits_at(showing, start + 23'000_ms), first);
  }
}

TEST(Showing, NothingJumpsBetweenTakes) {
  for (const Casting& casting : castings) {
    Showing showing = showing_of(casting.example, casting.character, {start, 1, 7, casting.loop});
    Take take = showing.schedule().take_at(month);
    for (int i = 0; i < 20; ++i, take = showing.schedule().take_at(take.begin + take.length))
      EXPECT_LT(leap_at(showing, start + take.begin), 0.01) << casting.example << " on " << casting.character;
  }
}

TEST(Showing, ARobotThatDrivesGoesBackToItsMarkForEachPass) {
  const Score score = test::score_of({Drives{{Drive{.duration = 4000_ms, .speed = 50}}}});
  Showing showing =
      must(Showing::of(test::clip_of(score), test::actor_of("vector").actor.character, {start, 1, 0, true}));
  EXPECT_NEAR(channel_at(showing, start + month + 2000_ms, "floor.x"),
              channel_at(showing, start + 2000_ms, "floor.x"), 0.01);
  EXPECT_GT(channel_at(showing, start + month + 2000_ms, "floor.x"), 50);
  EXPECT_LT(leap_at(showing, start + month), 0.01);
}

TEST(Showing, TheClipKeepsTimeThroughFadesLoopsAndRates) {
  for (const Time length : {200_ms, 4000_ms, 100'000_ms}) {
    Showing showing = ramp(length, {start, 2, 0, true});
    for (Time played = 50_ms; played < 130'000_ms; played += 700_ms)
      ASSERT_NEAR(channel_at(showing, start + month + played / 2, "blink"), fraction(played % length, length),
                  1e-4);
  }
}

TEST(Showing, ItWaitsForItsStartAndHoldsItsEnd) {
  Showing showing = ramp(4000_ms, {start});
  EXPECT_EQ(channel_at(showing, start - month, "blink"), 0);
  EXPECT_FLOAT_EQ(channel_at(showing, start + 500_ms, "blink"), 0.125);
  EXPECT_EQ(channel_at(showing, start + month + 10_ms, "blink"), 1);
}

TEST(Showing, AFinishedCharacterLivesOn) {
  Showing showing = showing_of("greeting", person, {start});
  float most = 0;
  for (Time at; at < 20'000_ms; at += 20_ms)
    most = std::max(most, channel_at(showing, start + month + at, "shape.blink_L"));
  EXPECT_GT(most, 0.9);
}

TEST(Showing, NoTakeIsLongerThanTheLimit) {
  for (const Time length : {10_ms, 29'999_ms, 30'001_ms, 86'000'000_ms}) {
    const Schedule schedule = ramp(length, {start, 1, 0, true}).schedule();
    for (Time played = Time{} - 70'000_ms; played < 200'000_ms; played += 1111_ms) {
      const Take take = schedule.take_at(played);
      ASSERT_TRUE(take.begin <= played && played < take.begin + take.length);
      ASSERT_LE(take.length, Schedule::longest_take);
      ASSERT_EQ(schedule.take_at(take.begin + take.length).begin, take.begin + take.length);
    }
  }
}

TEST(Showing, BadTimingIsRefused) {
  const Clip clip = test::clip_of(test::score_of({}));
  for (const double rate : {-1.0, 0.01, 1e300, std::nan("")})
    EXPECT_THAT(test::error_of(Schedule::of(clip, {.rate = rate})), HasSubstr("from 0.1 to 10"));
  for (const std::int64_t us :
       {std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max()})
    EXPECT_THAT(test::error_of(Schedule::of(clip, {.start = {us}})), HasSubstr("its start"));
  EXPECT_EQ(must(Schedule::of(clip, {.rate = 0, .loop = true})).take_at(month).begin, month);
}

TEST(Showing, ALateViewerIsToldWhereTheMediaBeganAndEachLaterPassOnce) {
  const Showing showing = showing_of("world/scores/dance", person, {start, 2, 0, true});
  const Time pass = start + month;  // A pass takes 8 s at this rate.
  const auto begun = showing.sounds(pass + 3000_ms, pass + 4000_ms, true);
  ASSERT_EQ(begun.size(), 1);
  EXPECT_EQ(begun[0].path, "media/0.mp3");
  EXPECT_EQ(begun[0].start, pass);
  EXPECT_EQ(begun[0].stop, pass + 8000_ms);

  std::vector<Time> starts;
  for (Time from = 4000_ms; from < 20'000_ms; from += 400_ms) {
    for (const ScheduledSound& sound : showing.sounds(pass + from, pass + from + 400_ms, false))
      starts.push_back(sound.start - pass);
  }
  EXPECT_THAT(starts, testing::ElementsAre(8000_ms, 16'000_ms));
}

TEST(Showing, AOneShotSoundsOnlyFromItsStart) {
  const Showing showing = showing_of("world/scores/dance", person, {start});
  EXPECT_TRUE(showing.sounds(start - 2000_ms, start - 1000_ms, true).empty());
  EXPECT_EQ(showing.sounds(start - 100_ms, start + 100_ms, false).at(0).start, start);
  EXPECT_TRUE(showing.sounds(start + 16'000_ms, start + 40'000_ms, false).empty());
}

TEST(Presence, AnEmoteStaysUntilItIsChanged) {
  Presence guest(test::actor_of(person).actor, 1);
  guest.at(start);
  guest.emote("sad");
  EXPECT_GT(channel_at(guest, start + 60'000_ms, "shape.sad"), 0.9);
  guest.emote("no such emote");
  EXPECT_EQ(channel_at(guest, start + 65'000_ms, "shape.sad"), 0);
}

TEST(Presence, TheMouthFollowsSpeechAndShutsWhenThatStops) {
  Presence guest(test::actor_of(person).actor, 1);
  MouthFrame frame{.speaking = true};
  frame.weights[viseme_named("aa").value()] = 1;
  guest.at(start);
  guest.speak(mouth_bytes(frame));
  guest.speak("too short");
  EXPECT_GT(channel_at(guest, start + 20_ms, "shape.viseme_aa"), 0.9);
  EXPECT_EQ(channel_at(guest, start + 1000_ms, "shape.viseme_aa"), 0);
}

TEST(Presence, AHumanoidTakesStepsWhileItMoves) {
  Presence guest(test::actor_of(person).actor, 1);
  const auto widest_step = [&](Time from) {
    float widest = 0;
    for (Time at = 500_ms; at < 2000_ms; at += 50_ms)
      widest = std::max(widest, std::abs(channel_at(guest, from + at, "bone.leftUpperLeg.rotation.x")));
    return widest;
  };
  EXPECT_LT(widest_step(start), 0.08);
  guest.walk(1.5);
  EXPECT_GT(widest_step(start + 2000_ms), 0.15);
}

}  // namespace
}  // namespace troupe::show
